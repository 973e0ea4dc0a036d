//! One customer's events, with the balance after each.

use lealtad_domain::{Event, Refusal, Stream};
use lealtad_eventlog::{Recorded, read::Filter};
use uuid::Uuid;

use crate::{Result, Service, contacts, stored};

const PAGE_ENTRIES: usize = 25;

pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<HistoryEntry>,
    pub next: Option<i64>,
}

pub struct HistoryEntry {
    pub event: Recorded,
    pub actor_name: Option<String>,
    pub change: i64,
    pub balance: i64,
}

impl Service {
    pub async fn history(
        &self,
        business_id: Uuid,
        customer_id: Uuid,
        cursor: Option<i64>,
    ) -> Result<HistoryPage> {
        let contact = contacts::by_ids(self.pool(), vec![(business_id, customer_id)]).await?.pop();
        let customer = contact.ok_or(Refusal::CustomerNotFound)?.customer();
        let stream = Stream::Customer(customer).to_string();
        let filter = Filter {
            stream: Some(stream.clone()),
            newest_first: true,
            past: cursor,
            ..Filter::default()
        };
        let page = self.page(business_id, &filter, PAGE_ENTRIES).await?;

        let mut balance = self.balance_before(business_id, &stream, page.next).await?;
        let mut entries = Vec::with_capacity(page.events.len());
        for recorded in page.events.into_iter().rev() {
            let change = match stored::decode_or_fail(&recorded)?.0 {
                Event::Customer(_, event) => event.stamps_moved(),
                _ => 0,
            };
            balance += change;
            let actor_name = recorded.actor.id.and_then(|id| page.actor_names.get(&id).cloned());
            entries.push(HistoryEntry { event: recorded, actor_name, change, balance });
        }
        entries.reverse();
        Ok(HistoryPage { entries, next: page.next })
    }

    /// Events record the balance that they left, so a page costs the same however far back it is.
    async fn balance_before(&self, id: Uuid, stream: &str, position: Option<i64>) -> Result<i64> {
        let Some(position) = position else { return Ok(0) };
        let latest = sqlx::query_scalar(
            "select (data ->> 'balance')::bigint from events
             where business_id = $1 and stream = $2 and position < $3 and data ->> 'balance' is not null
             order by position desc limit 1",
        );
        Ok(latest
            .bind(id)
            .bind(stream)
            .bind(position)
            .fetch_optional(self.pool())
            .await?
            .unwrap_or(0))
    }
}
