use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::limits::{
    DEFAULT_STAMPS_PER_REWARD, OPENING_BALANCE_MAX, STAMPS_AT_ONCE_MAX, STAMPS_PER_REWARD,
};

/// How many stamps are given at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Quantity(u32);

/// The stamps that a customer had before Lealtad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OpeningBalance(u32);

/// How many stamps a reward costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct StampsPerReward(u32);

impl Quantity {
    /// Missing or below one means one.
    pub fn parse(asked: Option<i64>) -> Result<Self, Invalid> {
        match u32::try_from(asked.unwrap_or(1).max(1)) {
            Ok(quantity) if quantity <= STAMPS_AT_ONCE_MAX => Ok(Self(quantity)),
            _ => Err(Invalid::Quantity),
        }
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl OpeningBalance {
    pub fn parse(asked: i64) -> Result<Self, Invalid> {
        let stamps = u32::try_from(asked).ok().filter(|&stamps| stamps <= OPENING_BALANCE_MAX);
        stamps.map(Self).ok_or(Invalid::OpeningBalance)
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl StampsPerReward {
    /// How many rewards a card with this balance can redeem. This is the only statement of that rule.
    pub fn rewards_in(self, stamps: i64) -> i64 {
        stamps.checked_div(self.0.into()).unwrap_or(0)
    }

    pub fn parse(asked: i64) -> Result<Self, Invalid> {
        u32::try_from(asked)
            .ok()
            .filter(|goal| STAMPS_PER_REWARD.contains(goal))
            .map(Self)
            .ok_or(Invalid::StampsPerReward)
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl Default for StampsPerReward {
    fn default() -> Self {
        Self(DEFAULT_STAMPS_PER_REWARD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantity_is_raised_to_one_and_refused_above_100() {
        let quantity = |asked| Quantity::parse(asked).ok().map(Quantity::get);
        assert_eq!([None, Some(-4), Some(0), Some(1)].map(quantity), [Some(1); 4]);
        assert_eq!([Some(100), Some(101), Some(i64::MAX)].map(quantity), [Some(100), None, None]);
    }

    #[test]
    fn a_goal_is_3_to_30_stamps() {
        assert_eq!(
            [2, 3, 30, 31].map(|asked| StampsPerReward::parse(asked).is_ok()),
            [false, true, true, false]
        );
    }
}
