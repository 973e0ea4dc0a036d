use std::sync::Arc;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, CustomerRef,
    selection::{Member, Selection},
};
use lealtad_eventlog::{EventLog, Freshness};
use lealtad_projections::{Read, Reads, customer_card};
use lealtad_service::{
    Error, Projector, Result,
    program::{IdleCards, IdlePage},
    promotions::Audiences,
};

/// The projector of every read model.
pub fn projector(log: &EventLog) -> Arc<Projector> {
    Projector::new(log.clone(), lealtad_projections::all(), lealtad_service::decode)
}

/// Finds cards for the service, which does not know the read tables.
pub struct ReadTables(pub Reads);

#[async_trait]
impl IdleCards for ReadTables {
    async fn page(
        &self,
        business_id: BusinessId,
        before: DateTime<Utc>,
        previous: Option<&IdlePage>,
        limit: i64,
    ) -> Result<Option<IdlePage>> {
        let after = previous.map(|page| (page.cursor.0, page.cursor.1.into()));
        let cards = fresh(customer_card::idle(&self.0, business_id, before, after, limit).await?)?;
        let customers = cards.iter().map(|card| card.customer_id).collect();
        Ok(cards
            .last()
            .map(|last| IdlePage { customers, cursor: (last.month, last.customer_ref.0) }))
    }
}

#[async_trait]
impl Audiences for ReadTables {
    async fn members(&self, business_id: BusinessId, selection: &Selection) -> Result<Vec<Member>> {
        fresh(customer_card::selected(&self.0, business_id, selection).await?)
    }

    async fn among(&self, business_id: BusinessId, cards: &[CustomerRef]) -> Result<Vec<Member>> {
        fresh(customer_card::members_among(&self.0, business_id, cards).await?)
    }
}

/// For a job or a file, which cannot say that it is stale.
pub fn fresh<T>(read: Read<T>) -> Result<T> {
    match read.freshness {
        Freshness::Fresh => Ok(read.value),
        Freshness::Stale => Err(behind()),
    }
}

pub fn behind() -> Error {
    Error::Unavailable("the read tables are behind".to_owned())
}
