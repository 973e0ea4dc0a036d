use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use lealtad_domain::BusinessId;
use lealtad_jobs::{Failure, Job, Progress};
use lealtad_pool::Pool;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::transport::{Mailer, Outgoing, Undelivered};

pub const JOB_KIND: &str = "send_mail";
pub(crate) const RESET_MINUTES: i32 = 60;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SendMail {
    pub letter_id: Uuid,
    pub recipient_id: Uuid,
}

#[async_trait]
impl Job for SendMail {
    const KIND: &str = JOB_KIND;
    /// As long as an invitation lasts. A reset's letter is withdrawn sooner.
    const RETRIED_FOR: Duration = Duration::from_hours(7 * 24);

    type Needs = (Pool, Arc<Mailer>);

    fn recipient_id(&self) -> Option<Uuid> {
        Some(self.recipient_id)
    }

    async fn run(&self, _: BusinessId, (pool, mailer): &Self::Needs) -> Result<Progress, Failure> {
        let Some(letter) = self.read(pool).await? else { return Ok(Progress::Done) };
        match mailer.send(&letter).await {
            Ok(()) => {}
            // An invitation's is shown to its owner. A reset has none, so it stays for the admin to see.
            Err(Undelivered::Refused(code)) if self.show_beside_invitation(pool, code).await? => {
                tracing::warn!(code, "the SMTP server refused an invitation for good");
            }
            Err(refusal @ Undelivered::Refused(_)) => {
                return Err(Failure::Final(refusal.to_string()));
            }
            Err(Undelivered::Passing(cause)) => return Err(Failure::Passing(cause)),
        }
        sqlx::query!("delete from mail_outbox where id = $1", self.letter_id).execute(pool).await?;
        Ok(Progress::Done)
    }
}

impl SendMail {
    /// A reset's hour starts again with each attempt, so that it never arrives already expired.
    async fn read(&self, pool: &Pool) -> sqlx::Result<Option<Outgoing>> {
        sqlx::query_as!(
            Outgoing,
            "with renewed as (
                 update password_resets set expires_at = now() + make_interval(mins => $2)
                 where code_hash = (select reset_code_hash from mail_outbox where id = $1)
             )
             select id, recipient, subject, body from mail_outbox where id = $1",
            self.letter_id,
            RESET_MINUTES,
        )
        .fetch_optional(pool)
        .await
    }

    /// False if the letter is no invitation's.
    async fn show_beside_invitation(&self, pool: &Pool, code: u16) -> sqlx::Result<bool> {
        let shown = sqlx::query!(
            "update invitations set mail_refusal = $2 where id = (select invitation_id from mail_outbox where id = $1)",
            self.letter_id,
            i32::from(code),
        );
        Ok(shown.execute(pool).await?.rows_affected() == 1)
    }
}
