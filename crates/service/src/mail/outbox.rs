//! The worker that empties the outbox, and sweeps away the codes and sign-ins that have expired.

use std::time::Duration;

use sqlx::FromRow;
use tokio::time::{interval, timeout};
use uuid::Uuid;

use super::{Mailer, RESET_MINUTES, transport::SEND_TIMEOUT};
use crate::{Result, Service};

const POLL: Duration = Duration::from_secs(2);
const RETRY_MAX: Duration = Duration::from_secs(300);
const SWEEP_INTERVAL: Duration = Duration::from_secs(3600);
/// How long an undelivered reset is still worth sending.
const RESET_MAIL_DAYS: i32 = 3;

#[derive(FromRow)]
pub struct MailStatus {
    pub waiting: i64,
    pub failing: i64,
    pub last_error: Option<String>,
}

#[derive(FromRow)]
pub(super) struct Queued {
    pub id: Uuid,
    pub recipient: String,
    pub subject: String,
    pub body: String,
    attempts: i32,
}

impl Service {
    /// Runs until it is dropped. Any number of servers may run it.
    pub async fn deliver_mail(&self, mailer: &Mailer) {
        loop {
            match self.deliver_next(mailer).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => tracing::warn!(%error, "the outbox cannot be read"),
            }
            timeout(POLL, self.mail_queued.notified()).await.ok();
        }
    }

    /// Runs until it is dropped.
    pub async fn sweep_expired(&self) {
        let mut ticks = interval(SWEEP_INTERVAL);
        loop {
            ticks.tick().await;
            let sweep = sqlx::query(
                "with sessions as (delete from sessions where expires_at < now()),
                      invitations as (delete from invitations where expires_at < now())
                 delete from password_resets where requested_at < now() - make_interval(days => $1)",
            );
            if let Err(error) = sweep.bind(RESET_MAIL_DAYS).execute(self.pool()).await {
                tracing::warn!(%error, "expired codes were not swept");
            }
        }
    }

    pub async fn mail_status(&self) -> Result<MailStatus> {
        let status = sqlx::query_as(
            "select count(*) as waiting, count(last_error) as failing, max(last_error) as last_error from mail_outbox",
        );
        Ok(status.fetch_one(self.pool()).await?)
    }

    /// False when nothing is due.
    async fn deliver_next(&self, mailer: &Mailer) -> Result<bool> {
        // The message is leased rather than locked, so a slow SMTP server holds no connection. A
        // reset's hour starts again with each try, so that it never arrives already expired.
        let queued: Option<Queued> = sqlx::query_as(
            "with leased as (
                 update mail_outbox set attempts = attempts + 1, next_attempt_at = now() + $1
                 where id = (select id from mail_outbox where next_attempt_at <= now()
                             order by next_attempt_at limit 1 for update skip locked)
                 returning *
             ), renewed as (
                 update password_resets set expires_at = now() + make_interval(mins => $2)
                 where code_hash = (select reset_code_hash from leased)
             )
             select * from leased",
        )
        .bind(SEND_TIMEOUT * 2)
        .bind(RESET_MINUTES)
        .fetch_optional(self.pool())
        .await?;
        let Some(queued) = queued else { return Ok(false) };

        let settlement = match mailer.send(&queued).await {
            Ok(()) => sqlx::query("delete from mail_outbox where id = $1").bind(queued.id),
            Err(error) => {
                tracing::warn!(error, attempts = queued.attempts, "mail was not delivered");
                let wait = Duration::from_secs(1 << queued.attempts.clamp(0, 16)).min(RETRY_MAX);
                sqlx::query(
                    "update mail_outbox set last_error = $2, next_attempt_at = now() + $3 where id = $1",
                )
                .bind(queued.id)
                .bind(error)
                .bind(wait)
            }
        };
        settlement.execute(self.pool()).await?;
        Ok(true)
    }
}
