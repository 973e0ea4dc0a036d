//! Deleting a business. One transaction takes away its log's head and every way in to it, which is
//! all of a small one. What is left of a large one, nobody can reach, and a job purges in steps.

mod purge;

use lealtad_domain::{AccountId, BusinessId, Event, PlatformEvent};
use lealtad_eventlog::{Actor, Append, EventLog};
pub(crate) use purge::PurgeWhenDeleted;

use crate::{
    Error, Result,
    access::{Caller, Right},
    accounts::{Sessions, delete_if_roleless},
    commands::{Fingerprint, append_alone, is_repeat, lock_log},
};

/// Leaves nothing of the caller's business but a tombstone in the platform's log.
pub async fn delete_business(log: &EventLog, sessions: &Sessions, caller: &Caller) -> Result<()> {
    let (actor, business_id) = (caller.require(Right::Administer)?.actor(), caller.business_id);
    let mut append = lock_log(log, BusinessId::PLATFORM).await?;
    let fingerprint = Fingerprint::of(("DeleteBusiness", business_id));
    if is_repeat(&mut append, &caller.on_the_platform(), &actor, &fingerprint, None).await? {
        return Ok(());
    }
    if business_id == BusinessId::PLATFORM || !append.lock(business_id).await? {
        return Err(Error::BusinessNotFound);
    }
    remove(append, business_id, &actor).await?;
    sessions.check_all_again();
    Ok(())
}

/// Commits an append that holds the locks of the platform and of the business.
pub(crate) async fn remove(
    mut append: Append,
    business_id: BusinessId,
    actor: &Actor,
) -> Result<()> {
    let head = append.head(business_id);
    let people =
        sqlx::query_scalar!("select account_id from members where business_id = $1", business_id.0);
    let people: Vec<AccountId> =
        people.fetch_all(append.connection()).await?.into_iter().map(AccountId).collect();

    sqlx::query!(
        "insert into deleted_slugs (position, digest)
         select $2, sha256(convert_to(business_id::text || slug, 'UTF8')) from slugs where business_id = $1",
        business_id.0,
        append.head(BusinessId::PLATFORM).position + 1,
    )
    .execute(append.connection())
    .await?;
    // The slug, the members, the tills and the invitations go with the head.
    append.remove_log(business_id).await?;
    delete_if_roleless(append.connection(), &people).await?;
    purge::step(append.connection(), business_id).await?;

    let (position, hash) = (head.position, head.hash.to_string());
    let tombstone = Event::Platform(PlatformEvent::BusinessDeleted { business_id, position, hash });
    append_alone(&mut append, BusinessId::PLATFORM, actor, tombstone).await?;
    Ok(append.commit().await?)
}
