//! The worker that empties the outbox, and sweeps away the codes and sign-ins that have expired.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use futures_util::{StreamExt, stream};
use sqlx::FromRow;
use tokio::time::{interval, timeout};
use uuid::Uuid;

use super::{
    Mailer, RESET_MINUTES,
    transport::{Failure, SEND_TIMEOUT},
};
use crate::{Result, Service};

const POLL: Duration = Duration::from_secs(2);
/// Each sender has one at a time, so a recipient that stalls holds up only those who write to it.
const SENDS_AT_ONCE: usize = 32;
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
    invitation_id: Option<Uuid>,
    /// The business that invites, or the account that resets its password.
    sender: String,
}

impl Service {
    /// Runs until it is dropped. Any number of servers may run it.
    pub async fn deliver_mail(&self, mailer: &Mailer) {
        let senders = Mutex::new(Vec::new());
        let busy = || senders.lock().unwrap_or_else(PoisonError::into_inner);
        let due = stream::repeat(()).then(|()| async {
            loop {
                let others = busy().clone();
                match self.lease_next(&others).await {
                    Ok(Some(queued)) => {
                        busy().push(queued.sender.clone());
                        return queued;
                    }
                    Ok(None) => {}
                    Err(error) => tracing::warn!(%error, "the outbox cannot be read"),
                }
                timeout(POLL, self.mail_queued.notified()).await.ok();
            }
        });
        let deliver = async |queued: Queued| {
            if let Err(error) = self.deliver(mailer, &queued).await {
                tracing::warn!(%error, "the outbox cannot be updated");
            }
            busy().retain(|sender| *sender != queued.sender);
            self.mail_queued.notify_one();
        };
        due.for_each_concurrent(SENDS_AT_ONCE, deliver).await;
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

    /// The message that has been due longest, of those that are not from these senders.
    async fn lease_next(&self, busy_senders: &[String]) -> sqlx::Result<Option<Queued>> {
        // The message is leased rather than locked, so a slow SMTP server holds no connection. A
        // reset's hour starts again with each try, so that it never arrives already expired.
        sqlx::query_as(
            "with due as (
                 select id, sender from mail_outbox m
                 cross join lateral (select coalesce(
                     (select business_id::text from invitations where id = m.invitation_id), recipient) as sender) s
                 where next_attempt_at <= now() and sender <> all($3)
                 order by next_attempt_at limit 1 for update of m skip locked
             ), leased as (
                 update mail_outbox m set attempts = attempts + 1, next_attempt_at = now() + $1
                 from due where m.id = due.id returning m.*, sender
             ), renewed as (
                 update password_resets set expires_at = now() + make_interval(mins => $2)
                 where code_hash = (select reset_code_hash from leased)
             )
             select * from leased",
        )
        .bind(SEND_TIMEOUT * 2)
        .bind(RESET_MINUTES)
        .bind(busy_senders)
        .fetch_optional(self.pool())
        .await
    }

    async fn deliver(&self, mailer: &Mailer, queued: &Queued) -> sqlx::Result<()> {
        let settlement = match mailer.send(queued).await {
            Ok(()) => sqlx::query("delete from mail_outbox where id = $1").bind(queued.id),
            Err(Failure::Refused(code)) => {
                tracing::warn!(code, "the SMTP server refused a message for good");
                // An invitation's is shown to its owner. A reset has none, so it stays for the admin to see.
                sqlx::query(
                    "with shown as (update invitations set mail_refusal = $3 where id = $2),
                          gone as (delete from mail_outbox where id = $1 and invitation_id is not null)
                     update mail_outbox set last_error = 'the SMTP server answered ' || $3, next_attempt_at = 'infinity'
                     where id = $1 and invitation_id is null",).bind(queued.id).bind(queued.invitation_id)
                .bind(i32::from(code))
            }
            Err(Failure::Passing(error)) => {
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
        Ok(())
    }
}
