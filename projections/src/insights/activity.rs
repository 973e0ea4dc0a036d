//! What insights keep of an event.

use chrono::{DateTime, Utc};
use lealtad_domain::{
    AccountId, BranchId, BusinessId, CustomerRef, Event,
    customer::{CustomerEvent, StampSource},
};
use lealtad_eventlog::{Decoded, ProjectionError, read};
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;

use crate::stored;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Enrolment,
    Visit,
    Reward,
    Reversal,
    /// The two halves of a merge, which are neighbours in the log.
    Departure,
    Arrival,
    Deletion,
}

#[derive(PartialEq, Serialize)]
pub(super) struct Activity {
    #[serde(skip)]
    pub business_id: BusinessId,
    pub position: i64,
    /// The stamps of a visit, or the position that a reversal undoes.
    pub amount: i64,
    pub happened_at: DateTime<Utc>,
    /// For a visit that was held, when it arrived.
    pub recorded_at: DateTime<Utc>,
    pub customer: CustomerRef,
    pub actor_id: Option<AccountId>,
    pub branch_id: Option<BranchId>,
    pub kind: Kind,
}

impl Activity {
    pub fn of(decoded: &Decoded<Event>) -> Option<Self> {
        let Decoded { business_id, position, at, actor_id, ref event } = *decoded;
        let Event::Customer(customer, ref event) = *event else { return None };
        let actor_id = match *event {
            CustomerEvent::StampsAdded { given_by: Some(giver), .. } => Some(giver),
            _ => actor_id,
        };
        let at = match *event {
            CustomerEvent::StampsAdded { held: Some(held), .. } => held.at,
            _ => at,
        };
        let (kind, amount, given_at) = match *event {
            CustomerEvent::CustomerEnrolled {} => (Kind::Enrolment, 0, None),
            CustomerEvent::StampsAdded {
                source: StampSource::Visit, quantity, given_at, ..
            } => (Kind::Visit, quantity.into(), given_at),
            CustomerEvent::RewardRedeemed { .. } => (Kind::Reward, 0, None),
            CustomerEvent::CardMergedAway { .. } => (Kind::Departure, 0, None),
            CustomerEvent::CardMergedIn { .. } => (Kind::Arrival, 0, None),
            CustomerEvent::CustomerDeleted { .. } => (Kind::Deletion, 0, None),
            _ => (Kind::Reversal, event.reverses()?, None),
        };
        let happened_at = given_at.unwrap_or(at);
        Some(Self {
            business_id,
            position,
            amount,
            happened_at,
            recorded_at: at,
            customer,
            actor_id,
            branch_id: event.branch_id(),
            kind,
        })
    }
}

/// Of the events after `after`, up to and including `until`, which are less than a page apart.
pub(super) async fn in_log(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    after: i64,
    until: i64,
) -> Result<Vec<Activity>, ProjectionError> {
    if after >= until {
        return Ok(Vec::new());
    }
    let mut entries = Vec::new();
    for (recorded, previous) in
        read::page(database, business_id, after, until).await?.iter().zip(after..)
    {
        entries.extend(Activity::of(&Decoded::next(previous, recorded, stored::event)?));
    }
    Ok(entries)
}
