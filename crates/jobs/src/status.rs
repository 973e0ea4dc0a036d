//! What an operator sees of the queue, and can do to it. These statements span businesses.

use std::time::Duration;

use chrono::{DateTime, Utc};
use lealtad_ids::BusinessId;
use uuid::Uuid;

use crate::Queue;

pub const LATE_AFTER: Duration = Duration::from_mins(5);
const TROUBLED_LISTED_MAX: i64 = 100;
const FAILED_KEPT_DAYS: i32 = 30;

#[derive(Debug, PartialEq)]
pub struct KindStatus {
    pub kind: String,
    /// Neither done nor given up.
    pub waiting: i64,
    /// Of those, the ones whose last attempt failed.
    pub retrying: i64,
    /// Of those that wait, the ones that have been due for [`LATE_AFTER`].
    pub late: i64,
    pub failed: i64,
    pub last_error: Option<String>,
}

/// One that is late, or has failed for good.
#[derive(Debug)]
pub struct TroubledJob {
    pub id: Uuid,
    pub business_id: BusinessId,
    pub kind: String,
    pub attempts: i32,
    pub due_at: DateTime<Utc>,
    pub failed_at: Option<DateTime<Utc>>,
    pub last_error: Option<String>,
}

impl Queue {
    /// Of each kind that has a job.
    pub async fn status(&self) -> sqlx::Result<Vec<KindStatus>> {
        sqlx::query_as!(
            KindStatus,
            r#"select kind, count(*) filter (where failed_at is null) as "waiting!",
                   count(last_error) filter (where failed_at is null) as "retrying!",
                   count(*) filter (where failed_at is null and due_at < now() - make_interval(secs => $1)) as "late!",
                   count(failed_at) as "failed!", max(last_error) as last_error
               from jobs group by kind order by kind"#,
            LATE_AFTER.as_secs_f64(),
        )
        .fetch_all(&self.pool)
        .await
    }

    /// The latest to fail first, and then the most overdue. Neither sort can crowd the other out.
    pub async fn troubled(&self) -> sqlx::Result<Vec<TroubledJob>> {
        sqlx::query_as!(
            TroubledJob,
            "select id, business_id, kind, attempts, due_at, failed_at, last_error from (
               select * from jobs where failed_at is not null or due_at < now() - make_interval(secs => $1)
               order by row_number() over (partition by failed_at is null
                   order by failed_at desc, due_at, id) limit $2) listed
             order by failed_at desc nulls last, due_at, id",
            LATE_AFTER.as_secs_f64(),
            TROUBLED_LISTED_MAX,
        )
        .fetch_all(&self.pool)
        .await
    }

    /// Gives one job that has failed, or all of them, a fresh start now. Returns how many.
    pub async fn retry(&self, id: Option<Uuid>) -> sqlx::Result<u64> {
        let retry = sqlx::query!(
            "update jobs set run_at = now(), attempts = 0, failing_since = null, failed_at = null,
                 due_at = case when failed_at is null then due_at else now() end
             where id = coalesce($1, id) and last_error is not null and (lease_id is null or run_at <= now())",
            id,
        );
        Ok(retry.execute(&self.pool).await?.rows_affected())
    }

    /// Forgets a job that has failed for good. False if there is none with this id.
    pub async fn discard(&self, id: Uuid) -> sqlx::Result<bool> {
        let discard = sqlx::query!("delete from jobs where id = $1 and failed_at is not null", id);
        Ok(discard.execute(&self.pool).await?.rows_affected() > 0)
    }

    pub async fn discard_old_failures(&self) -> sqlx::Result<()> {
        sqlx::query!(
            "delete from jobs where failed_at < now() - make_interval(days => $1)",
            FAILED_KEPT_DAYS
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}
