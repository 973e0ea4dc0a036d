//! The three deciders of one business, joined.

mod rules;
mod snapshots;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
pub(crate) use rules::require;
pub use snapshots::SNAPSHOT_VERSION;

use crate::{
    CustomerRef, Decider, Event, Moment, Refusal,
    business::{Business, BusinessCommand},
    customer::{Customer, CustomerCommand, CustomerEvent, Surroundings},
    survey::{ConfigureSurvey, Survey},
};

#[derive(Clone, Debug)]
pub enum Command {
    Business(BusinessCommand),
    Survey(ConfigureSurvey),
    Customer(CustomerRef, CustomerCommand),
    MergeCards { source: CustomerRef, survivor: CustomerRef },
}

/// The state of one business. A replay holds every stream; a writer holds only those that its
/// commands read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    pub business: Business,
    pub survey: Survey,
    pub customers: HashMap<CustomerRef, Customer>,
}

/// Sums over the current customers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub customers: i64,
    pub stamps_given: i64,
    pub stamps_outstanding: i64,
    pub rewards_redeemed: i64,
}

impl Ledger {
    pub fn decide(&self, command: &Command, now: DateTime<Utc>) -> Result<Vec<Event>, Refusal> {
        Ok(match command {
            Command::Business(command) => {
                self.business.decide(command, ())?.into_iter().map(Event::Business).collect()
            }
            Command::Survey(command) => {
                self.survey.decide(command, now)?.into_iter().map(Event::Survey).collect()
            }
            Command::Customer(customer, command) => {
                let around = Surroundings { business: &self.business, survey: &self.survey, now };
                let events = self.customer(*customer).decide(command, around)?;
                events.into_iter().map(|event| Event::Customer(*customer, event)).collect()
            }
            Command::MergeCards { source, survivor } => self.merge(*source, *survivor)?.into(),
        })
    }

    /// The one decision that spans two streams.
    pub(crate) fn merge(
        &self,
        from: CustomerRef,
        into: CustomerRef,
    ) -> Result<[Event; 2], Refusal> {
        let (source, survivor) = (self.customer(from), self.customer(into));
        if !source.is_active() || !survivor.is_active() {
            return Err(Refusal::CustomerNotFound);
        }
        if from == into {
            return Err(Refusal::SameCustomer);
        }
        Ok([
            Event::Customer(from, source.merging_away(into)),
            Event::Customer(into, survivor.merging_in(from, &source)),
        ])
    }

    pub fn evolve(&mut self, event: &Event, moment: Moment) {
        match event {
            Event::Business(event) => self.business.evolve(event, moment),
            Event::Survey(event) => self.survey.evolve(event, moment),
            Event::Customer(customer, event) => {
                let inherited = match *event {
                    CustomerEvent::CardMergedIn { from, .. } => {
                        self.customer(from).opening_balances
                    }
                    _ => Vec::new(),
                };
                let card = self.customers.entry(*customer).or_default();
                card.evolve(event, moment);
                card.opening_balances.extend(inherited);
                self.business.customer_count =
                    self.business.customer_count.saturating_add_signed(event.places_taken());
            }
            Event::Platform(_) => {}
        }
    }

    pub fn customer(&self, customer: CustomerRef) -> Customer {
        self.customers.get(&customer).cloned().unwrap_or_default()
    }

    pub fn active_customers(&self) -> impl Iterator<Item = (CustomerRef, &Customer)> {
        self.customers
            .iter()
            .filter(|(_, state)| state.is_active())
            .map(|(customer, state)| (*customer, state))
    }

    pub fn totals(&self) -> Totals {
        self.active_customers().fold(Totals::default(), |sum, (_, card)| {
            sum.with_card(card.stamps, card.stamps_given, card.rewards_redeemed)
        })
    }
}

impl Totals {
    pub(crate) fn with_card(self, stamps: i64, stamps_given: i64, rewards_redeemed: i64) -> Self {
        Self {
            customers: self.customers + 1,
            stamps_given: self.stamps_given + stamps_given,
            stamps_outstanding: self.stamps_outstanding + stamps,
            rewards_redeemed: self.rewards_redeemed + rewards_redeemed,
        }
    }
}
