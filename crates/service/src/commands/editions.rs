//! Keeps an old form from overwriting a newer change. An edition is a digest of what can be edited
//! of a thing, so balances and counts move without making a new one.

use lealtad_domain::{business::Business, survey::Survey};
use serde::Serialize;
use sha2::{Digest, Sha256};
use sqlx::PgExecutor;
use uuid::Uuid;

use super::{
    Intent, PrivacyDetails,
    batch::{Batch, Stop},
    settings,
};
use crate::{Error, Result, Service};

#[derive(Clone, PartialEq)]
pub struct Edition(pub String);

/// The editions on which a write was made, any one of which will do. `None` takes whichever there is.
#[derive(Default)]
pub struct Expected {
    pub target: Option<Vec<Edition>>,
    /// Of the card that a merge does away with.
    pub source: Option<Vec<Edition>>,
}

impl Edition {
    pub fn of_business(business: &Business, privacy: &PrivacyDetails) -> Self {
        Self::of(&(&business.card, business.time_zone, &privacy.address, &privacy.privacy_contact))
    }

    pub fn of_survey(survey: &Survey) -> Self {
        Self::of(survey)
    }

    /// The id and the count of merges make a merge a new edition, seen from either card.
    pub fn of_customer(
        id: Uuid,
        name: &str,
        phone: &str,
        email: Option<&str>,
        merges: i64,
    ) -> Self {
        Self::of(&(id, name, phone, email, merges))
    }

    fn of(editable: &impl Serialize) -> Self {
        let json = serde_json::to_vec(editable).expect("these are plain data");
        Self(hex::encode(&Sha256::digest(json)[..16]))
    }
}

impl Service {
    /// How many cards have been merged into the one that this id opens.
    pub async fn merges_into(&self, business_id: Uuid, customer_id: Uuid) -> Result<i64> {
        Ok(merges_into(self.pool(), business_id, customer_id).await?)
    }
}

impl Batch<'_> {
    pub async fn require_editions(
        &mut self,
        business_id: Uuid,
        intent: &Intent,
        expected: &Expected,
    ) -> Result<(), Stop> {
        if let Some(editions) = &expected.target {
            require(editions, &self.edition_of_target(business_id, intent).await?)?;
        }
        if let (Some(editions), Intent::Merge { source_id, .. }) = (&expected.source, intent) {
            require(editions, &self.edition_of_customer(business_id, *source_id).await?)?;
        }
        Ok(())
    }

    async fn edition_of_target(&mut self, id: Uuid, intent: &Intent) -> Result<Edition, Stop> {
        if let Some(customer_id) = intent.customer_id() {
            return self.edition_of_customer(id, customer_id).await;
        }
        if let Intent::Survey(_) = intent {
            return Ok(Edition::of_survey(&self.ledgers.of(id).survey));
        }
        let privacy = settings::find(self.append.connection(), id).await?;
        Ok(Edition::of_business(&self.ledgers.of(id).business, &privacy))
    }

    async fn edition_of_customer(&mut self, business_id: Uuid, id: Uuid) -> Result<Edition, Stop> {
        let contact = self.contact(business_id, id)?;
        let merges = merges_into(self.append.connection(), business_id, id).await?;
        let email = contact.email.as_deref();
        Ok(Edition::of_customer(contact.customer_id, &contact.name, &contact.phone, email, merges))
    }
}

fn require(expected: &[Edition], current: &Edition) -> Result<(), Stop> {
    if expected.contains(current) { Ok(()) } else { Err(Stop::Command(Error::ChangedMeanwhile)) }
}

async fn merges_into(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    customer_id: Uuid,
) -> sqlx::Result<i64> {
    sqlx::query_scalar(
        "select count(*) from merged_cards where business_id = $1 and survivor_id = coalesce(
             (select survivor_id from merged_cards where (business_id, customer_id) = ($1, $2)), $2)",
    )
    .bind(business_id)
    .bind(customer_id)
    .fetch_one(database)
    .await
}
