use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize, Serializer};
use uuid::Uuid;

use crate::{
    CustomerRef,
    survey::{Choice, SurveyId},
    values::Text,
};

/// Like a line of a bank statement, an event that moves stamps records the `balance` that it left.
#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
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
        /// The member who gave it, when an owner applied it for them. Since version 2.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        given_by: Option<Uuid>,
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
        survey_id: SurveyId,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StampSource {
    Visit,
    Vote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// How many places of the plan it takes, or frees when negative.
    pub fn places_taken(&self) -> i32 {
        match self {
            Self::CustomerEnrolled {} => 1,
            Self::CustomerDeleted { .. } | Self::CardMergedAway { .. } => -1,
            _ => 0,
        }
    }

    pub fn recorded_balance(&self) -> Option<i64> {
        match *self {
            Self::StampsAdded { balance, .. }
            | Self::OpeningBalanceGiven { balance, .. }
            | Self::RewardRedeemed { balance, .. }
            | Self::StampsReversed { balance, .. }
            | Self::RedemptionReversed { balance, .. }
            | Self::CardMergedIn { balance, .. } => Some(balance),
            _ => None,
        }
    }

    pub fn is_reversible(&self) -> bool {
        matches!(
            self,
            Self::StampsAdded { .. }
                | Self::OpeningBalanceGiven { .. }
                | Self::RewardRedeemed { .. }
        )
    }

    /// The position of the event that this one undoes.
    pub fn reverses(&self) -> Option<i64> {
        match *self {
            Self::StampsReversed { position, .. } | Self::RedemptionReversed { position, .. } => {
                Some(position)
            }
            _ => None,
        }
    }
}

fn with_three_decimals<S: Serializer>(
    time: &Option<DateTime<Utc>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    time.map(|time| time.to_rfc3339_opts(SecondsFormat::Millis, true)).serialize(serializer)
}
