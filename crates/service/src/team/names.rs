//! What each member was called, and when. A name belongs to its time: whoever joins later with the
//! same account does not rename the entries of the one before.

use std::collections::HashMap;

use uuid::Uuid;

use crate::{Result, Service};

/// By account id: each name with the last position that it covers, oldest first.
pub struct Names(HashMap<Uuid, Vec<(i64, String)>>);

impl Service {
    /// It has removed members too, so that history still says who acted.
    pub async fn member_names(&self, business_id: Uuid) -> Result<Names> {
        let rows: Vec<(Uuid, i64, String)> = sqlx::query_as(
            "select account_id, until_position, name from former_names where business_id = $1
             union all select account_id, $2, display_name from members where business_id = $1
             order by 2",
        )
        .bind(business_id)
        .bind(i64::MAX)
        .fetch_all(self.pool())
        .await?;
        let mut names: HashMap<Uuid, Vec<_>> = HashMap::new();
        for (account_id, until, name) in rows {
            names.entry(account_id).or_default().push((until, name));
        }
        Ok(Names(names))
    }
}

impl Names {
    pub fn at(&self, account_id: Uuid, position: i64) -> Option<String> {
        let held = self.0.get(&account_id)?.iter().find(|(until, _)| position <= *until);
        held.map(|(_, name)| name.clone())
    }

    /// For a sum over several entries, which can span a change of name: "Lupita / Rosa".
    pub fn between(&self, account_id: Uuid, (first, last): (i64, i64)) -> String {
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

    pub fn latest(&self) -> HashMap<Uuid, String> {
        self.0.keys().filter_map(|&id| Some((id, self.at(id, i64::MAX)?))).collect()
    }
}

/// What history calls someone who gave no name.
pub(crate) fn name_from_email(email: &str) -> &str {
    email.split('@').next().unwrap_or_default()
}
