use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, Event, PlatformEvent};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use uuid::Uuid;

use super::roll::lock_as_admin;
use crate::{
    Error, Result,
    access::{Caller, Right},
    commands::{Fingerprint, append_alone, is_repeat},
    links::{Code, Links},
    team::{
        Invitation,
        invitations::{Terms, id_of, insert},
    },
};

const LISTED_MAX: i64 = 200;

pub struct Pending {
    pub id: Uuid,
    /// The e-mail of the admin who issued it, if one did.
    pub issued_by: Option<String>,
    pub expires_at: DateTime<Utc>,
}

pub async fn issue(log: &EventLog, links: &Links, caller: &Caller) -> Result<Invitation> {
    let caller = caller.on_the_platform();
    let ((mut append, actor), code) = (lock_as_admin(log, &caller).await?, links.code_for(&caller));
    let invitation_id = id_of(&code);
    if is_repeat(&mut append, &caller, &actor, &Fingerprint::of("InviteAdmin"), None).await? {
        let first =
            sqlx::query_scalar!("select expires_at from invitations where id = $1", invitation_id);
        let first = first.fetch_optional(append.connection()).await?;
        return Ok(with_link(links, code, first.unwrap_or(append.now(BusinessId::PLATFORM))));
    }
    let terms = Terms { issued_by: actor.id, ..Terms::default() };
    let expires_at = insert(append.connection(), &code, terms).await?;
    let invited = Event::Platform(PlatformEvent::AdminInvited { invitation_id });
    append_alone(&mut append, BusinessId::PLATFORM, &actor, invited).await?;
    append.commit().await?;
    Ok(with_link(links, code, expires_at))
}

/// While there is no admin: an invitation that dies once there is one.
pub async fn issue_first(pool: &Pool, links: &Links) -> Result<Option<Invitation>> {
    let mut connection = pool.acquire().await?;
    let admin = sqlx::query_scalar!("select id from accounts where is_super_admin limit 1");
    if admin.fetch_optional(&mut *connection).await?.is_some() {
        return Ok(None);
    }
    let (code, terms) = (Code::random(), Terms { is_first_start: true, ..Terms::default() });
    let expires_at = insert(&mut connection, &code, terms).await?;
    Ok(Some(with_link(links, code, expires_at)))
}

/// The latest first.
pub async fn pending(pool: &Pool, caller: &Caller) -> Result<Vec<Pending>> {
    caller.require(Right::Administer)?;
    let pending = sqlx::query_as!(
        Pending,
        "select id, (select email from accounts where id = issued_by) as issued_by, expires_at from invitations
         where business_id is null and expires_at > now() order by expires_at desc limit $1",
        LISTED_MAX,
    );
    Ok(pending.fetch_all(pool).await?)
}

pub async fn revoke(log: &EventLog, caller: &Caller, invitation_id: Uuid) -> Result<()> {
    let caller = caller.on_the_platform();
    let (mut append, actor) = lock_as_admin(log, &caller).await?;
    let fingerprint = Fingerprint::of(("RevokeAdminInvitation", invitation_id));
    if is_repeat(&mut append, &caller, &actor, &fingerprint, None).await? {
        return Ok(());
    }
    let revocation = sqlx::query!(
        "delete from invitations where business_id is null and id = $1",
        invitation_id
    );
    if revocation.execute(append.connection()).await?.rows_affected() == 0 {
        return Err(Error::NotFound);
    }
    let revoked = Event::Platform(PlatformEvent::AdminInvitationRevoked { invitation_id });
    append_alone(&mut append, BusinessId::PLATFORM, &actor, revoked).await?;
    Ok(append.commit().await?)
}

fn with_link(links: &Links, code: Code, expires_at: DateTime<Utc>) -> Invitation {
    let link = links.to("/admin", "invitacion", &code);
    Invitation { id: id_of(&code), code, link, expires_at }
}
