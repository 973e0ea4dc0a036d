//! The everyday writes of a business, which go through the group commit.

mod batch;
mod corrections;
mod ledgers;
mod roster;
mod settings;

pub(crate) use batch::Handler;
use lealtad_domain::{
    business::{Business, BusinessCommand},
    customer::{Customer, CustomerCommand},
    survey::{ConfigureSurvey, Survey},
    values::Text,
};
use lealtad_eventlog::{Actor, IdempotencyKey};
pub(crate) use ledgers::{Ledgers, run_alone};
use serde::Serialize;
pub use settings::{PrivacyDetails, SettingChanges};
use uuid::Uuid;

use crate::{Caller, Contact, DetailChanges, Details, Error, Result, Service};

/// A write as its caller put it. Its JSON is what an idempotency key's digest covers, so a change
/// of shape here would turn a retry across an upgrade into a different request.
#[derive(Serialize)]
pub enum Intent {
    Business(BusinessCommand),
    Settings(SettingChanges),
    Survey(ConfigureSurvey),
    Enroll(Details),
    /// The rest name the customer by the id that the API gives out.
    Edit(Uuid, DetailChanges),
    Card(Uuid, CustomerCommand),
    Reverse {
        customer_id: Uuid,
        position: i64,
        reason: Text,
    },
    Merge {
        customer_id: Uuid,
        source_id: Uuid,
    },
}

/// Where a write left the log, and what it touched as that is now.
pub struct Applied {
    pub position: i64,
    pub business: Business,
    /// Loaded only for the writes whose answer shows it: the survey's own, and a visitor's.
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
            Self::Reverse { customer_id, .. } | Self::Merge { customer_id, .. } => {
                Some(customer_id)
            }
            Self::Business(_) | Self::Settings(_) | Self::Survey(_) | Self::Enroll(_) => None,
        }
    }

    fn customer_ids(&self) -> impl Iterator<Item = Uuid> {
        let source = if let Self::Merge { source_id, .. } = *self { Some(source_id) } else { None };
        self.customer_id().into_iter().chain(source)
    }

    fn reads_survey(&self) -> bool {
        matches!(
            self,
            Self::Survey(_)
                | Self::Enroll(_)
                | Self::Card(
                    _,
                    CustomerCommand::CastVote { .. } | CustomerCommand::ChoosePromotions(_)
                )
        )
    }

    fn holds_personal_data(&self) -> bool {
        matches!(self, Self::Enroll(_) | Self::Edit(..) | Self::Reverse { .. })
    }
}
