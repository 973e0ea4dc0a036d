//! Turning an invitation into a role. The code is used up in the transaction that gives the role.

use lealtad_domain::{
    BusinessId, Event,
    business::BusinessEvent,
    values::{Email, Invalid, Password, Role, Text},
};
use lealtad_eventlog::EventLog;
use lealtad_pool::{Connection, Pool};

use super::members::{seat, stored_role};
use crate::{
    Error, Result,
    access::ActorKind,
    accounts::{Accounts, Credentials, Device, Sessions},
    commands::{append_alone, lock_log},
    links::Code,
};

pub struct InvitationPreview {
    pub business_id: BusinessId,
    pub role: Role,
    pub email: Option<String>,
}

pub struct Acceptance {
    pub code: Code,
    pub password: Password,
    pub name: Option<Text>,
    /// Needed when the invitation names none.
    pub email: Option<Email>,
    pub second_factor: Option<String>,
    pub device: Device,
}

pub async fn preview_invitation(pool: &Pool, code: &Code) -> Result<InvitationPreview> {
    let found = sqlx::query!(
        r#"select business_id as "business_id!", role, email from invitations
           where code_hash = $1 and role <> 'admin' and expires_at > now()"#,
        code.hash(),
    );
    let found = found.fetch_optional(pool).await?.ok_or(Error::InvalidInvitation)?;
    Ok(InvitationPreview {
        business_id: found.business_id.into(),
        role: stored_role(&found.role)?,
        email: found.email,
    })
}

/// Returns the token of a new sign-in.
pub async fn accept_invitation(
    log: &EventLog,
    accounts: &Accounts,
    sessions: &Sessions,
    acceptance: Acceptance,
) -> Result<String> {
    let Acceptance { code, password, name, email: given, second_factor, device } = acceptance;
    let InvitationPreview { business_id, role, email } =
        preview_invitation(log.pool(), &code).await?;
    let email = email.as_deref().or(given.as_ref().map(Email::as_str)).unwrap_or_default();
    let email = Email::parse(email).map_err(|invalid| Error::Field("email", invalid))?;
    if given.is_some_and(|given| given != email) {
        return Err(Error::Field("email", Invalid::OtherInvitee));
    }
    let credentials = Credentials { email, password, second_factor, device };
    let applicant = accounts.applicant(&credentials).await?;
    let member_id = applicant.account.id;

    let mut append = lock_log(log, business_id).await?;
    use_up(append.connection(), &code).await?;
    applicant.secure(append.connection()).await?;
    let name = name.as_ref().map_or(applicant.default_name(), Text::as_str);
    seat(&mut append, business_id, member_id, role, name).await?;
    let actor = ActorKind::from(role).acting_as(Some(member_id));
    let joined = Event::Business(BusinessEvent::joining(member_id, role));
    append_alone(&mut append, business_id, &actor, joined).await?;
    let token = sessions.open(append.connection(), &applicant.account, &credentials.device).await?;
    append.commit().await?;
    sessions.check_all_again();
    Ok(token)
}

pub(crate) async fn use_up(connection: &mut Connection, code: &Code) -> Result<()> {
    let deletion = sqlx::query!("delete from invitations where code_hash = $1", code.hash());
    let was_there = deletion.execute(connection).await?.rows_affected() == 1;
    if was_there { Ok(()) } else { Err(Error::InvalidInvitation) }
}
