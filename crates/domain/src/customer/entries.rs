//! What only some of a card's events have.

use super::CustomerEvent;

impl CustomerEvent {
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
