//! A business as it was at any point of its log.

use chrono::{DateTime, Utc};
use lealtad_domain::{CardStanding, CustomerRef, Standing, values::Invalid};
use lealtad_eventlog::{Receipt, read};
use lealtad_pool::Pool;

use super::{Progress, Timelines, head, sees_contacts};
use crate::{Error, Result, access::Caller, contacts};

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
    pub standing: Standing,
}

#[derive(Default)]
pub struct CustomerFilter {
    pub ref_prefix: String,
    pub limit: Option<usize>,
}

pub struct PastCustomer {
    pub customer_ref: CustomerRef,
    pub card: CardStanding,
    pub name: Option<String>,
}

pub async fn replay(
    pool: &Pool,
    timelines: &Timelines,
    caller: &Caller,
    point: Point,
    progress: Progress<'_>,
) -> Result<PastState> {
    let head = head(pool, caller).await?;
    let head_position = head.position;
    let limits = match point {
        Point::End => (head_position, DateTime::<Utc>::MAX_UTC),
        Point::Time(time) => (head_position, time),
        Point::Position(position) if (0..=head_position).contains(&position) => {
            (position, DateTime::<Utc>::MAX_UTC)
        }
        Point::Position(_) => {
            return Err(Error::Field("position", Invalid::PastLastEvent(head_position)));
        }
    };
    let timeline = timelines.of(&head);
    let (standing, chain) = timeline.lock().await.fold(pool, &head, limits, progress).await?;
    Ok(PastState { reached: chain.end(), at: chain.time(), head_position, standing })
}

/// Adds the names that still exist, for someone who may see them.
pub async fn name_customers(
    pool: &Pool,
    caller: &Caller,
    customers: &mut [PastCustomer],
) -> Result<()> {
    if !sees_contacts(caller) {
        return Ok(());
    }
    for customers in customers.chunks_mut(read::PAGE_EVENTS as usize) {
        let refs: Vec<CustomerRef> =
            customers.iter().map(|customer| customer.customer_ref).collect();
        let mut found = contacts::by_refs(pool, caller.business_id, &refs).await?;
        for customer in customers {
            customer.name = found.remove(&customer.customer_ref).map(|contact| contact.name);
        }
    }
    Ok(())
}

impl PastState {
    /// The customers of that moment in order of enrolment, with those deleted since.
    pub fn customers(&self, filter: &CustomerFilter) -> Vec<PastCustomer> {
        (self.standing.customers())
            .filter(|(customer, _)| customer.0.to_string().starts_with(&filter.ref_prefix))
            .map(|(customer, card)| PastCustomer { customer_ref: customer, card, name: None })
            .take(filter.limit.unwrap_or(usize::MAX))
            .collect()
    }
}
