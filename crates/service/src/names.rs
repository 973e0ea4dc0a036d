//! What each member, till and key was called, and when. A name belongs to its time: whoever joins later with the
//! same account does not rename the entries of the one before.

use std::collections::{HashMap, HashSet};

use lealtad_domain::{AccountId, BusinessId};
use lealtad_pool::Pool;

use crate::{
    Result,
    access::{Caller, Right},
    commands::Locked,
};

pub struct Names {
    /// By id: each name with the last position that it covers, oldest first.
    held: HashMap<AccountId, Vec<(i64, String)>>,
    tills: HashSet<AccountId>,
    keys: HashSet<AccountId>,
}

pub async fn member_names(pool: &Pool, caller: &Caller) -> Result<Names> {
    caller.require(Right::View)?;
    Ok(Names::of(pool, caller.business_id).await?)
}

/// Leaves the name to the events before the one that has just been pushed.
pub(crate) async fn keep_former(
    business: &mut Locked<'_, '_>,
    id: AccountId,
    name: &str,
) -> sqlx::Result<()> {
    let (business_id, until) = (business.id, business.last_position() - 1);
    sqlx::query!(
        "insert into former_names (business_id, account_id, until_position, name) values ($1, $2, $3, $4)
         on conflict do nothing",
        business_id.0,
        id.0,
        until,
        name,
    ).execute(business.connection()).await?;
    Ok(())
}

impl Names {
    /// It has removed members too, so that history still says who acted.
    pub(crate) async fn of(pool: &Pool, business_id: BusinessId) -> sqlx::Result<Self> {
        let rows = sqlx::query!(
            r#"select account_id as "account_id!", until_position as "until!", name as "name!", false as "is_till!",
                   false as "is_key!" from former_names where business_id = $1
               union all select account_id, $2, display_name, false, false from members where business_id = $1
               union all select id, $2, name, true, false from tills where business_id = $1
               union all select id, $2, name, false, true from api_keys where business_id = $1
               order by 2"#,
            business_id.0,
            i64::MAX,
        );
        let mut names = Self { held: HashMap::new(), tills: HashSet::new(), keys: HashSet::new() };
        for row in rows.fetch_all(pool).await? {
            names.tills.extend(row.is_till.then_some(AccountId(row.account_id)));
            names.keys.extend(row.is_key.then_some(AccountId(row.account_id)));
            names.held.entry(row.account_id.into()).or_default().push((row.until, row.name));
        }
        Ok(names)
    }

    pub fn is_till(&self, id: AccountId) -> bool {
        self.tills.contains(&id)
    }

    pub fn is_key(&self, id: AccountId) -> bool {
        self.keys.contains(&id)
    }

    pub fn at(&self, account_id: AccountId, position: i64) -> Option<String> {
        let held = self.held.get(&account_id)?.iter().find(|(until, _)| position <= *until);
        held.map(|(_, name)| name.clone())
    }

    /// For a sum over several entries, which can span a change of name: "Lupita / Rosa".
    pub fn between(&self, account_id: AccountId, (first, last): (i64, i64)) -> String {
        let mut names: Vec<&str> = Vec::new();
        let held = self.held.get(&account_id).into_iter().flatten();
        for (until, name) in held.filter(|(until, _)| first <= *until) {
            names.push(name);
            if last <= *until {
                break;
            }
        }
        names.dedup();
        names.join(" / ")
    }

    pub fn latest(&self) -> HashMap<AccountId, String> {
        self.held.keys().filter_map(|&id| Some((id, self.at(id, i64::MAX)?))).collect()
    }
}
