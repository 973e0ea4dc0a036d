//! The people of a business besides its owner, and how they and the admins come in.

mod acceptance;
mod invitations;
mod names;

pub use acceptance::{Acceptance, InvitationPreview};
use chrono::{DateTime, Utc};
pub use invitations::{Invitation, PendingInvitation};
use lealtad_domain::{business::BusinessCommand, values::Role};
use lealtad_eventlog::Append;
pub use names::Names;
pub(crate) use names::name_from_email;
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Caller, Error, Result, Service, commands::run_alone};

#[derive(FromRow)]
pub struct Member {
    pub account_id: Uuid,
    pub display_name: String,
    pub email: String,
    #[sqlx(json)]
    pub role: Role,
    pub joined_at: DateTime<Utc>,
}

impl Service {
    /// The owner first.
    pub async fn members(&self, business_id: Uuid) -> Result<Vec<Member>> {
        let members = sqlx::query_as(
            "select account_id, display_name, email, to_jsonb(role) as role, joined_at
             from members join accounts on id = account_id
             where business_id = $1 and removed_at is null order by joined_at, account_id",
        );
        Ok(members.bind(business_id).fetch_all(self.pool()).await?)
    }

    /// Takes the role away. Someone who has no other is also signed out.
    pub async fn remove_member(&self, id: Uuid, caller: &Caller, member_id: Uuid) -> Result<()> {
        if member_id == id {
            return Err(Error::OwnerIsPermanent);
        }
        let command = BusinessCommand::RemoveMember { member_id };
        let mut append = self.lock_business(id).await?;
        if caller.repeats(&mut append, id, &command).await? {
            return Ok(());
        }
        let removal = sqlx::query(
            "update members set removed_at = $3 where business_id = $1 and account_id = $2 and removed_at is null",
        );
        let removal = removal.bind(id).bind(member_id).bind(append.now(id));
        if removal.execute(append.connection()).await?.rows_affected() == 0 {
            return Err(Error::NotFound);
        }
        sqlx::query(
            "delete from sessions where account_id = $1
               and not exists (select from members where account_id = $1 and removed_at is null)
               and not (select is_super_admin from accounts where id = $1)",
        )
        .bind(member_id)
        .execute(append.connection())
        .await?;
        revoke_spare_invitations(&mut append, id, member_id).await?;
        run_alone(&mut append, id, &caller.actor, command).await?;
        append.commit().await?;
        self.sessions.check_all_again();
        Ok(())
    }

    pub(crate) async fn lock_business(&self, business_id: Uuid) -> Result<Append> {
        let mut append = self.log.begin().await?;
        append.lock(business_id).await?.then_some(append).ok_or(Error::BusinessNotFound)
    }
}

/// Gives an account its role in a business whose log is locked.
pub(crate) async fn seat(
    append: &mut Append,
    business_id: Uuid,
    account_id: Uuid,
    role: Role,
    display_name: &str,
) -> Result<()> {
    let seating = sqlx::query(
        "with former as (
             insert into former_names select business_id, account_id, $6, display_name from members
             where (business_id, account_id) = ($1, $2) and removed_at is not null and display_name <> $4
         )
         insert into members values ($1, $2, $3, $4, $5) on conflict (business_id, account_id)
         do update set role = $3, display_name = $4, joined_at = $5, removed_at = null
         where members.removed_at is not null",
    )
    .bind(business_id)
    .bind(account_id)
    .bind(role.as_str())
    .bind(display_name)
    .bind(append.now(business_id)).bind(append.head(business_id).position);
    let is_seated = seating.execute(append.connection()).await?.rows_affected() == 1;
    if is_seated { Ok(()) } else { Err(Error::AlreadyMember) }
}

/// Or someone who was invited twice could let themselves back in.
async fn revoke_spare_invitations(
    append: &mut Append,
    business_id: Uuid,
    account_id: Uuid,
) -> Result<()> {
    sqlx::query("delete from invitations where business_id = $1 and email = (select email from accounts where id = $2)")
        .bind(business_id)
        .bind(account_id)
        .execute(append.connection())
        .await?;
    Ok(())
}
