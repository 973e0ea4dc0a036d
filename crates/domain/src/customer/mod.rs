//! The events of one customer's card, and the state that they add up to. Who the customer is stays
//! out of both.

mod entries;

use chrono::{DateTime, SecondsFormat, Utc};
use lealtad_ids::{AccountId, CustomerRef};
use serde::{Deserialize, Serialize, Serializer};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use crate::{
    Moment,
    survey::{Choice, SurveyId},
    values::Text,
    versions::{Revision, Versioned},
};

/// Like a line of a bank statement, an event that moves stamps records the `balance` that it left.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames, ToSchema,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum CustomerEvent {
    CustomerEnrolled {},
    /// Names the fields that changed, never their values.
    CustomerDetailsChanged {
        fields: Vec<ContactField>,
    },
    StampsAdded {
        quantity: u32,
        balance: i64,
        source: StampSource,
        /// The device's time, for a stamp that was sent later than it was given.
        #[serde(
            default,
            skip_serializing_if = "Option::is_none",
            serialize_with = "with_three_decimals"
        )]
        given_at: Option<DateTime<Utc>>,
        /// The member who gave it, when an owner applied it for them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        given_by: Option<AccountId>,
    },
    /// Stamps brought from a paper card or another system. They are no visit.
    OpeningBalanceGiven {
        quantity: u32,
        balance: i64,
    },
    RewardRedeemed {
        cost: u32,
        balance: i64,
        reward: Text,
    },
    VoteCast {
        #[schema(value_type = String)]
        survey_id: SurveyId,
        #[schema(value_type = i32, minimum = 1, maximum = 2)]
        option: Choice,
    },
    /// Undoes the event at `position`, by the amount that it recorded.
    StampsReversed {
        position: i64,
        quantity: u32,
        balance: i64,
    },
    RedemptionReversed {
        position: i64,
        cost: u32,
        balance: i64,
    },
    /// The two halves of a merge. What they move was given before, so it is no new stamps.
    CardMergedAway {
        into: CustomerRef,
        stamps: i64,
        stamps_given: i64,
        rewards_redeemed: i64,
    },
    CardMergedIn {
        from: CustomerRef,
        stamps: i64,
        stamps_given: i64,
        rewards_redeemed: i64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(value_type = Option<String>)]
        last_voted: Option<SurveyId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening_balance_at: Option<i64>,
        balance: i64,
    },
    PromotionsAccepted {},
    PromotionsDeclined {},
    /// Records the amounts that leave the business's totals.
    CustomerDeleted {
        stamps: i64,
        stamps_given: i64,
        rewards_redeemed: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StampSource {
    Visit,
    Vote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ContactField {
    Name,
    Phone,
    Email,
}

/// What an event adds to a card's three counts. Every total in the product is a sum of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    pub stamps: i64,
    pub stamps_given: i64,
    pub rewards_redeemed: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Customer {
    pub status: Status,
    pub enrolled: Moment,
    pub stamps: i64,
    pub stamps_given: i64,
    pub rewards_redeemed: i64,
    /// Rounds never reopen, so the latest vote is all that a decision needs.
    pub last_voted: Option<SurveyId>,
    /// The position of the one opening balance that a merge records, while it stands.
    pub opening_balance_at: Option<i64>,
    /// The positions of all that stand, those of merged cards included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening_balances: Vec<i64>,
    pub accepts_promotions: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unknown,
    Active,
    Merged,
    Deleted,
}

impl Versioned for CustomerEvent {
    const REVISIONS: &[Revision<Self>] = &[Revision {
        event_type: "StampsAdded",
        version: 2,
        upcast: None,
        is_needed_by: |event| matches!(event, Self::StampsAdded { given_by: Some(_), .. }),
    }];
}

impl CustomerEvent {
    pub fn movement(&self) -> Movement {
        use CustomerEvent::*;

        let (stamps, stamps_given, rewards_redeemed) = match *self {
            StampsAdded { quantity, .. } | OpeningBalanceGiven { quantity, .. } => {
                (quantity.into(), quantity.into(), 0)
            }
            StampsReversed { quantity, .. } => (-i64::from(quantity), -i64::from(quantity), 0),
            RewardRedeemed { cost, .. } => (-i64::from(cost), 0, 1),
            RedemptionReversed { cost, .. } => (cost.into(), 0, -1),
            CardMergedIn { stamps, stamps_given, rewards_redeemed, .. } => {
                (stamps, stamps_given, rewards_redeemed)
            }
            CardMergedAway { stamps, stamps_given, rewards_redeemed, .. }
            | CustomerDeleted { stamps, stamps_given, rewards_redeemed } => {
                (-stamps, -stamps_given, -rewards_redeemed)
            }
            CustomerEnrolled {}
            | CustomerDetailsChanged { .. }
            | VoteCast { .. }
            | PromotionsAccepted {}
            | PromotionsDeclined {} => (0, 0, 0),
        };
        Movement { stamps, stamps_given, rewards_redeemed }
    }
}

impl Customer {
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    pub fn has_opening_balance(&self) -> bool {
        !self.opening_balances.is_empty()
    }

    pub fn evolve(&mut self, event: &CustomerEvent, moment: Moment) {
        use CustomerEvent::*;

        let moved = event.movement();
        self.stamps += moved.stamps;
        self.stamps_given += moved.stamps_given;
        self.rewards_redeemed += moved.rewards_redeemed;
        match *event {
            CustomerEnrolled {} => (self.status, self.enrolled) = (Status::Active, moment),
            OpeningBalanceGiven { .. } => {
                self.opening_balance_at = Some(moment.position);
                self.opening_balances.push(moment.position);
            }
            StampsReversed { position, .. } => {
                self.opening_balance_at.take_if(|given_at| *given_at == position);
                self.opening_balances.retain(|&given_at| given_at != position);
            }
            VoteCast { survey_id, .. } => self.last_voted = Some(survey_id),
            CardMergedIn { last_voted, opening_balance_at, .. } => {
                self.last_voted = self.last_voted.max(last_voted);
                self.opening_balance_at = self.opening_balance_at.or(opening_balance_at);
            }
            PromotionsAccepted {} => self.accepts_promotions = true,
            PromotionsDeclined {} => self.accepts_promotions = false,
            CardMergedAway { .. } => self.status = Status::Merged,
            CustomerDeleted { .. } => self.status = Status::Deleted,
            CustomerDetailsChanged { .. }
            | StampsAdded { .. }
            | RewardRedeemed { .. }
            | RedemptionReversed { .. } => {}
        }
    }
}

fn with_three_decimals<S: Serializer>(
    time: &Option<DateTime<Utc>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    time.map(|time| time.to_rfc3339_opts(SecondsFormat::Millis, true)).serialize(serializer)
}
