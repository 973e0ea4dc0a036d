use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BusinessId, values::Role};
use lealtad_eventlog::Append;
use lealtad_pool::Pool;
use sqlx::PgExecutor;

use crate::{
    Error, Refusal, Result,
    access::{Caller, Placement, Right},
    commands::{Locked, Read, Stop},
    names,
};

const ALREADY_MEMBER: Refusal =
    Refusal::conflict("already_member", "Esta cuenta ya forma parte del negocio.");
pub(super) const OWNER_IS_PERMANENT: Refusal =
    Refusal::conflict("owner_is_permanent", "El negocio no puede quedarse sin su propietario.");

pub struct Member {
    pub account_id: AccountId,
    pub display_name: String,
    pub email: String,
    pub role: Role,
    pub joined_at: DateTime<Utc>,
}

/// Reads a present member who has an account. It refuses the command if there is none.
pub struct MemberWithAccount(pub AccountId);

/// Reads what an account, a member of staff or a till is, or was, to the business.
pub struct TenureOf(pub AccountId);

#[derive(Clone, Copy, PartialEq)]
pub enum Tenure {
    Present(Role),
    Former(Role),
    /// Revoked or not.
    Till(Placement),
    Never,
}

#[async_trait]
impl Read for TenureOf {
    type State = Tenure;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Tenure, Stop> {
        let found = sqlx::query!(
            r#"select role as "role?", removed_at, null::uuid as branch_id,
                      null::timestamptz as moved_at, null::uuid as former_branch_id
               from members where business_id = $1 and account_id = $2
               union all
               select null, null, branch_id, moved_at, former_branch_id
               from tills where business_id = $1 and id = $2"#,
            business.id.0,
            self.0.0
        );
        let Some(found) = found.fetch_optional(business.connection()).await? else {
            return Ok(Tenure::Never);
        };
        Ok(match found.role.as_deref().map(stored_role).transpose()? {
            Some(role) if found.removed_at.is_none() => Tenure::Present(role),
            Some(role) => Tenure::Former(role),
            None => Tenure::Till(Placement::stored(
                found.branch_id,
                found.moved_at,
                found.former_branch_id,
            )),
        })
    }
}

#[async_trait]
impl Read for MemberWithAccount {
    type State = Member;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Member, Stop> {
        let business_id = business.id;
        let mut members = with_accounts(business.connection(), business_id).await?.into_iter();
        Ok(members.find(|member| member.account_id == self.0).ok_or(Error::NotFound)?)
    }
}

/// Those with an account, the owner first.
pub async fn members(pool: &Pool, caller: &Caller) -> Result<Vec<Member>> {
    caller.require(Right::Govern)?;
    Ok(with_accounts(pool, caller.business_id).await?)
}

async fn with_accounts(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
) -> sqlx::Result<Vec<Member>> {
    let members = sqlx::query!(
        "select account_id, display_name, email, role, joined_at from members join accounts on id = account_id
         where business_id = $1 and removed_at is null order by role <> 'owner', joined_at, account_id",
        business_id.0,
    );
    let members = members.try_map(|row| {
        Ok(Member {
            account_id: row.account_id.into(),
            display_name: row.display_name,
            email: row.email,
            role: stored_role(&row.role)?,
            joined_at: row.joined_at,
        })
    });
    members.fetch_all(database).await
}

/// Gives an account its role in a business whose log is locked.
pub(crate) async fn seat(
    append: &mut Append,
    business_id: BusinessId,
    account_id: AccountId,
    role: Role,
    display_name: &str,
) -> Result<()> {
    let seating = sqlx::query!(
        "with former as (
             insert into former_names (business_id, account_id, until_position, name)
             select business_id, account_id, $6, display_name from members
             where (business_id, account_id) = ($1, $2) and removed_at is not null and display_name <> $4
         )
         insert into members (business_id, account_id, role, display_name, joined_at) values ($1, $2, $3, $4, $5)
         on conflict (business_id, account_id) do update
             set role = $3, display_name = $4, joined_at = $5, removed_at = null
         where members.removed_at is not null",
        business_id.0,
        account_id.0,
        role.as_str(),
        display_name,
        append.now(business_id),
        append.head(business_id).position,
    );
    let is_seated = seating.execute(append.connection()).await?.rows_affected() == 1;
    if is_seated { Ok(()) } else { Err(ALREADY_MEMBER.into()) }
}

pub(crate) async fn set_role(
    business: &mut Locked<'_, '_>,
    member_id: AccountId,
    role: Role,
) -> sqlx::Result<()> {
    sqlx::query!(
        "update members set role = $3 where business_id = $1 and account_id = $2",
        business.id.0,
        member_id.0,
        role.as_str()
    )
    .execute(business.connection())
    .await?;
    Ok(())
}

/// History keeps the former name for what they did under it.
pub(super) async fn rename(
    business: &mut Locked<'_, '_>,
    member_id: AccountId,
    former: &str,
    name: &str,
) -> sqlx::Result<()> {
    names::keep_former(business, member_id, former).await?;
    sqlx::query!(
        "update members set display_name = $3 where business_id = $1 and account_id = $2",
        business.id.0,
        member_id.0,
        name
    )
    .execute(business.connection())
    .await?;
    Ok(())
}

/// Someone who no longer manages could otherwise let themselves back in with a code of their own.
pub(super) async fn cancel_codes_of(
    business: &mut Locked<'_, '_>,
    member_id: AccountId,
) -> sqlx::Result<()> {
    sqlx::query!(
        "with invited as (delete from invitations where business_id = $1 and issued_by = $2)
         update tills set code_hash = null where business_id = $1 and code_issued_by = $2",
        business.id.0,
        member_id.0
    )
    .execute(business.connection())
    .await?;
    Ok(())
}

pub(super) fn stored_role(name: &str) -> sqlx::Result<Role> {
    name.parse().map_err(sqlx::Error::decode)
}

/// The owners and the API keys, whose entries are no cashier's and so raise no flag.
pub async fn trusted(pool: &Pool, caller: &Caller) -> Result<Vec<AccountId>> {
    caller.require(Right::Report)?;
    let ids = sqlx::query_scalar!(
        r#"select account_id as "id!" from members where business_id = $1 and role in ('owner', 'partner')
               and removed_at is null
           union all select id from api_keys where business_id = $1"#,
        caller.business_id.0
    );
    Ok(ids.fetch_all(pool).await?.into_iter().map(AccountId).collect())
}
