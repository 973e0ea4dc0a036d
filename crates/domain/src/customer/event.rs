use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize, Serializer};

use crate::{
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

impl CustomerEvent {
    /// How many stamps this put on the card, or took off it.
    pub fn stamps_moved(&self) -> i64 {
        match *self {
            Self::StampsAdded { quantity, .. } => i64::from(quantity),
            Self::RewardRedeemed { cost, .. } => -i64::from(cost),
            _ => 0,
        }
    }

    pub fn recorded_balance(&self) -> Option<i64> {
        match *self {
            Self::StampsAdded { balance, .. } | Self::RewardRedeemed { balance, .. } => {
                Some(balance)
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
