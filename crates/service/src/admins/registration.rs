use lealtad_domain::{BusinessId, Event, PlatformEvent};
use lealtad_eventlog::EventLog;

use crate::{
    Error, Result,
    access::ActorKind,
    accounts::{Accounts, Credentials, Sessions},
    commands::{append_alone, lock_log},
    links::Code,
    team::use_up,
};

/// Returns the token of a new sign-in.
pub async fn register(
    log: &EventLog,
    accounts: &Accounts,
    sessions: &Sessions,
    code: &Code,
    credentials: &Credentials,
) -> Result<String> {
    // Checked first, so that only someone invited can learn whether an account exists.
    let invitation = sqlx::query_scalar!(
        "select id from invitations where code_hash = $1 and role = 'admin' and expires_at > now()",
        code.hash()
    );
    invitation.fetch_optional(log.pool()).await?.ok_or(Error::InvalidInvitation)?;
    let applicant = match accounts.applicant(credentials).await {
        Ok(applicant) if !applicant.account.is_super_admin => applicant,
        Ok(_) | Err(Error::InvalidCredentials) => return Err(Error::EmailTaken),
        Err(other) => return Err(other),
    };
    let account_id = applicant.account.id;

    let mut append = lock_log(log, BusinessId::PLATFORM).await?;
    use_up(append.connection(), code).await?;
    applicant.secure(append.connection()).await?;
    sqlx::query!(
        "with outdated as (delete from invitations where is_first_start)
         update accounts set is_super_admin = true where id = $1",
        account_id.0,
    )
    .execute(append.connection())
    .await?;
    let registered = Event::Platform(PlatformEvent::AdminRegistered { account_id });
    append_alone(
        &mut append,
        BusinessId::PLATFORM,
        &ActorKind::Admin.acting_as(Some(account_id)),
        registered,
    )
    .await?;
    let token = sessions.open(append.connection(), &applicant.account, &credentials.device).await?;
    append.commit().await?;
    sessions.check_all_again();
    Ok(token)
}
