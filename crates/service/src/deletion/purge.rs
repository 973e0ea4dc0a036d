use std::time::Duration;

use async_trait::async_trait;
use lealtad_domain::{BusinessId, Event, PlatformEvent};
use lealtad_eventlog::{Decoded, read};
use lealtad_jobs::{Failure, Job, Logs, Progress, Reactor};
use lealtad_pool::{Connection, Pool};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{decode, schema};

/// Of each table, so the first step leaves nothing of those with a row or two for each business.
const ROWS_PER_STEP: u64 = 2000;

pub(crate) struct PurgeWhenDeleted;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PurgeBusiness {
    /// In the platform's log, which is the only place where the business's id stays.
    tombstone_position: i64,
}

impl Reactor<Event> for PurgeWhenDeleted {
    const NAME: &str = "purge_when_deleted";
    const FOLLOWS: Logs = Logs::OfThePlatform;

    type Job = PurgeBusiness;

    fn react(decoded: &Decoded<Event>) -> Vec<PurgeBusiness> {
        match decoded.event {
            Event::Platform(PlatformEvent::BusinessDeleted { .. }) => {
                vec![PurgeBusiness { tombstone_position: decoded.position }]
            }
            _ => vec![],
        }
    }
}

#[async_trait]
impl Job for PurgeBusiness {
    const KIND: &str = "purge_business";
    const RETRIED_FOR: Duration = Duration::from_hours(30 * 24);

    type Needs = Pool;

    /// All purges wait for the one database, so each server makes one step at a time.
    fn recipient_id(&self) -> Option<Uuid> {
        Some(Uuid::nil())
    }

    async fn run(&self, platform: BusinessId, pool: &Pool) -> Result<Progress, Failure> {
        let mut transaction = pool.begin().await?;
        let found =
            read::at_positions(&mut *transaction, platform, &[self.tombstone_position]).await?;
        let Some(Ok(Event::Platform(PlatformEvent::BusinessDeleted { business_id, .. }))) =
            found.first().map(decode)
        else {
            return Err(Failure::Final(format!(
                "event {} is no tombstone",
                self.tombstone_position
            )));
        };
        if read::head(&mut *transaction, business_id).await?.is_some() {
            return Err(Failure::Final(format!("business {business_id} has not been deleted")));
        }
        let progress = step(&mut transaction, business_id).await?;
        transaction.commit().await?;
        Ok(progress)
    }
}

/// The tables are found by their `business_id` column, so that none added later can be forgotten.
pub(super) async fn step(
    connection: &mut Connection,
    business_id: BusinessId,
) -> sqlx::Result<Progress> {
    // Only this lets events be deleted, and only until the transaction ends.
    sqlx::query_scalar!(
        "select set_config('lealtad.purging', $1::uuid::text, true)",
        business_id.0
    )
    .fetch_one(&mut *connection)
    .await?;
    let mut progress = Progress::Done;
    for table in schema::tables_of_businesses(connection).await? {
        let some_rows = format!(
            "delete from {table} where ctid = any(array(select ctid from {table} where business_id = $1 limit {ROWS_PER_STEP}))"
        );
        let deletion = sqlx::query(sqlx::AssertSqlSafe(some_rows)).bind(business_id.0);
        // Any row at all, since a second server that takes the same step makes this one come up short.
        if deletion.execute(&mut *connection).await?.rows_affected() > 0 {
            progress = Progress::MoreToDo;
        }
    }
    Ok(progress)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::testing::*;

    #[test]
    fn each_tombstone_starts_a_purge_and_nothing_else_does() {
        let admin = PlatformEvent::AdminRegistered { account_id: MEMBER };
        let tombstone = PlatformEvent::BusinessDeleted {
            business_id: BUSINESS,
            position: 90,
            hash: String::new(),
        };
        let jobs = jobs_of::<PurgeWhenDeleted>([admin, tombstone].map(Event::Platform));
        assert_eq!(jobs, [PurgeBusiness { tombstone_position: 2 }]);
    }
}
