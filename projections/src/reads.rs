use std::sync::Arc;

use lealtad_domain::{Event, Replay};
use lealtad_eventlog::{Freshness, Projector};
use lealtad_pool::Pool;

use uuid::Uuid;

use crate::{business_profile, customer_card, insights, survey_tally};

/// The queries. Those about one business first bring the projections that they read up to the head
/// of its log, so they see every acknowledged command.
#[derive(Clone)]
pub struct Reads {
    pub(crate) pool: Pool,

    pub(crate) card_finder: customer_card::CardFinder,
    pub(crate) profiles: Arc<Projector<Event, Replay>>,
    pub(crate) cards: Arc<Projector<Event, Replay>>,
    pub(crate) insights: Arc<Projector<Event, Replay>>,
    pub(crate) tallies: Arc<Projector<Event, Replay>>,
}

/// An answer, and whether it may lack something that was acknowledged.
#[derive(Debug)]
pub struct Read<T> {
    pub value: T,
    pub freshness: Freshness,
}

impl Reads {
    pub fn new(pool: Pool, projector: &Projector<Event, Replay>) -> Self {
        Self {
            card_finder: customer_card::CardFinder::start(pool.clone()),
            pool,
            profiles: projector.only(&[business_profile::NAME]),
            cards: projector.only(&[business_profile::NAME, customer_card::NAME]),
            insights: projector.only(&[customer_card::NAME, insights::NAME]),
            tallies: projector.only(&[business_profile::NAME, survey_tally::NAME]),
        }
    }
}

impl<T> Read<T> {
    /// Runs `query` once `projector` has caught up with the business, or has had its time.
    pub(crate) async fn after(
        projector: &Arc<Projector<Event, Replay>>,
        business_id: Uuid,
        query: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<Self> {
        let freshness = projector.catch_up(business_id).await?;
        Ok(Self { value: query.await?, freshness })
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Read<U> {
        Read { value: convert(self.value), freshness: self.freshness }
    }
}
