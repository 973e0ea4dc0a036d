//! One customer's events, and those of the cards merged into theirs, with the balance after each.

use std::{cmp::Reverse, collections::HashMap};

use chrono::Utc;
use lealtad_domain::{CustomerRef, Event, Refusal, customer::CustomerEvent};
use lealtad_eventlog::{
    Recorded,
    read::{self, Filter},
};
use uuid::Uuid;

use super::Note;
use crate::{
    Contact, Result, Service,
    accounts::{Grant, may_reverse},
    contacts, stored,
};

const PAGE_ENTRIES: usize = 25;

pub struct HistoryPage {
    /// Newest first.
    pub entries: Vec<HistoryEntry>,
    pub next: Option<i64>,
}

pub struct HistoryEntry {
    pub recorded: Recorded,
    pub event: CustomerEvent,
    pub note: Note,
    /// The card that the event is about.
    pub card: CustomerRef,
    /// On that card.
    pub balance: i64,
    pub is_from_merged_card: bool,
    pub is_reversed: bool,
    /// By whoever asked, at that moment.
    pub can_be_reversed: bool,
    /// Of a reversal.
    pub reason: Option<String>,
}

impl Service {
    pub async fn history(
        &self,
        grant: &Grant,
        customer_id: Uuid,
        cursor: Option<i64>,
    ) -> Result<HistoryPage> {
        let found =
            contacts::by_ids(self.pool(), vec![(grant.business_id, customer_id)]).await?.pop();
        let contact = found.ok_or(Refusal::CustomerNotFound)?.contact;
        let mut entries = Vec::new();
        for stream in contact.streams(self.pool()).await? {
            entries.extend(self.latest_entries(&contact, stream, cursor).await?);
        }
        entries.sort_unstable_by_key(|entry| Reverse(entry.recorded.position));
        let next =
            (entries.len() > PAGE_ENTRIES).then(|| entries[PAGE_ENTRIES - 1].recorded.position);
        entries.truncate(PAGE_ENTRIES);

        let names = self.member_names(grant.business_id).await?;
        let events: Vec<&Recorded> = entries.iter().map(|entry| &entry.recorded).collect();
        let notes = self.notes(grant.business_id, &names, &events).await?;
        let reversals = self.reversals(&contact).await?;
        let (asker, now) = (grant.caller().actor, Utc::now());
        for (entry, note) in entries.iter_mut().zip(notes) {
            entry.note = note;
            entry.is_reversed = reversals.contains_key(&entry.recorded.position);
            entry.can_be_reversed = entry.event.is_reversible()
                && !entry.is_reversed
                && may_reverse(&asker, &entry.recorded, now);
            entry.reason =
                entry.event.reverses().and_then(|position| reversals.get(&position)?.clone());
        }
        Ok(HistoryPage { entries, next })
    }

    pub async fn whole_history(
        &self,
        grant: &Grant,
        customer_id: Uuid,
    ) -> Result<Vec<HistoryEntry>> {
        let mut whole = self.history(grant, customer_id, None).await?;
        while whole.next.is_some() {
            let page = self.history(grant, customer_id, whole.next).await?;
            whole.entries.extend(page.entries);
            whole.next = page.next;
        }
        Ok(whole.entries)
    }

    /// A page of one stream and one entry more, which tells whether another page follows.
    async fn latest_entries(
        &self,
        contact: &Contact,
        stream: String,
        before: Option<i64>,
    ) -> Result<Vec<HistoryEntry>> {
        let filter = Filter {
            stream: Some(stream.clone()),
            newest_first: true,
            past: before,
            ..Filter::default()
        };
        let events =
            read::list(self.pool(), contact.business_id, &filter, PAGE_ENTRIES as i64 + 1).await?;
        let oldest = events.last().map_or(0, |event| event.position);
        let mut balance = self.balance_before(contact.business_id, &stream, oldest).await?;
        let mut entries = Vec::new();
        for recorded in events.into_iter().rev() {
            let (Event::Customer(card, event), _) = stored::decode_or_fail(&recorded)? else {
                continue;
            };
            balance += event.movement().stamps;
            entries.push(HistoryEntry {
                recorded,
                event,
                balance,
                is_from_merged_card: card != contact.customer(),
                note: Note::default(),
                card,
                is_reversed: false,
                can_be_reversed: false,
                reason: None,
            });
        }
        Ok(entries)
    }

    /// Events record the balance that they left, so a page costs the same however far back it is.
    async fn balance_before(&self, id: Uuid, stream: &str, position: i64) -> Result<i64> {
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

    /// The reason, if one was given, by the position that was reversed.
    async fn reversals(&self, contact: &Contact) -> Result<HashMap<i64, Option<String>>> {
        let query = sqlx::query_as(
            "select reversed_position, reason from reversals where business_id = $1 and customer_id = $2",
        );
        let rows = query
            .bind(contact.business_id)
            .bind(contact.customer_id)
            .fetch_all(self.pool())
            .await?;
        Ok(rows.into_iter().collect())
    }
}
