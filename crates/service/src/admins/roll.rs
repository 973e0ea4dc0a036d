use std::collections::HashMap;

use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BusinessId, Event, PlatformEvent};
use lealtad_eventlog::{Actor, Append, EventLog, column};
use lealtad_pool::Pool;
use sqlx::PgExecutor;

use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    accounts::{SESSION_DAYS, Sessions},
    commands::{Fingerprint, append_alone, is_repeat, lock_log},
};

const LAST_ADMIN: Refusal = Refusal::conflict(
    "last_admin",
    "La plataforma no puede quedarse sin administrador. Invita a otro primero.",
);

pub struct Admin {
    pub id: AccountId,
    pub email: String,
    pub has_second_factor: bool,
    /// `None` when they are signed in nowhere.
    pub last_used_at: Option<DateTime<Utc>>,
}

/// By e-mail.
pub async fn list(pool: &Pool, caller: &Caller) -> Result<Vec<Admin>> {
    caller.require(Right::Administer)?;
    Ok(all(pool).await?)
}

/// Their account and their own businesses stay, but their invitations go. Only the operator, who can
/// invite another, may remove the last.
pub async fn remove(
    log: &EventLog,
    sessions: &Sessions,
    caller: &Caller,
    account_id: AccountId,
) -> Result<()> {
    let caller = caller.on_the_platform();
    let (mut append, actor) = lock_as_admin(log, &caller).await?;
    if is_repeat(&mut append, &caller, &actor, &Fingerprint::of(("RemoveAdmin", account_id)), None)
        .await?
    {
        return Ok(());
    }
    let admins = all(append.connection()).await?;
    let admin = admins.iter().find(|admin| admin.id == account_id).ok_or(Error::NotFound)?;
    if admins.len() == 1 && caller.require(Right::Operate).is_err() {
        return Err(LAST_ADMIN.into());
    }
    sqlx::query!(
        "with demoted as (update accounts set is_super_admin = false where id = $1),
              revoked as (delete from invitations where issued_by = $1 and business_id is null)
         insert into former_admins (account_id, email) values ($1, $2) on conflict (account_id) do update set email = $2",
        account_id.0,
        admin.email,
    )
    .execute(append.connection())
    .await?;
    let removed = Event::Platform(PlatformEvent::AdminRemoved { account_id });
    append_alone(&mut append, BusinessId::PLATFORM, &actor, removed).await?;
    append.commit().await?;
    sessions.check_all_again();
    Ok(())
}

/// Of these accounts, and of former admins whose account has since been deleted.
pub(crate) async fn emails_of(
    pool: &Pool,
    account_ids: &[AccountId],
) -> sqlx::Result<HashMap<AccountId, String>> {
    if account_ids.is_empty() {
        return Ok(HashMap::new());
    }
    let found = sqlx::query!(
        r#"select wanted.id as "id!", coalesce((select email from accounts where id = wanted.id),
                                               (select email from former_admins where account_id = wanted.id)) as email
           from unnest($1::uuid[]) as wanted (id)"#,
        &column(account_ids, |id| id.0),
    );
    let found = found.fetch_all(pool).await?.into_iter();
    Ok(found.filter_map(|row| Some((row.id.into(), row.email?))).collect())
}

/// A server trusts a sign-in for a few seconds, in which an admin who has just been removed could
/// invite themselves back. So this asks again, under the platform's lock.
pub(super) async fn lock_as_admin(log: &EventLog, caller: &Caller) -> Result<(Append, Actor)> {
    let actor = caller.require(Right::Administer)?.actor();
    let mut append = lock_log(log, BusinessId::PLATFORM).await?;
    if let Some(id) = actor.id
        && !all(append.connection()).await?.iter().any(|admin| admin.id == id)
    {
        return Err(Error::Forbidden);
    }
    Ok((append, actor))
}

async fn all(database: impl PgExecutor<'_>) -> sqlx::Result<Vec<Admin>> {
    sqlx::query_as!(
        Admin,
        r#"select id, email, totp_secret is not null as "has_second_factor!",
                  (select max(least(now(), expires_at - make_interval(days => $1))) from sessions
                   where account_id = accounts.id) as last_used_at
           from accounts where is_super_admin order by email"#,
        SESSION_DAYS,
    )
    .fetch_all(database)
    .await
}
