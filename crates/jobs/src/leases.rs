//! A running job is leased rather than locked, so it holds no connection while it waits for others.
//! Its server renews the lease, and when that server dies the job is soon anyone's again.

use std::time::Duration;

use lealtad_ids::BusinessId;
use lealtad_pool::Pool;
use serde_json::Value;
use uuid::Uuid;

use crate::{Failure, Progress};

const LEASE: Duration = Duration::from_secs(10);
pub const RENEWAL_INTERVAL: Duration = Duration::from_secs(3);
const BACK_OFF_MAX: Duration = Duration::from_secs(300);
const ASKED_WAIT_MAX: Duration = Duration::from_hours(1);

pub struct LeasedJob {
    pub business_id: BusinessId,
    pub id: Uuid,
    pub kind: String,
    pub payload: Value,
    pub recipient_id: Uuid,
    pub attempts: i32,
    lease_id: Uuid,
}

/// The jobs that a worker can take now.
pub struct Vacancy<'a> {
    pub kinds: &'a [String],
    /// False when only the platform has places left.
    pub is_for_businesses: bool,
    pub full_businesses: Vec<Uuid>,
    pub busy_recipients: Vec<Uuid>,
}

impl LeasedJob {
    /// Takes the longest-due job of the first business after `last_served` that has one.
    pub async fn take(
        pool: &Pool,
        vacancy: &Vacancy<'_>,
        last_served: Option<BusinessId>,
    ) -> sqlx::Result<Option<Self>> {
        let from = last_served.map_or(0, |business| business.0.as_u128().saturating_add(1));
        sqlx::query_as!(
            Self,
            r#"update jobs set lease_id = gen_random_uuid(), attempts = attempts + 1,
                   run_at = now() + make_interval(secs => $5)
               where (business_id, id) = (
                   select business_id, id from jobs
                   where business_id between $1 and $6 and run_at <= now() and failed_at is null
                     and kind = any($2) and business_id <> all($3) and recipient_id <> all($4)
                   order by business_id, run_at limit 1 for update skip locked)
               returning business_id, id, kind, payload, recipient_id, attempts, lease_id as "lease_id!""#,
            Uuid::from_u128(from),
            vacancy.kinds,
            &vacancy.full_businesses,
            &vacancy.busy_recipients,
            LEASE.as_secs_f64(),
            if vacancy.is_for_businesses { Uuid::max() } else { BusinessId::PLATFORM.0 },
        )
        .fetch_optional(pool)
        .await
    }

    pub async fn renew(&self, pool: &Pool) -> sqlx::Result<()> {
        sqlx::query!(
            "update jobs set run_at = now() + make_interval(secs => $4) where (business_id, id, lease_id) = ($1, $2, $3)",
            self.business_id.0,
            self.id,
            self.lease_id,
            LEASE.as_secs_f64(),
        )
        .execute(pool)
        .await?;
        Ok(())
    }

    /// Records how the attempt went, unless another server has taken the job over.
    pub async fn settle(
        &self,
        pool: &Pool,
        outcome: Result<Progress, Failure>,
        retried_for: Duration,
    ) -> sqlx::Result<()> {
        let wait = back_off(self.attempts);
        match outcome {
            Ok(Progress::Done) => self.delete(pool).await,
            Ok(Progress::MoreToDo) => self.requeue(pool, Duration::ZERO).await,
            Ok(Progress::AgainIn(wait)) => self.requeue(pool, wait).await,
            Err(Failure::Passing(error)) => self.fail(pool, &error, wait, retried_for).await,
            Err(Failure::Throttled(error, asked)) => {
                self.fail(pool, &error, asked.clamp(wait, ASKED_WAIT_MAX), retried_for).await
            }
            Err(Failure::Final(error)) => self.fail(pool, &error, wait, Duration::ZERO).await,
        }
    }

    async fn delete(&self, pool: &Pool) -> sqlx::Result<()> {
        sqlx::query!(
            "delete from jobs where (business_id, id, lease_id) = ($1, $2, $3)",
            self.business_id.0,
            self.id,
            self.lease_id
        )
        .execute(pool)
        .await?;
        Ok(())
    }

    async fn requeue(&self, pool: &Pool, wait: Duration) -> sqlx::Result<()> {
        sqlx::query!(
            "update jobs set due_at = now() + make_interval(secs => $4), run_at = now() + make_interval(secs => $4),
                 lease_id = null, attempts = 0, last_error = null, failing_since = null
             where (business_id, id, lease_id) = ($1, $2, $3)",
            self.business_id.0,
            self.id,
            self.lease_id,
            wait.as_secs_f64(),
        )
        .execute(pool)
        .await?;
        Ok(())
    }

    async fn fail(
        &self,
        pool: &Pool,
        error: &str,
        wait: Duration,
        retried_for: Duration,
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "update jobs set lease_id = null, last_error = $4, run_at = now() + make_interval(secs => $5),
                 failing_since = coalesce(failing_since, now()),
                 failed_at = case when coalesce(failing_since, now()) + make_interval(secs => $6) <= now() then now() end
             where (business_id, id, lease_id) = ($1, $2, $3)",
            self.business_id.0,
            self.id,
            self.lease_id,
            // It may quote another program's answer, and PostgreSQL cannot hold a NUL.
            error.replace('\0', ""),
            wait.as_secs_f64(),
            retried_for.as_secs_f64(),
        )
        .execute(pool)
        .await?;
        Ok(())
    }
}

fn back_off(attempts: i32) -> Duration {
    Duration::from_secs(2_u64.saturating_pow(attempts.unsigned_abs())).min(BACK_OFF_MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_five_minutes() {
        let seconds = [1, 2, 8, 9, i32::MAX].map(|attempts| back_off(attempts).as_secs());
        assert_eq!(seconds, [2, 4, 256, 300, 300]);
    }
}
