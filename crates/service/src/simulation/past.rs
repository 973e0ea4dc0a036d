//! What customers did in a period, as opposed to what the rules made of it.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, CustomerRef, Event, Ledger,
    business::Business,
    customer::{CustomerEvent, StampSource},
};
use lealtad_eventlog::read;
use lealtad_pool::Pool;

use crate::{
    Error, Result,
    audit::give_way,
    program::{Visit, before_bonus},
    stored,
};

pub(super) struct Past {
    pub start: DateTime<Utc>,
    pub end: DateTime<Utc>,
    /// As it really was at the start.
    pub ledger: Ledger,
    /// As it is today.
    pub business: Business,
    /// The log's last position.
    pub position: i64,
    /// In order, without those that were undone.
    pub steps: Vec<Step>,
    /// Today's, as `MM-DD`.
    pub birthdays: HashMap<CustomerRef, String>,
}

pub(super) struct Step {
    position: i64,
    pub at: DateTime<Utc>,
    pub card: CustomerRef,
    pub deed: Deed,
}

pub(super) enum Deed {
    Enrolled,
    Visited(Visit),
    Voted(u32),
    Redeemed,
    CollectedAGift,
    BroughtStamps(u32),
    BroughtRewards(u32),
    MergedIn(CustomerRef),
    Left,
    Undone,
}

impl Past {
    pub async fn read(
        pool: &Pool,
        business_id: BusinessId,
        start: DateTime<Utc>,
        end: DateTime<Utc>,
    ) -> Result<Self> {
        let head = read::head(pool, business_id).await?.ok_or(Error::BusinessNotFound)?;
        let birthdays = sqlx::query!(
            r#"select ref as card, birthday as "birthday!" from contacts where business_id = $1 and birthday is not null"#,
            business_id.0
        );
        let birthdays = birthdays
            .map(|row| (row.card.into(), row.birthday))
            .fetch_all(pool)
            .await?
            .into_iter()
            .collect();
        let mut past = Self {
            start,
            end,
            ledger: Ledger::default(),
            business: Business::default(),
            position: 0,
            steps: Vec::new(),
            birthdays,
        };
        while past.position < head.position {
            let page = read::page(pool, business_id, past.position, head.position).await?;
            if page.is_empty() {
                return Err(Error::LogDamaged(past.position + 1));
            }
            for recorded in &page {
                let (event, moment) = stored::decode_or_fail(recorded)
                    .map_err(|_| Error::LogDamaged(recorded.position))?;
                match event {
                    Event::Business(ref change) => past.business.evolve(change, moment),
                    Event::Customer(card, ref change) if moment.at >= start => {
                        past.note(card, change, moment.position, moment.at)
                    }
                    _ => {}
                }
                if moment.at < start {
                    past.ledger.evolve(&event, moment);
                }
                past.position = moment.position;
                give_way(moment.position).await;
            }
        }
        Ok(past)
    }

    pub fn visits(&self) -> impl Iterator<Item = &Visit> {
        self.steps.iter().filter_map(|step| {
            if let Deed::Visited(visit) = &step.deed { Some(visit) } else { None }
        })
    }

    fn note(&mut self, card: CustomerRef, event: &CustomerEvent, position: i64, at: DateTime<Utc>) {
        use CustomerEvent::*;

        if let Some(undone) = event.reverses()
            && let Ok(index) = self.steps.binary_search_by_key(&undone, |step| step.position)
        {
            self.steps[index].deed = Deed::Undone;
        }
        let deed = match *event {
            CustomerEnrolled {} => Deed::Enrolled,
            StampsAdded { source: StampSource::Vote, quantity, .. } => Deed::Voted(quantity),
            StampsAdded { quantity, given_at, given_by, multiplier, amount_centavos, .. } => {
                Deed::Visited(Visit {
                    quantity: before_bonus(quantity, multiplier),
                    amount_centavos,
                    given_at,
                    given_by,
                    ..Visit::default()
                })
            }
            RewardRedeemed { .. } => Deed::Redeemed,
            GiftRedeemed { .. } => Deed::CollectedAGift,
            OpeningBalanceGiven { quantity, .. } => Deed::BroughtStamps(quantity),
            PastImported { rewards_redeemed, .. } => Deed::BroughtRewards(rewards_redeemed),
            CardMergedIn { from, .. } => Deed::MergedIn(from),
            CustomerDeleted { .. } => Deed::Left,
            _ => return,
        };
        self.steps.push(Step { position, at, card, deed });
    }
}
