//! Issuing, listing and revoking invitations.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use lealtad_domain::{
    AccountId, BusinessId,
    values::{Email, Role},
};
use lealtad_eventlog::EventLog;
use lealtad_jobs::Queue;
use lealtad_pool::Connection;
use uuid::Uuid;

use super::members::stored_role;
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    commands::{Fingerprint, Ledgers, is_repeat, lock_log},
    links::{Code, Links},
    mail::Letter,
};

const TOO_MANY_INVITATIONS: Refusal = Refusal::conflict(
    "too_many_invitations",
    "Hay demasiadas invitaciones pendientes. Cancela alguna para crear otra.",
);

const INVITATION_DAYS: i32 = 7;
const PENDING_PER_BUSINESS_MAX: usize = 50;

pub struct Invitations {
    log: EventLog,
    links: Arc<Links>,
    jobs: Arc<Queue>,
}

pub struct Invitation {
    pub id: Uuid,
    pub code: Code,
    pub link: String,
    pub expires_at: DateTime<Utc>,
}

pub struct PendingInvitation {
    pub id: Uuid,
    pub email: Option<String>,
    pub role: Role,
    pub expires_at: DateTime<Utc>,
    /// The SMTP code with which its mail was refused for good.
    pub mail_refusal: Option<i32>,
}

#[derive(Default)]
pub(crate) struct Terms<'a> {
    /// The business and the role in it, or `None` for an admin.
    pub seat: Option<(BusinessId, Role)>,
    pub email: Option<&'a Email>,
    pub issued_by: Option<AccountId>,
    pub is_first_start: bool,
}

impl Invitations {
    pub fn new(log: EventLog, links: Arc<Links>, jobs: Arc<Queue>) -> Self {
        Self { log, links, jobs }
    }

    /// With an e-mail, the invitation is mailed there and good for that account alone.
    pub async fn invite_member(
        &self,
        caller: &Caller,
        role: Role,
        email: Option<&Email>,
    ) -> Result<Invitation> {
        let (actor, business_id) = (caller.require(Right::Govern)?.actor(), caller.business_id);
        let code = self.links.code_for(caller);
        let (id, link) = (id_of(&code), self.links.to("/invitacion", "codigo", &code));

        let mut append = lock_log(&self.log, business_id).await?;
        let pending = pending(append.connection(), business_id).await?;
        if is_repeat(&mut append, caller, &actor, &Fingerprint::of(("Invite", role, email)), None)
            .await?
        {
            let first = pending.iter().find(|invitation| invitation.id == id);
            let expires_at = first.map_or(append.now(business_id), |first| first.expires_at);
            return Ok(Invitation { id, code, link, expires_at });
        }
        if pending.len() >= PENDING_PER_BUSINESS_MAX {
            return Err(TOO_MANY_INVITATIONS.into());
        }
        let terms = Terms {
            seat: Some((business_id, role)),
            email,
            issued_by: actor.id,
            ..Terms::default()
        };
        let expires_at = insert(append.connection(), &code, terms).await?;
        if let Some(email) = email {
            let mut ledgers = Ledgers::default();
            let name = ledgers.business(&mut append, business_id).await?.card.name.as_str();
            let letter = Letter::invitation(id, name, role, &link, INVITATION_DAYS);
            letter.queue(append.connection(), business_id, email).await?;
            ledgers.save(&mut append);
        }
        append.commit().await?;
        self.jobs.wake();
        self.log.hint(vec![business_id]);
        Ok(Invitation { id, code, link, expires_at })
    }

    pub async fn pending(&self, caller: &Caller) -> Result<Vec<PendingInvitation>> {
        caller.require(Right::Govern)?;
        Ok(pending(&mut *self.log.pool().acquire().await?, caller.business_id).await?)
    }

    pub async fn revoke(&self, caller: &Caller, id: Uuid) -> Result<()> {
        let (actor, business_id) = (caller.require(Right::Govern)?.actor(), caller.business_id);
        let mut append = lock_log(&self.log, business_id).await?;
        if is_repeat(&mut append, caller, &actor, &Fingerprint::of(("RevokeInvitation", id)), None)
            .await?
        {
            return Ok(());
        }
        let revocation = sqlx::query!(
            "delete from invitations where business_id = $1 and id = $2",
            business_id.0,
            id
        );
        if revocation.execute(append.connection()).await?.rows_affected() == 0 {
            return Err(Error::NotFound);
        }
        append.commit().await?;
        self.log.hint(vec![business_id]);
        Ok(())
    }
}

/// Made from the code, so that a repeated request finds the same invitation.
pub(crate) fn id_of(code: &Code) -> Uuid {
    let bytes = *code.hash().first_chunk().expect("a hash is longer than an id");
    uuid::Builder::from_random_bytes(bytes).into_uuid()
}

pub(crate) async fn insert(
    connection: &mut Connection,
    code: &Code,
    terms: Terms<'_>,
) -> sqlx::Result<DateTime<Utc>> {
    let (business_id, role) = terms.seat.unzip();
    sqlx::query_scalar!(
        "insert into invitations (id, code_hash, role, business_id, email, issued_by, is_first_start, expires_at)
         values ($1, $2, $3, $4, $5, $6, $7, now() + make_interval(days => $8)) returning expires_at",
        id_of(code),
        code.hash(),
        role.map_or("admin", Role::as_str),
        business_id.map(|id| id.0),
        terms.email.map(Email::as_str),
        terms.issued_by.map(|id| id.0),
        terms.is_first_start,
        INVITATION_DAYS,
    )
    .fetch_one(connection)
    .await
}

async fn pending(
    connection: &mut Connection,
    business_id: BusinessId,
) -> sqlx::Result<Vec<PendingInvitation>> {
    sqlx::query!(
        "select id, email, role, expires_at, mail_refusal from invitations
         where business_id = $1 and expires_at > now() order by expires_at desc",
        business_id.0,
    )
    .try_map(|row| {
        Ok(PendingInvitation {
            id: row.id,
            email: row.email,
            role: stored_role(&row.role)?,
            expires_at: row.expires_at,
            mail_refusal: row.mail_refusal,
        })
    })
    .fetch_all(connection)
    .await
}
