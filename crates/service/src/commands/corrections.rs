//! Mending mistakes with new events: reversals and merges.

use lealtad_domain::{Command, Event, Refusal, customer::CustomerCommand, values::Text};
use lealtad_eventlog::{Actor, read};

use super::batch::{Batch, Stop};
use crate::{Contact, Error, accounts::may_reverse, stored};

impl Batch<'_> {
    pub async fn reverse(
        &mut self,
        contact: Contact,
        actor: &Actor,
        position: i64,
        reason: &Text,
    ) -> Result<(), Stop> {
        let business_id = contact.business_id;
        // The entry may be one of this very batch.
        self.append.flush().await?;
        let streams = contact.streams(self.append.connection()).await?;
        let found =
            read::page(self.append.connection(), business_id, position.saturating_sub(1), position)
                .await?;
        let recorded = found.first().filter(|recorded| streams.contains(&recorded.stream));
        let recorded = recorded.ok_or(Refusal::EntryNotFound)?;
        let (Event::Customer(_, entry), _) = stored::decode_or_fail(recorded)? else {
            return Err(Refusal::EntryNotFound.into());
        };
        if !may_reverse(actor, recorded, self.append.now(business_id)) {
            return Err(Stop::Command(Error::Forbidden));
        }
        let is_reversed = sqlx::query_scalar(
            "select exists (select from reversals where business_id = $1 and reversed_position = $2)",
        );
        let is_reversed = is_reversed
            .bind(business_id)
            .bind(position)
            .fetch_one(self.append.connection())
            .await?;

        self.perform_on(
            &contact,
            actor,
            CustomerCommand::ReverseEntry { position, entry, is_reversed },
        )?;
        sqlx::query("insert into reversals values ($1, $2, $3, nullif($4, ''))")
            .bind(business_id)
            .bind(position)
            .bind(contact.customer_id)
            .bind(reason.as_str())
            .execute(self.append.connection())
            .await?;
        Ok(())
    }

    pub async fn merge(
        &mut self,
        source: Contact,
        survivor: Contact,
        actor: &Actor,
    ) -> Result<(), Stop> {
        let merge =
            Command::MergeCards { source: source.customer(), survivor: survivor.customer() };
        self.perform(source.business_id, actor, merge)?;
        sqlx::query(
            "with earlier as (update merged_cards set survivor_id = $4 where business_id = $1 and survivor_id = $2),
                  reasons as (update reversals set customer_id = $4 where business_id = $1 and customer_id = $2)
             insert into merged_cards values ($1, $2, $3, $4)",
        )
        .bind(source.business_id)
        .bind(source.customer_id)
        .bind(source.customer_ref)
        .bind(survivor.customer_id)
        .execute(self.append.connection())
        .await?;
        Ok(self.erase(&source, Some(&survivor)).await?)
    }
}
