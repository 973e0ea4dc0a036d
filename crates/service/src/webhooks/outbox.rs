//! One webhook's deliveries, as its job takes and settles them. Each is leased by itself, so two servers
//! that run the job at once send different ones.

use std::time::Duration;

use lealtad_domain::{BusinessId, WebhookId};
use lealtad_eventlog::column;
use lealtad_pool::{Connection, Pool};
use sqlx::types::Json;
use uuid::Uuid;

use super::sender::{Attempt, TIMEOUT};
use crate::feed::Message;

const MINUTE: f64 = 60.;
const HOUR: f64 = 60. * MINUTE;
/// After each failure, in seconds. The last attempt is a little over three days after the first.
const WAITS: [f64; 10] = [
    5.,
    MINUTE,
    5. * MINUTE,
    30. * MINUTE,
    2. * HOUR,
    5. * HOUR,
    10. * HOUR,
    14. * HOUR,
    20. * HOUR,
    24. * HOUR,
];
pub(super) const ATTEMPTS: i32 = WAITS.len() as i32 + 1;
const LEASE: Duration = TIMEOUT.saturating_add(Duration::from_secs(5));
/// A receiver that does not answer is left alone for a tenth of the time that it has been failing.
const REST_SECONDS: (f64, f64) = (5., 5. * MINUTE);
/// Those that have ended are deleted past the latest so many.
const DELIVERIES_KEPT: i64 = 500;

#[derive(Clone, Copy)]
pub(super) struct Outbox {
    pub business_id: BusinessId,
    pub webhook_id: WebhookId,
}

impl Outbox {
    pub async fn add(
        self,
        connection: &mut Connection,
        messages: &[&Message],
        attempts_max: i32,
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "insert into webhook_deliveries (business_id, webhook_id, attempts_max, id, message)
             select $1, $2, $3, * from unnest($4::uuid[], $5::jsonb[]) on conflict do nothing",
            self.business_id.0,
            self.webhook_id.0,
            attempts_max,
            &column(messages, |message| message.id),
            column(messages, |message| Json(*message)) as Vec<Json<&Message>>,
        )
        .execute(connection)
        .await?;
        Ok(())
    }

    /// Some that are due, unless the webhook is off or resting.
    pub async fn take(self, pool: &Pool, limit: usize) -> sqlx::Result<Vec<Message>> {
        let taken = sqlx::query_scalar!(
            r#"with due as materialized (
                 select business_id, webhook_id, id from webhook_deliveries
                 where (business_id, webhook_id) = ($1, $2) and state = 'pending' and next_attempt_at <= now()
                   and exists (select from webhooks
                   where (business_id, id) = ($1, $2) and off_reason is null and (resting_until > now()) is not true)
                 order by next_attempt_at, serial limit $3 for update skip locked)
               update webhook_deliveries d set next_attempt_at = now() + make_interval(secs => $4) from due
               where (d.business_id, d.webhook_id, d.id) = (due.business_id, due.webhook_id, due.id)
               returning message as "message: Json<Message>""#,
            self.business_id.0,
            self.webhook_id.0,
            limit as i64,
            LEASE.as_secs_f64()
        );
        let mut messages: Vec<_> =
            taken.fetch_all(pool).await?.into_iter().map(|message| message.0).collect();
        messages.sort_by_key(|message| (message.data.position, message.topic));
        Ok(messages)
    }

    /// Returns whether it has now failed without a success for as long as a delivery is tried.
    pub async fn settle(self, pool: &Pool, attempts: &[(Uuid, Attempt)]) -> sqlx::Result<bool> {
        let any = |is_it: fn(&Attempt) -> bool| attempts.iter().any(|(_, attempt)| is_it(attempt));
        sqlx::query!(
            "update webhook_deliveries d
             set attempts = attempts + 1, last_attempt_at = now(), status = new.status, failure = new.failure,
                 state = case when new.failure is null then 'delivered'
                     when attempts + 1 >= attempts_max then 'failed' else 'pending' end,
                 next_attempt_at = now() + make_interval(secs => greatest(new.asked, ($3::float8[])[attempts + 1]))
             from unnest($1::uuid[], $2::uuid[], $4::uuid[], $5::integer[], $6::text[], $7::float8[])
               as new (business_id, webhook_id, id, status, failure, asked)
             where (d.business_id, d.webhook_id, d.id) = (new.business_id, new.webhook_id, new.id)
                 and d.state || '' = 'pending'",
            &column(attempts, |_| self.business_id.0),
            &column(attempts, |_| self.webhook_id.0),
            &WAITS[..],
            &column(attempts, |(id, _)| *id),
            column(attempts, |(_, it)| it.status.map(i32::from)) as Vec<Option<i32>>,
            column(attempts, |(_, it)| it.failure.map(Into::into)) as Vec<Option<&str>>,
            &column(attempts, |(_, it)| it.asked_wait.as_secs_f64()),
        )
        .execute(pool)
        .await?;
        // The count stops when nothing is left to retry, or the quiet days after a failed test would be in it.
        let is_hopeless = sqlx::query_scalar!(
            r#"update webhooks set
                 failing_since = case when $3 then null
                   when failing_since <= now() - make_interval(secs => $7) or exists (
                     select from webhook_deliveries where (business_id, webhook_id) = ($1, $2) and state = 'pending')
                   then coalesce(failing_since, now()) end,
                 resting_until = case when $3 then null when not $4 then resting_until
                   else now() + make_interval(secs => least($6, greatest($5,
                       extract(epoch from now() - failing_since)::float8 / 10))) end
               where (business_id, id) = ($1, $2) and not ($3 and failing_since is null)
               returning failing_since <= now() - make_interval(secs => $7) as "is_hopeless""#,
            self.business_id.0,
            self.webhook_id.0,
            any(|it| it.failure.is_none()),
            any(|it| it.status.is_none()),
            REST_SECONDS.0,
            REST_SECONDS.1,
            WAITS.iter().sum::<f64>()
        );
        Ok(is_hopeless.fetch_optional(pool).await?.flatten() == Some(true))
    }

    /// Until the next is due. `None` if none waits, or the webhook is off.
    pub async fn wait(self, pool: &Pool) -> sqlx::Result<Option<Duration>> {
        let seconds = sqlx::query_scalar!(
            r#"select extract(epoch from greatest(next.at, resting_until) - now())::float8 as "seconds!" from webhooks,
                 (select next_attempt_at as at from webhook_deliveries
                  where (business_id, webhook_id) = ($1, $2) and state = 'pending' order by 1 limit 1) next
               where (business_id, id) = ($1, $2) and off_reason is null"#,
            self.business_id.0,
            self.webhook_id.0
        );
        Ok(seconds
            .fetch_optional(pool)
            .await?
            .map(|it| Duration::try_from_secs_f64(it).unwrap_or_default()))
    }

    /// Makes due all that wait after a failure, but for those that may be in the air.
    pub async fn hurry(self, pool: &Pool) -> sqlx::Result<()> {
        sqlx::query!(
            "update webhook_deliveries set next_attempt_at = now()
             where (business_id, webhook_id) = ($1, $2) and state = 'pending'
                 and next_attempt_at > now() + make_interval(secs => $3)",
            self.business_id.0,
            self.webhook_id.0,
            LEASE.as_secs_f64(),
        )
        .execute(pool)
        .await?;
        Ok(())
    }

    pub async fn forget_old(self, pool: &Pool) -> sqlx::Result<()> {
        sqlx::query!(
            "delete from webhook_deliveries where (business_id, webhook_id) = ($1, $2) and state <> 'pending'
                 and serial > 0 and serial <= (
               select serial from webhook_deliveries
               where (business_id, webhook_id) = ($1, $2) and serial > 0 order by serial desc offset $3 limit 1)",
            self.business_id.0,
            self.webhook_id.0,
            DELIVERIES_KEPT,
        )
        .execute(pool)
        .await?;
        Ok(())
    }

    pub async fn forget_all(self, pool: &Pool) -> sqlx::Result<()> {
        sqlx::query!(
            "delete from webhook_deliveries where (business_id, webhook_id) = ($1, $2)",
            self.business_id.0,
            self.webhook_id.0
        )
        .execute(pool)
        .await?;
        Ok(())
    }
}
