//! The everyday writes of a business, which go through the group commit.

mod batch;
mod corrections;
mod editions;
mod ledgers;
mod refolds;
mod roster;
mod settings;

use std::sync::Arc;

pub(crate) use batch::Handler;
pub use editions::{Edition, Expected};
use lealtad_domain::{
    Stream,
    business::{Business, BusinessCommand},
    customer::{Customer, CustomerCommand},
    survey::{ConfigureSurvey, Survey},
    values::{Invalid, Text},
};
use lealtad_eventlog::{Actor, IdempotencyKey};
pub(crate) use ledgers::{Ledgers, run_alone};
pub(crate) use refolds::Refolds;
use serde::Serialize;
pub use settings::{PrivacyDetails, SettingChanges};
use uuid::Uuid;

use crate::{
    Caller, Contact, DetailChanges, Details, Error, Result, Service,
    accounts::may_stamp_for_another,
};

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
    /// Its key had been used, so nothing was written.
    pub is_repeat: bool,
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
    expected: Expected,
}

impl Service {
    /// Returns after a durable commit.
    pub async fn execute(
        &self,
        business_id: Uuid,
        caller: Caller,
        intent: Intent,
    ) -> Result<Applied> {
        self.execute_if(business_id, caller, intent, Expected::default()).await
    }

    /// The same, but refused if what it edits is no longer as expected. A repeat is not refused,
    /// since the change that it would clash with is its own.
    pub async fn execute_if(
        &self,
        business_id: Uuid,
        caller: Caller,
        intent: Intent,
        expected: Expected,
    ) -> Result<Applied> {
        if business_id == lealtad_eventlog::PLATFORM_LOG {
            return Err(Error::BusinessNotFound);
        }
        let key = match intent {
            // Under the giver's key, so that a stamp which did arrive is not given again.
            Intent::Card(_, CustomerCommand::AddStamps { given_by: Some(giver), .. }) => {
                self.require_stand_in(business_id, &caller.actor, giver).await?;
                let actor = Actor { id: Some(giver), ..caller.actor.clone() };
                Caller { actor, ..caller.clone() }.key_for(&intent)
            }
            _ => caller.key_for(&intent),
        };
        let request = Arc::new(Request { key, actor: caller.actor, intent, expected });
        if let Some(outcome) = self.writers.submit(business_id, request.clone()).await? {
            return outcome;
        }
        self.refolds.run(&self.log, business_id).await?;
        let outdated_again =
            || Err(Error::Unavailable("another version wrote the snapshots".to_owned()));
        self.writers.submit(business_id, request).await?.unwrap_or_else(outdated_again)
    }

    /// For work that takes the lock again and again, and so must not fold the log each time.
    pub(crate) async fn refresh_snapshots(&self, business_id: Uuid) -> Result<()> {
        let mut append = self.lock_business(business_id).await?;
        let wanted = vec![(business_id, Stream::Business)];
        let slow = Ledgers::default().load_quickly(&mut append, wanted).await?;
        drop(append);
        if slow.is_empty() { Ok(()) } else { self.refolds.run(&self.log, business_id).await }
    }

    async fn require_stand_in(&self, business_id: Uuid, actor: &Actor, giver: Uuid) -> Result<()> {
        if !may_stamp_for_another(actor) {
            return Err(Error::Forbidden);
        }
        let stranger = Invalid::Format("Esa cuenta nunca fue parte de este negocio.");
        let name = self.member_names(business_id).await?.at(giver, i64::MAX);
        name.map(drop).ok_or(Error::Field("onBehalfOf", stranger))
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
