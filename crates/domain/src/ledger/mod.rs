//! The streams of one business, joined.

mod snapshots;

use std::collections::HashMap;

pub use snapshots::SNAPSHOT_VERSION;

use crate::{
    CustomerRef, Event, Moment,
    business::Business,
    customer::{Customer, CustomerEvent},
    survey::Survey,
};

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
    pub fn evolve(&mut self, event: &Event, moment: Moment) {
        match event {
            Event::Business(event) => self.business.evolve(event, moment),
            Event::Survey(event) => self.survey.evolve(event),
            Event::Customer(customer, event) => {
                let merged = match *event {
                    CustomerEvent::CardMergedIn { from, .. } => Some(self.customer(from)),
                    _ => None,
                };
                let card = self.customers.entry(*customer).or_default();
                card.evolve(event, moment, &self.business);
                merged.into_iter().for_each(|merged| card.inherit(merged));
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
