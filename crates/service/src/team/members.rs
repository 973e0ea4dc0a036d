use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BusinessId, values::Role};
use lealtad_eventlog::Append;
use lealtad_pool::Pool;

use crate::{
    Error, Result,
    access::{Caller, Right},
    commands::{Locked, Read, Stop},
};

pub struct Member {
    pub account_id: AccountId,
    pub display_name: String,
    pub email: String,
    pub role: Role,
    pub joined_at: DateTime<Utc>,
}

/// Reads what an account is, or was, to the business.
pub struct TenureOf(pub AccountId);

#[derive(Clone, Copy, PartialEq)]
pub enum Tenure {
    Present(Role),
    Former,
    Never,
}

#[async_trait]
impl Read for TenureOf {
    type State = Tenure;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Tenure, Stop> {
        let member = sqlx::query!(
            "select role, removed_at from members where business_id = $1 and account_id = $2",
            business.id.0,
            self.0.0
        );
        Ok(match member.fetch_optional(business.connection()).await? {
            Some(member) if member.removed_at.is_none() => {
                Tenure::Present(stored_role(&member.role)?)
            }
            Some(_) => Tenure::Former,
            None => Tenure::Never,
        })
    }
}

/// The owner first.
pub async fn members(pool: &Pool, caller: &Caller) -> Result<Vec<Member>> {
    caller.require(Right::Manage)?;
    let members = sqlx::query!(
        "select account_id, display_name, email, role, joined_at from members join accounts on id = account_id
         where business_id = $1 and removed_at is null order by joined_at, account_id",
        caller.business_id.0,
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
    Ok(members.fetch_all(pool).await?)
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
         on conflict (business_id, account_id) do update set role = $3, display_name = $4, joined_at = $5, removed_at = null
         where members.removed_at is not null",
        business_id.0,
        account_id.0,
        role.as_str(),
        display_name,
        append.now(business_id),
        append.head(business_id).position,
    );
    let is_seated = seating.execute(append.connection()).await?.rows_affected() == 1;
    if is_seated { Ok(()) } else { Err(Error::AlreadyMember) }
}

pub(super) fn stored_role(name: &str) -> sqlx::Result<Role> {
    name.parse().map_err(sqlx::Error::decode)
}
