//! The everyday writes of a business, which go through the group commit.

mod batch;
mod ledgers;

pub(crate) use batch::Handler;
use lealtad_domain::{
    business::{Business, BusinessCommand},
    customer::{Customer, CustomerCommand},
    survey::{ConfigureSurvey, Survey},
};
use lealtad_eventlog::{Actor, IdempotencyKey};
pub(crate) use ledgers::{Ledgers, run_alone};
use serde::Serialize;
use uuid::Uuid;

use crate::{Caller, Contact, DetailChanges, Details, Error, Result, Service};

/// A write as its caller put it. Its JSON is what an idempotency key's digest covers, so a change
/// of shape here would turn a retry across an upgrade into a different request.
#[derive(Serialize)]
pub enum Intent {
    Business(BusinessCommand),
    Survey(ConfigureSurvey),
    Enroll(Details),
    /// These two name the customer by the id that the API gives out.
    Edit(Uuid, DetailChanges),
    Card(Uuid, CustomerCommand),
}

/// Where a write left the log, and what it touched as that is now.
pub struct Applied {
    pub position: i64,
    pub business: Business,
    /// Loaded only for the writes whose answer shows it: the survey's own, enrolments and votes.
    pub survey: Survey,
    customer: Option<(Contact, Customer)>,
}

pub(crate) struct Request {
    actor: Actor,
    key: Option<IdempotencyKey>,
    intent: Intent,
}

impl Service {
    /// Returns after a durable commit.
    pub async fn execute(
        &self,
        business_id: Uuid,
        caller: Caller,
        intent: Intent,
    ) -> Result<Applied> {
        if business_id == lealtad_eventlog::PLATFORM_LOG {
            return Err(Error::BusinessNotFound);
        }
        let request = Request { key: caller.key_for(&intent), actor: caller.actor, intent };
        self.writers.submit(business_id, request).await?
    }
}

impl Applied {
    pub fn take_customer(&mut self) -> Result<(Contact, Customer)> {
        self.customer.take().ok_or(lealtad_domain::Refusal::CustomerNotFound.into())
    }
}

impl Intent {
    fn customer_id(&self) -> Option<Uuid> {
        match *self {
            Self::Edit(id, _) | Self::Card(id, _) => Some(id),
            _ => None,
        }
    }

    fn reads_survey(&self) -> bool {
        matches!(
            self,
            Self::Survey(_) | Self::Enroll(_) | Self::Card(_, CustomerCommand::CastVote { .. })
        )
    }

    fn holds_personal_data(&self) -> bool {
        matches!(self, Self::Enroll(_) | Self::Edit(..))
    }
}
