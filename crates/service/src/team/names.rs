//! What each member was called, and when. A name belongs to its time: whoever joins later with the
//! same account does not rename the entries of the one before.

use std::collections::HashMap;

use lealtad_domain::{AccountId, BusinessId};
use lealtad_pool::Pool;

use crate::{
    Result,
    access::{Caller, Right},
};

/// By account id: each name with the last position that it covers, oldest first.
pub struct Names(HashMap<AccountId, Vec<(i64, String)>>);

pub async fn member_names(pool: &Pool, caller: &Caller) -> Result<Names> {
    caller.require(Right::View)?;
    Ok(Names::of(pool, caller.business_id).await?)
}

impl Names {
    /// It has removed members too, so that history still says who acted.
    pub(crate) async fn of(pool: &Pool, business_id: BusinessId) -> sqlx::Result<Self> {
        let rows = sqlx::query!(
            r#"select account_id as "account_id!", until_position as "until!", name as "name!" from former_names where business_id = $1
               union all select account_id, $2, display_name from members where business_id = $1
               order by 2"#,
            business_id.0,
            i64::MAX,
        );
        let mut names: HashMap<AccountId, Vec<_>> = HashMap::new();
        for row in rows.fetch_all(pool).await? {
            names.entry(row.account_id.into()).or_default().push((row.until, row.name));
        }
        Ok(Self(names))
    }

    pub fn at(&self, account_id: AccountId, position: i64) -> Option<String> {
        let held = self.0.get(&account_id)?.iter().find(|(until, _)| position <= *until);
        held.map(|(_, name)| name.clone())
    }

    /// For a sum over several entries, which can span a change of name: "Lupita / Rosa".
    pub fn between(&self, account_id: AccountId, (first, last): (i64, i64)) -> String {
        let mut names: Vec<&str> = Vec::new();
        let held = self.0.get(&account_id).into_iter().flatten();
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
        self.0.keys().filter_map(|&id| Some((id, self.at(id, i64::MAX)?))).collect()
    }
}
