use async_trait::async_trait;
use lealtad_domain::{Event, WebhookId, business::BusinessEvent};
use lealtad_eventlog::column;
use lealtad_jobs::start_notifying;
use url::Url;

use super::{DispatchWebhooks, TheWebhooks, Webhook};
use crate::{
    Refusal, Result,
    access::{Caller, Right},
    commands::{Command, Fingerprint, Locked, Occasion},
    feed::Topic,
};

/// Under the places that a business has for its jobs, so that its mail goes even if all of them hang.
const WEBHOOKS_MAX: usize = 5;
const TOO_MANY: Refusal = Refusal::conflict(
    "too_many_webhooks",
    "Puedes tener hasta 5 webhooks. Elimina alguno para agregar otro.",
);

/// It is sent what happens from now on.
pub struct AddWebhook {
    pub id: WebhookId,
    url: Url,
    topics: Option<Vec<Topic>>,
}

impl AddWebhook {
    pub fn new(caller: &Caller, url: Url, topics: Option<Vec<Topic>>) -> Self {
        Self { id: caller.new_id().into(), url, topics }
    }
}

#[async_trait]
impl Command for AddWebhook {
    type Reads = TheWebhooks;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("AddWebhook", self.url.as_str(), &self.topics))
    }

    fn reads(&self) -> Self::Reads {
        TheWebhooks
    }

    fn decide(&self, others: &Vec<Webhook>, _: Occasion) -> Result<Vec<Event>> {
        if others.len() >= WEBHOOKS_MAX {
            return Err(TOO_MANY.into());
        }
        Ok(vec![Event::Business(BusinessEvent::WebhookAdded { webhook_id: self.id })])
    }

    async fn write_beside(
        &self,
        _: &Vec<Webhook>,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let (business_id, position) = (business.id, business.last_position());
        sqlx::query!(
            "insert into webhooks (business_id, id, url, types, position, created_by, created_at)
             values ($1, $2, $3, $4, $5, $6, $7)",
            business_id.0,
            self.id.0,
            self.url.as_str(),
            self.topics.as_deref().map(names_of) as Option<Vec<String>>,
            position,
            business.grant.account_id().map(|id| id.0),
            business.now(),
        )
        .execute(business.connection())
        .await?;
        start_notifying::<Event, DispatchWebhooks>(business.connection(), business_id, position)
            .await
    }
}

pub(super) fn names_of(topics: &[Topic]) -> Vec<String> {
    column(topics, |topic| topic.name())
}
