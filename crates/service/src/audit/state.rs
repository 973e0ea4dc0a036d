//! A business as it was at any point of its log.

use chrono::{DateTime, Utc};
use lealtad_domain::{Replay, customer::Customer, values::Invalid};
use lealtad_eventlog::{Receipt, read};
use uuid::Uuid;

use super::Progress;
use crate::{Error, Result, Service, accounts::Grant, contacts, stored};

#[derive(Clone, Copy)]
pub enum Point {
    End,
    Position(i64),
    /// After the last event at or before this time.
    Time(DateTime<Utc>),
}

pub struct PastState {
    pub reached: Receipt,
    /// The time of the last event, if there is one.
    pub at: Option<DateTime<Utc>>,
    pub head_position: i64,
    pub replay: Replay,
}

#[derive(Default)]
pub struct CustomerFilter {
    pub ref_prefix: String,
    pub limit: Option<usize>,
}

pub struct PastCustomer<'a> {
    pub customer_ref: Uuid,
    pub card: &'a Customer,
    pub name: Option<String>,
}

impl Service {
    pub async fn replay(
        &self,
        id: Uuid,
        point: Point,
        progress: Progress<'_>,
    ) -> Result<PastState> {
        let _turn = self.replay_turn().await?;
        let head_position = self.head(id).await?.position;
        let (until, latest) = match point {
            Point::End => (head_position, DateTime::<Utc>::MAX_UTC),
            Point::Time(time) => (head_position, time),
            Point::Position(position) if (0..=head_position).contains(&position) => {
                (position, DateTime::<Utc>::MAX_UTC)
            }
            Point::Position(_) => {
                return Err(Error::Field("position", Invalid::PastLastEvent(head_position)));
            }
        };
        let (reached, replay) = Default::default();
        let mut state = PastState { reached, at: None, head_position, replay };
        while state.reached.position < until {
            let page = read::page(self.pool(), id, state.reached.position, until).await?;
            if page.is_empty() {
                return Err(Error::Internal("the log ends before its head; verify it".to_owned()));
            }
            for recorded in &page {
                if recorded.at > latest {
                    return Ok(state);
                }
                let (event, moment) = stored::decode_or_fail(recorded)?;
                state.replay.evolve(&event, moment);
                state.reached = Receipt { position: recorded.position, hash: recorded.hash };
                state.at = Some(recorded.at);
            }
            progress(page.len() as u64);
        }
        Ok(state)
    }

    /// Adds the names that still exist, for someone who may see them.
    pub async fn name_customers(
        &self,
        grant: &Grant,
        customers: &mut [PastCustomer<'_>],
    ) -> Result<()> {
        if !grant.sees_contacts() {
            return Ok(());
        }
        for customers in customers.chunks_mut(read::PAGE_EVENTS as usize) {
            let refs: Vec<Uuid> = customers.iter().map(|customer| customer.customer_ref).collect();
            let mut found = contacts::by_refs(self.pool(), grant.business_id, &refs).await?;
            for customer in customers {
                customer.name = found.remove(&customer.customer_ref).map(|contact| contact.name);
            }
        }
        Ok(())
    }
}

impl PastState {
    /// The customers of that moment in order of enrolment, with those deleted since.
    pub fn customers(&self, filter: &CustomerFilter) -> Vec<PastCustomer<'_>> {
        let mut customers: Vec<_> = (self.replay.ledger.active_customers())
            .filter(|(customer, _)| customer.0.to_string().starts_with(&filter.ref_prefix))
            .map(|(customer, card)| PastCustomer { customer_ref: customer.0, card, name: None })
            .collect();
        customers.sort_unstable_by_key(|customer| customer.card.enrolled.position);
        customers.truncate(filter.limit.unwrap_or(usize::MAX));
        customers
    }
}
