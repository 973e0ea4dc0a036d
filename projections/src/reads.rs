use std::sync::Arc;

use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, Event, Replay};
use lealtad_eventlog::{Freshness, Projector};
use lealtad_pool::Pool;

/// What a query needs in order to see every acknowledged command. The queries themselves are
/// functions in the module of their read model.
#[derive(Clone)]
pub struct Reads {
    pool: Pool,
    projector: Arc<Projector<Event, Replay>>,
}

/// An answer, and whether it may lack something that was acknowledged.
#[derive(Debug)]
pub struct Read<T> {
    pub value: T,
    pub freshness: Freshness,
}

impl Reads {
    pub fn new(pool: Pool, projector: Arc<Projector<Event, Replay>>) -> Self {
        Self { pool, projector }
    }

    /// Runs `query` once the named projections have caught up with the business, or have had their
    /// time. Naming only those that it reads keeps a slow one from delaying every query.
    pub async fn after<T>(
        &self,
        projections: &[&str],
        business_id: BusinessId,
        query: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<Read<T>> {
        let freshness = self.projector_of(projections).catch_up(business_id).await?;
        Ok(Read { value: query.await?, freshness })
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.projector.now()
    }

    pub(crate) fn pool(&self) -> &Pool {
        &self.pool
    }

    pub(crate) fn projector_of(&self, projections: &[&str]) -> Arc<Projector<Event, Replay>> {
        let projector = self.projector.only(projections);
        debug_assert_eq!(
            projector.projections().len(),
            projections.len(),
            "one of {projections:?} is not in `all()`"
        );
        projector
    }
}

impl<T> Read<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Read<U> {
        Read { value: convert(self.value), freshness: self.freshness }
    }
}
