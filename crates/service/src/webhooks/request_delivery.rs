//! One attempt that an owner asks for now: of a test, or of a message again.

use async_trait::async_trait;
use lealtad_domain::{Event, Moment, WebhookId};
use lealtad_jobs::enqueue;
use uuid::Uuid;

use super::{Webhook, WebhookOf, deliver::Deliver, outbox::Outbox};
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    commands::{Command, Commands, Fingerprint, Locked, Occasion, Read, Stop},
    feed::Message,
};

const WEBHOOK_OFF: Refusal =
    Refusal::conflict("webhook_off", "Este webhook está apagado. Enciéndelo primero.");

/// As a read, it gives the webhook and whether it has that delivery.
#[derive(Clone, Copy)]
struct RequestDelivery {
    webhook_id: WebhookId,
    id: Uuid,
    is_test: bool,
}

/// Returns the id of its delivery.
pub async fn send_test(
    commands: &Commands,
    caller: &Caller,
    webhook_id: WebhookId,
) -> Result<Uuid> {
    let id = caller.new_id();
    commands
        .execute(caller, RequestDelivery { webhook_id, id, is_test: true }, ())
        .await
        .map(|_| id)
}

pub async fn resend(
    commands: &Commands,
    caller: &Caller,
    webhook_id: WebhookId,
    id: Uuid,
) -> Result<()> {
    commands.execute(caller, RequestDelivery { webhook_id, id, is_test: false }, ()).await.map(drop)
}

#[async_trait]
impl Command for RequestDelivery {
    type Reads = Self;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("RequestDelivery", self.webhook_id, self.id))
    }

    fn reads(&self) -> Self {
        *self
    }

    fn decide(&self, (webhook, exists): &(Webhook, bool), _: Occasion) -> Result<Vec<Event>> {
        if !self.is_test && !exists {
            return Err(Error::NotFound);
        }
        if webhook.is_on { Ok(Vec::new()) } else { Err(WEBHOOK_OFF.into()) }
    }

    async fn write_beside(
        &self,
        _: &(Webhook, bool),
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let (business_id, webhook_id) = (business.id, self.webhook_id);
        if self.is_test {
            let test = Message::test(
                business_id,
                self.id,
                Moment { position: business.last_position(), at: business.now() },
            );
            Outbox { business_id, webhook_id }.add(business.connection(), &[&test], 1).await?;
        }
        // It is made due long ago, which puts it ahead of any backlog.
        sqlx::query!(
            "with woken as (update webhooks set resting_until = null where (business_id, id) = ($1, $2))
             update webhook_deliveries set state = 'pending', next_attempt_at = now() - interval '1 year',
               attempts_max = case when state = 'pending' then attempts_max else attempts + 1 end
             where (business_id, webhook_id, id) = ($1, $2, $3)",
            business_id.0,
            webhook_id.0,
            self.id,
        ).execute(business.connection()).await?;
        enqueue(business.connection(), business_id, &Deliver::to(webhook_id)).await
    }
}

#[async_trait]
impl Read for RequestDelivery {
    type State = (Webhook, bool);

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Self::State, Stop> {
        let webhook = WebhookOf(self.webhook_id).load(business).await?;
        let exists = sqlx::query_scalar!(
            r#"select exists (select from webhook_deliveries
               where (business_id, webhook_id, id) = ($1, $2, $3)) as "exists!""#,
            business.id.0,
            self.webhook_id.0,
            self.id
        );
        Ok((webhook, exists.fetch_one(business.connection()).await?))
    }
}
