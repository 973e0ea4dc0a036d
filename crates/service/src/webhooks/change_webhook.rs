use async_trait::async_trait;
use lealtad_domain::{Event, WebhookId, business::BusinessEvent};
use lealtad_jobs::enqueue;
use url::Url;

use super::{Webhook, WebhookOf, add_webhook::names_of, deliver::Deliver};
use crate::{
    Result,
    access::Right,
    commands::{Command, Fingerprint, Locked, Occasion},
    feed::Topic,
};

/// `None` keeps a thing as it is.
#[derive(Default)]
pub struct WebhookChanges {
    pub url: Option<Url>,
    pub topics: Option<Option<Vec<Topic>>>,
    pub is_on: Option<bool>,
    pub replaces_secret: bool,
}

/// A new address, or switching it on, tries at once whatever waits for it.
pub struct ChangeWebhook {
    pub id: WebhookId,
    pub changes: WebhookChanges,
}

impl ChangeWebhook {
    fn url<'a>(&'a self, before: &'a Webhook) -> &'a str {
        self.changes.url.as_ref().map_or(&before.url, Url::as_str)
    }

    fn types(&self, before: &Webhook) -> Option<Vec<String>> {
        self.changes
            .topics
            .as_ref()
            .map_or(before.types.clone(), |topics| topics.as_deref().map(names_of))
    }

    fn is_on(&self, before: &Webhook) -> bool {
        self.changes.is_on.unwrap_or(before.is_on)
    }
}

#[async_trait]
impl Command for ChangeWebhook {
    type Reads = WebhookOf;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        let WebhookChanges { url, topics, is_on, replaces_secret } = &self.changes;
        Fingerprint::of((
            "ChangeWebhook",
            self.id,
            url.as_ref().map(Url::as_str),
            is_on,
            replaces_secret,
        ))
        .and("types", topics.as_ref())
    }

    fn reads(&self) -> Self::Reads {
        WebhookOf(self.id)
    }

    fn decide(&self, before: &Webhook, _: Occasion) -> Result<Vec<Event>> {
        let is_same = self.url(before) == before.url
            && self.types(before) == before.types
            && self.is_on(before) == before.is_on
            && !self.changes.replaces_secret;
        Ok(if is_same {
            vec![]
        } else {
            vec![Event::Business(BusinessEvent::WebhookChanged { webhook_id: self.id })]
        })
    }

    async fn write_beside(
        &self,
        before: &Webhook,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let (business_id, is_on) = (business.id, self.is_on(before));
        let is_switched_on = is_on && !before.is_on;
        let starts_afresh = is_switched_on || self.url(before) != before.url;
        sqlx::query!(
            "update webhooks set url = $3, created_by = case when url = $3 then created_by
                 else $9 end, types = $4, position = $5,
               off_reason = case when $6::boolean is null then off_reason when not $6 then 'owner' end,
               secret_serial = secret_serial + $7::boolean::integer, rotated_at = case when $7 then now()
                   else rotated_at end,
               failing_since = case when not $8 then failing_since end, resting_until = case
                   when not $8 then resting_until end
             where (business_id, id) = ($1, $2)",
            business_id.0,
            self.id.0,
            self.url(before),
            self.types(before) as Option<Vec<String>>,
            if is_switched_on { business.last_position() } else { before.position },
            self.changes.is_on as Option<bool>,
            self.changes.replaces_secret,
            starts_afresh,
            business.grant.account_id().map(|id| id.0),
        ).execute(business.connection()).await?;
        if starts_afresh {
            enqueue(
                business.connection(),
                business_id,
                &Deliver { webhook_id: self.id, hurries: true },
            )
            .await?;
        }
        Ok(())
    }
}
