//! The business itself: its card, plan, time zone, branches and people.

mod billing;
mod brand;
mod card;
mod event;
mod ownership;

mod utc_offsets;

use std::collections::BTreeMap;

pub use billing::BillingState;
pub use brand::Brand;
pub use card::Card;
use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
pub use event::BusinessEvent;
use lealtad_ids::BranchId;
pub use ownership::{Ownership, Transfer};
use serde::{Deserialize, Serialize};

pub use utc_offsets::{UtcOffset, utc_offsets};

use crate::{
    Moment,
    program::{Expiry, Program},
    values::{Plan, Slug},
};

pub const DEFAULT_TIME_ZONE: Tz = Tz::America__Mexico_City;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Business {
    pub registered: Option<Moment>,
    pub slug: Slug,
    pub plan: Plan,
    pub customer_limit: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paid_until: Option<NaiveDate>,
    /// Kept by the [`Ledger`](crate::Ledger), because it follows the customers' streams.
    pub customer_count: u32,
    pub time_zone: Tz,
    pub card: Card,
    #[serde(default)]
    pub brand: Brand,
    #[serde(default, skip_serializing_if = "Program::is_plain")]
    pub program: Program,
    /// The position of the last change to the goal or to the milestones' counts.
    pub rounds_since: i64,
    /// When expiry was last turned on or shortened.
    pub expiry_tightened_at: Option<DateTime<Utc>>,
    /// Whether each is open.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub branches: BTreeMap<BranchId, bool>,
    #[serde(default, skip_serializing_if = "Ownership::is_settled")]
    pub ownership: Ownership,
}

impl Business {
    pub fn is_full(&self) -> bool {
        self.customer_limit.is_some_and(|limit| self.customer_count >= limit)
    }

    pub fn expiry(&self) -> Option<Expiry> {
        Expiry::new(self.program.expiry_months, self.expiry_tightened_at, self.time_zone)
    }

    /// The date on the shop's calendar at that instant.
    pub fn local_date(&self, at: DateTime<Utc>) -> NaiveDate {
        at.with_timezone(&self.time_zone).date_naive()
    }

    pub fn evolve(&mut self, event: &BusinessEvent, moment: Moment) {
        use BusinessEvent::*;
        self.ownership.evolve(event, moment.at);

        match event.clone() {
            BusinessRegistered { slug, plan, customer_limit, time_zone, card } => {
                *self = Self {
                    registered: Some(moment),
                    slug,
                    plan,
                    customer_limit,
                    customer_count: 0,
                    time_zone,
                    card,
                    ..Self::default()
                };
            }
            CardDesigned(card) => {
                if card.stamps_per_reward != self.card.stamps_per_reward {
                    self.rounds_since = moment.position;
                }
                self.card = card;
            }
            ProgramChanged(program) => {
                if program.moves_milestones(&self.program) {
                    self.rounds_since = moment.position;
                }
                if program.tightens_expiry(&self.program) {
                    self.expiry_tightened_at = Some(moment.at);
                }
                self.program = program;
            }
            BrandChanged(brand) => self.brand = brand,
            PlanChanged { plan, customer_limit } => {
                (self.plan, self.customer_limit) = (plan, customer_limit)
            }
            PaidUntilChanged { paid_until } => self.paid_until = paid_until,
            TimeZoneChanged { time_zone } => self.time_zone = time_zone,
            BranchOpened { branch_id } | BranchReopened { branch_id } => {
                self.branches.extend([(branch_id, true)])
            }
            BranchClosed { branch_id } => self.branches.extend([(branch_id, false)]),
            PrivacyDetailsChanged {}
            | BranchChanged { .. }
            | PromotionStarted(_)
            | PromotionEnded { .. }
            | WebhookAdded { .. }
            | WebhookChanged { .. }
            | WebhookRemoved { .. } => {}
            TransferOffered { .. }
            | TransferCancelled {}
            | OwnershipTransferred { .. }
            | BusinessClosed {}
            | BusinessReopened {} => {}
            // Who may act is kept with the accounts. The log is the record of it.
            MemberJoined { .. }
            | MemberRemoved { .. }
            | PartnerJoined { .. }
            | StaffAdded { .. }
            | MemberRoleChanged { .. }
            | MemberRenamed { .. }
            | PinChanged { .. }
            | TillAdded { .. }
            | TillChanged { .. }
            | TillCodeIssued { .. }
            | TillPaired { .. }
            | TillRevoked { .. }
            | ApiKeyCreated { .. }
            | ApiKeyRevoked { .. } => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::*;

    #[test]
    fn an_evening_in_mexico_is_still_today() {
        let evening = "2026-03-02T01:00:00Z".parse().unwrap();
        assert_eq!(
            ledger_of([registered()]).business.local_date(evening).to_string(),
            "2026-03-01"
        );
    }
}
