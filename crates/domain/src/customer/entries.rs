//! What only some of a card's events have.

use chrono::{DateTime, Utc};
use lealtad_ids::BranchId;

use super::{CustomerEvent, StampSource};
use crate::program::visit_time;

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
            | Self::SaleRefunded { balance, .. }
            | Self::RedemptionReversed { balance, .. }
            | Self::CardMergedIn { balance, .. }
            | Self::StampsLapsed { balance, .. }
            | Self::LapseReversed { balance, .. } => Some(balance),
            _ => None,
        }
    }

    /// The time from which expiry counts again, if this event is activity.
    pub fn activity_at(&self, recorded_at: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let added = self.movement().stamps;
        match *self {
            Self::StampsAdded { source: StampSource::Visit, given_at, .. } => {
                Some(visit_time(given_at, recorded_at))
            }
            Self::RewardRedeemed { .. }
            | Self::GiftRedeemed { .. }
            | Self::OpeningBalanceGiven { .. }
            | Self::CardMergedIn { .. }
            | Self::LapseReversed { .. } => Some(recorded_at),
            // Stamps that come to an empty card would otherwise lapse at once.
            _ => (added > 0 && self.recorded_balance() == Some(added)).then_some(recorded_at),
        }
    }

    /// Whether it shows that the business is in use, as a lapse or a birthday gift does not.
    pub fn is_trade(&self) -> bool {
        matches!(
            self,
            Self::CustomerEnrolled {}
                | Self::StampsAdded { .. }
                | Self::RewardRedeemed { .. }
                | Self::GiftRedeemed { .. }
        )
    }

    pub fn branch_id(&self) -> Option<BranchId> {
        match *self {
            Self::StampsAdded { branch_id, .. }
            | Self::RewardRedeemed { branch_id, .. }
            | Self::GiftRedeemed { branch_id, .. } => branch_id,
            Self::StampsHeld(visit) => visit.branch_id,
            _ => None,
        }
    }

    /// The position of the held visit that this one approves, declines or cancels.
    pub fn settles(&self) -> Option<i64> {
        match *self {
            Self::StampsAdded { held, .. } => held.map(|held| held.position),
            Self::HeldStampsDeclined { position, .. }
            | Self::HeldStampsCancelled { position, .. } => Some(position),
            _ => None,
        }
    }

    pub fn is_reversible(&self) -> bool {
        matches!(
            self,
            Self::StampsAdded { .. }
                | Self::OpeningBalanceGiven { .. }
                | Self::RewardRedeemed { .. }
                | Self::GiftRedeemed { .. }
                | Self::StampsLapsed { .. }
        )
    }

    /// The position of the event that this one undoes.
    pub fn reverses(&self) -> Option<i64> {
        match *self {
            Self::StampsReversed { position, .. }
            | Self::SaleRefunded { position, .. }
            | Self::RedemptionReversed { position, .. }
            | Self::GiftRedemptionReversed { position, .. }
            | Self::LapseReversed { position, .. } => Some(position),
            _ => None,
        }
    }
}
