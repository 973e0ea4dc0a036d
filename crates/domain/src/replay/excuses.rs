//! A cashier reverses a lapse only by handing in a visit that was given in time, which comes next.

use chrono::NaiveDate;

use super::checks::{Violation, require};
use crate::{
    CustomerRef, Event, Ledger, Moment,
    customer::{CustomerEvent, StampSource},
    program::visit_time,
};

/// The card whose visit is awaited, and the last day on which it can have been given.
#[derive(Debug, Default)]
pub(super) struct AwaitedExcuse(Option<(CustomerRef, NaiveDate)>);

impl AwaitedExcuse {
    /// `ledger` is as it was before the event.
    pub fn note_cashiers(&mut self, ledger: &Ledger, event: &Event) {
        if let Event::Customer(card, CustomerEvent::LapseReversed { .. }) = *event {
            self.0 = ledger.customer(card).lapses.last().map(|lapse| (card, lapse.last_day));
        }
    }

    pub fn check(&self, ledger: &Ledger, event: &Event, moment: Moment) -> Result<(), Violation> {
        let Some((awaited, last_day)) = self.0 else { return Ok(()) };
        let is_excuse = match *event {
            Event::Customer(card, CustomerEvent::LapseReversed { .. }) => card == awaited,
            Event::Customer(
                card,
                CustomerEvent::StampsAdded { source: StampSource::Visit, given_at, .. },
            ) => {
                let given_on = ledger.business.local_date(visit_time(given_at, moment.at));
                card == awaited && given_on <= last_day
            }
            _ => false,
        };
        require(is_excuse, Violation::UnexcusedLapse)
    }

    pub fn check_end(&self) -> Result<(), Violation> {
        require(self.0.is_none(), Violation::UnexcusedLapse)
    }

    pub fn evolve(&mut self, event: &Event) {
        if !matches!(event, Event::Customer(_, CustomerEvent::LapseReversed { .. })) {
            self.0 = None;
        }
    }
}
