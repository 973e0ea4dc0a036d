use std::sync::Arc;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::BusinessId;
use lealtad_eventlog::{EventLog, Freshness};
use lealtad_projections::{Reads, customer_card};
use lealtad_service::{
    Error, Projector, Result,
    program::{IdleCards, IdlePage},
};

/// The projector of every read model.
pub fn projector(log: &EventLog) -> Arc<Projector> {
    Projector::new(log.clone(), lealtad_projections::all(), lealtad_service::decode)
}

/// Gives the daily work its candidates from the read tables, which the service does not know.
pub struct IdleCardsInReadTables(pub Reads);

#[async_trait]
impl IdleCards for IdleCardsInReadTables {
    async fn page(
        &self,
        business_id: BusinessId,
        before: DateTime<Utc>,
        previous: Option<&IdlePage>,
        limit: i64,
    ) -> Result<Option<IdlePage>> {
        let after = previous.map(|page| (page.cursor.0, page.cursor.1.into()));
        let read = customer_card::idle(&self.0, business_id, before, after, limit).await?;
        if read.freshness == Freshness::Stale {
            return Err(Error::Unavailable("the read tables are behind".to_owned()));
        }
        let customers = read.value.iter().map(|card| card.customer_id).collect();
        Ok(read
            .value
            .last()
            .map(|last| IdlePage { customers, cursor: (last.month, last.customer_ref.0) }))
    }
}
