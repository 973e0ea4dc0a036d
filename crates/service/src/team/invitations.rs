//! Issuing, listing and revoking invitations.

use chrono::{DateTime, Utc};
use lealtad_domain::{
    Stream,
    values::{Email, Role},
};
use lealtad_eventlog::PLATFORM_LOG;
use lealtad_pool::Connection;
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Caller, Code, Error, Result, Service, commands::Ledgers, mail::Letter};

pub(crate) const INVITATION_DAYS: i32 = 7;
const PENDING_PER_BUSINESS_MAX: usize = 50;

pub struct Invitation {
    pub id: Uuid,
    pub code: Code,
    pub link: String,
    pub expires_at: DateTime<Utc>,
}

#[derive(FromRow)]
pub struct PendingInvitation {
    pub id: Uuid,
    pub email: Option<String>,
    #[sqlx(json)]
    pub role: Role,
    pub expires_at: DateTime<Utc>,
    /// The SMTP code with which its mail was refused for good.
    pub mail_refusal: Option<i32>,
}

#[derive(Default)]
struct Terms<'a> {
    /// The business and the role in it, or `None` for an admin.
    seat: Option<(Uuid, Role)>,
    email: Option<&'a Email>,
    issued_by: Option<Uuid>,
    is_first_start: bool,
}

impl Service {
    /// With an e-mail, the invitation is mailed there and good for that account alone.
    pub async fn invite_member(
        &self,
        business_id: Uuid,
        caller: &Caller,
        role: Role,
        email: Option<&Email>,
    ) -> Result<Invitation> {
        let issued_by = caller.actor.id;
        let code = self.code_for(business_id, caller);
        let link = code.link(&self.settings.public_url, "/invitacion", "codigo");
        let id = id_of(&code);

        let mut append = self.lock_business(business_id).await?;
        let pending = pending(append.connection(), business_id).await?;
        if caller.repeats(&mut append, business_id, &("Invite", role, email)).await? {
            let first = pending.iter().find(|invitation| invitation.id == id);
            let expires_at = first.map_or(append.now(business_id), |first| first.expires_at);
            return Ok(Invitation { id, code, link, expires_at });
        }
        if pending.len() >= PENDING_PER_BUSINESS_MAX {
            return Err(Error::TooManyInvitations);
        }
        let terms = Terms { seat: Some((business_id, role)), email, issued_by, ..Terms::default() };
        let expires_at = insert(append.connection(), &code, terms).await?;
        if let Some(email) = email {
            let mut ledgers = Ledgers::default();
            ledgers.load(&mut append, vec![(business_id, Stream::Business)]).await?;
            let name = ledgers.of(business_id).business.card.name.as_str();
            let letter = Letter::invitation(id, name, role, &link, INVITATION_DAYS);
            letter.queue(append.connection(), email).await?;
            ledgers.save(&mut append);
        }
        append.commit().await?;
        self.mail_queued.notify_one();
        self.log.hint(vec![business_id]);
        Ok(Invitation { id, code, link, expires_at })
    }

    pub async fn invite_admin(&self, caller: &Caller) -> Result<Invitation> {
        let code = self.code_for(PLATFORM_LOG, caller);
        let mut append = self.lock_business(PLATFORM_LOG).await?;
        let expires_at = if caller.repeats(&mut append, PLATFORM_LOG, &"InviteAdmin").await? {
            let first = sqlx::query_scalar("select expires_at from invitations where id = $1");
            let first = first.bind(id_of(&code)).fetch_optional(append.connection()).await?;
            first.unwrap_or(append.now(PLATFORM_LOG))
        } else {
            let terms = Terms { issued_by: caller.actor.id, ..Terms::default() };
            insert(append.connection(), &code, terms).await?
        };
        append.commit().await?;
        Ok(self.admin_invitation(code, expires_at))
    }

    /// While there is no admin: an invitation that dies once there is one.
    pub async fn invite_first_admin(&self) -> Result<Option<Invitation>> {
        let has_admin =
            sqlx::query_scalar("select exists (select from accounts where is_super_admin)");
        if has_admin.fetch_one(self.pool()).await? {
            return Ok(None);
        }
        let (code, terms) = (Code::random(), Terms { is_first_start: true, ..Terms::default() });
        let expires_at = insert(&mut *self.pool().acquire().await?, &code, terms).await?;
        Ok(Some(self.admin_invitation(code, expires_at)))
    }

    pub async fn pending_invitations(&self, business_id: Uuid) -> Result<Vec<PendingInvitation>> {
        Ok(pending(&mut *self.pool().acquire().await?, business_id).await?)
    }

    pub async fn revoke_invitation(
        &self,
        business_id: Uuid,
        caller: &Caller,
        id: Uuid,
    ) -> Result<()> {
        let mut append = self.lock_business(business_id).await?;
        if caller.repeats(&mut append, business_id, &("RevokeInvitation", id)).await? {
            return Ok(());
        }
        let revocation = sqlx::query("delete from invitations where business_id = $1 and id = $2");
        let result = revocation.bind(business_id).bind(id).execute(append.connection()).await?;
        if result.rows_affected() == 0 {
            return Err(Error::NotFound);
        }
        append.commit().await?;
        self.log.hint(vec![business_id]);
        Ok(())
    }

    fn admin_invitation(&self, code: Code, expires_at: DateTime<Utc>) -> Invitation {
        let link = code.link(&self.settings.public_url, "/admin", "invitacion");
        Invitation { id: id_of(&code), code, link, expires_at }
    }

    fn code_for(&self, log_id: Uuid, caller: &Caller) -> Code {
        caller.idempotency_key.as_ref().map_or_else(Code::random, |key| {
            let issuer = caller.actor.id.unwrap_or_default();
            Code::derived(&self.secret, &[log_id.as_bytes(), issuer.as_bytes(), key.as_bytes()])
        })
    }
}

/// Made from the code, so that a repeated request finds the same invitation.
fn id_of(code: &Code) -> Uuid {
    let bytes = *code.hash().first_chunk().expect("a hash is longer than an id");
    uuid::Builder::from_random_bytes(bytes).into_uuid()
}

async fn insert(
    connection: &mut Connection,
    code: &Code,
    terms: Terms<'_>,
) -> sqlx::Result<DateTime<Utc>> {
    let (business_id, role) = terms.seat.unzip();
    sqlx::query_scalar(
        "insert into invitations values ($1, $2, $3, $4, $5, $6, $7, now() + make_interval(days => $8))
         returning expires_at",
    )
    .bind(id_of(code))
    .bind(code.hash())
    .bind(role.map_or("admin", Role::as_str))
    .bind(business_id)
    .bind(terms.email.map(Email::as_str))
    .bind(terms.issued_by)
    .bind(terms.is_first_start)
    .bind(INVITATION_DAYS)
    .fetch_one(connection)
    .await
}

async fn pending(
    connection: &mut Connection,
    business_id: Uuid,
) -> sqlx::Result<Vec<PendingInvitation>> {
    sqlx::query_as(
        "select id, email, to_jsonb(role) as role, expires_at, mail_refusal from invitations
         where business_id = $1 and expires_at > now() order by expires_at desc",
    )
    .bind(business_id)
    .fetch_all(connection)
    .await
}
