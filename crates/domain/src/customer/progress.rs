//! A card's place among the milestones: its balance, plus the stamps that it has redeemed since it
//! last started afresh.

use serde::{Deserialize, Serialize};

use super::CustomerEvent;
use crate::business::Business;

/// So that a card's state does not grow with its history.
const GRANTS_REMEMBERED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The business's `rounds_since` that the rest is for. With another, the card starts afresh,
    /// which is how a change of rules reaches every card without an event for each.
    rounds_since: i64,
    redeemed: i64,
    /// The point and the id of each standing gift.
    granted: Vec<(i64, i64)>,
    /// No point up to this one is granted again.
    forgotten_up_to: Option<i64>,
}

impl Progress {
    pub fn point(&self, business: &Business, balance: i64) -> i64 {
        if self.rounds_since == business.rounds_since { balance + self.redeemed } else { balance }
    }

    pub fn has_gift_for(&self, business: &Business, point: i64) -> bool {
        self.rounds_since == business.rounds_since
            && (self.forgotten_up_to >= Some(point)
                || self.granted.iter().any(|&(granted, _)| granted == point))
    }

    pub(super) fn evolve(&mut self, event: &CustomerEvent, business: &Business) {
        use CustomerEvent::*;

        if business.program.milestones.is_empty() {
            *self = Self::default();
            return;
        }
        let afresh = || Self { rounds_since: business.rounds_since, ..Self::default() };
        if self.rounds_since != business.rounds_since {
            *self = afresh();
        }
        match *event {
            RewardRedeemed { cost, .. } => self.redeemed += i64::from(cost),
            RedemptionReversed { cost, .. } if cost == business.card.stamps_per_reward.get() => {
                self.redeemed -= i64::from(cost)
            }
            RedemptionReversed { .. }
            | OpeningBalanceGiven { .. }
            | CardMergedIn { .. }
            | StampsLapsed { .. }
            | LapseReversed { .. } => *self = afresh(),
            GiftGranted { ref gift, progress: Some(point), .. } => self.remember(point, gift.id),
            GiftWithdrawn { ref gift } => self.granted.retain(|&(_, id)| id != gift.id),
            _ => {}
        }
    }

    fn remember(&mut self, point: i64, gift_id: i64) {
        self.granted.push((point, gift_id));
        self.granted.sort_unstable();
        if self.granted.len() > GRANTS_REMEMBERED {
            self.forgotten_up_to = Some(self.granted.remove(0).0);
        }
    }
}
