//! Which cards a promotion is for.

use std::ops::RangeInclusive;

use chrono::{DateTime, Days, Utc};
use lealtad_ids::{BranchId, CustomerRef};

use crate::{
    business::Business,
    limits::STAMPS_SHORT_MAX,
    promotion::{Audience, PromotionTerms},
    start_of_day,
};

/// Whom an owner means to write to.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Group {
    pub audience: Audience,
    pub after_days: Option<u32>,
    pub branch_id: Option<BranchId>,
}

/// What a card must be like to be in a group at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub stamps: RangeInclusive<i64>,
    /// A card with no activity since then counts as empty, though its lapse may not be written yet.
    pub stamps_good_since: Option<DateTime<Utc>>,
    pub seen_before: Option<DateTime<Utc>>,
    pub branch_id: Option<BranchId>,
}

pub struct Member {
    pub card: CustomerRef,
    pub accepts_promotions: bool,
    /// Its latest activity or its enrolment, which tells one absence from the next.
    pub seen_at: DateTime<Utc>,
}

impl Group {
    pub fn of(&PromotionTerms { audience, after_days, branch_id, .. }: &PromotionTerms) -> Self {
        Self { audience, after_days, branch_id }
    }

    pub fn selection(self, business: &Business, now: DateTime<Utc>) -> Selection {
        let goal = i64::from(business.card.stamps_per_reward.get());
        let start_of = |day| start_of_day(day, business.time_zone);
        let tomorrow = business.local_date(now) + Days::new(1);
        Selection {
            stamps: match self.audience {
                Audience::CloseToReward => goal - STAMPS_SHORT_MAX..=goal - 1,
                Audience::RewardWaiting => goal..=i64::MAX,
                Audience::All | Audience::NotSeen | Audience::Absent => 0..=i64::MAX,
            },
            stamps_good_since: business.expiry().and_then(|expiry| expiry.stamps_good_since(now)),
            seen_before: (self.after_days)
                .and_then(|days| start_of(tomorrow - Days::new(days.into()))),
            branch_id: self.branch_id,
        }
    }
}
