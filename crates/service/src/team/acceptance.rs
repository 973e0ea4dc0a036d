//! Turning an invitation into a role. The code is used up in the transaction that gives the role.

use std::net::IpAddr;

use lealtad_domain::{
    Event, PlatformEvent,
    business::BusinessCommand,
    values::{Email, Invalid, Password, Role, Text},
};
use lealtad_eventlog::PLATFORM_LOG;
use lealtad_pool::Connection;
use sqlx::FromRow;
use uuid::Uuid;

use super::seat;
use crate::{
    ActorKind, Code, Error, Result, Service, accounts::Credentials, commands::run_alone, stored,
};

#[derive(FromRow)]
pub struct InvitationPreview {
    pub business_id: Uuid,
    #[sqlx(json)]
    pub role: Role,
    pub email: Option<String>,
}

pub struct Acceptance {
    pub code: Code,
    pub password: Password,
    pub name: Option<Text>,
    /// Needed when the invitation names none.
    pub email: Option<Email>,
    pub address: Option<IpAddr>,
}

impl Service {
    pub async fn preview_invitation(&self, code: &Code) -> Result<InvitationPreview> {
        sqlx::query_as(
            "select business_id, to_jsonb(role) as role, email from invitations
             where code_hash = $1 and role <> 'admin' and expires_at > now()",
        )
        .bind(code.hash())
        .fetch_optional(self.pool())
        .await?
        .ok_or(Error::InvalidInvitation)
    }

    /// Returns the token of a new sign-in.
    pub async fn accept_invitation(&self, acceptance: Acceptance) -> Result<String> {
        let Acceptance { code, password, name, email: given, address } = acceptance;
        let InvitationPreview { business_id, role, email } = self.preview_invitation(&code).await?;
        let email = email.as_deref().or(given.as_ref().map(Email::as_str)).unwrap_or_default();
        let email = Email::parse(email).map_err(|invalid| Error::Field("email", invalid))?;
        if given.is_some_and(|given| given != email) {
            return Err(Error::Field("email", Invalid::OtherInvitee));
        }
        let applicant = self.applicant(&Credentials { email, password, address }).await?;
        let member_id = applicant.account.id;

        let mut append = self.lock_business(business_id).await?;
        use_up(append.connection(), &code).await?;
        applicant.secure(append.connection()).await?;
        let name = name.as_ref().map_or(applicant.default_name(), Text::as_str);
        seat(&mut append, business_id, member_id, role, name).await?;
        let actor = ActorKind::Member(role).with_id(Some(member_id));
        let command = BusinessCommand::AdmitMember { member_id, role };
        run_alone(&mut append, business_id, &actor, command).await?;
        let token = self.open_session(append.connection(), &applicant.account).await?;
        append.commit().await?;
        self.sessions.check_all_again();
        Ok(token)
    }

    /// Returns the token of a new sign-in.
    pub async fn register_admin(&self, code: &Code, credentials: &Credentials) -> Result<String> {
        // Checked first, so that only someone invited can learn whether an account exists.
        let is_invited = sqlx::query_scalar(
            "select exists (select from invitations where code_hash = $1 and role = 'admin' and expires_at > now())",
        );
        if !is_invited.bind(code.hash()).fetch_one(self.pool()).await? {
            return Err(Error::InvalidInvitation);
        }
        let applicant = match self.applicant(credentials).await {
            Ok(applicant) if !applicant.account.is_super_admin => applicant,
            Ok(_) | Err(Error::InvalidCredentials) => return Err(Error::EmailTaken),
            Err(other) => return Err(other),
        };
        let account_id = applicant.account.id;

        let mut append = self.lock_business(PLATFORM_LOG).await?;
        use_up(append.connection(), code).await?;
        applicant.secure(append.connection()).await?;
        sqlx::query(
            "with outdated as (delete from invitations where is_first_start)
             update accounts set is_super_admin = true where id = $1",
        )
        .bind(account_id)
        .execute(append.connection())
        .await?;
        let event = Event::Platform(PlatformEvent::AdminRegistered { account_id });
        stored::push(
            &mut append,
            PLATFORM_LOG,
            &ActorKind::Admin.with_id(Some(account_id)),
            &event,
        );
        let token = self.open_session(append.connection(), &applicant.account).await?;
        append.commit().await?;
        self.sessions.check_all_again();
        Ok(token)
    }
}

async fn use_up(connection: &mut Connection, code: &Code) -> Result<()> {
    let deletion = sqlx::query("delete from invitations where code_hash = $1").bind(code.hash());
    let was_there = deletion.execute(connection).await?.rows_affected() == 1;
    if was_there { Ok(()) } else { Err(Error::InvalidInvitation) }
}
