//! The events of one customer's card, and the state that they add up to. Who the customer is stays
//! out of both.

mod entries;
mod event;
mod gifts;
mod holds;
mod progress;

use chrono::{DateTime, NaiveDate, Utc};
pub use event::{ContactField, CustomerEvent, Movement, StampSource};
pub use gifts::{Gift, GiftKind, Gifts};
pub use holds::{CashierLimit, HeldAt, HeldVisit, Hold};
pub use progress::Progress;
use serde::{Deserialize, Serialize};

use crate::{
    Moment, business::Business, program::Expiry, promotion::LastPromotion, survey::SurveyId,
};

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
    pub has_visited: bool,
    /// Of its latest activity, from which expiry counts.
    #[serde(with = "chrono::serde::ts_milliseconds_option")]
    pub active_at: Option<DateTime<Utc>>,
    // A shop with no programme stores none of the rest.
    /// In the system that it was imported from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enrolled_on: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gifts: Gifts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: Progress,
    /// Those that stand, oldest first, with those of merged cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lapses: Vec<Lapse>,
    /// Those that wait, with those of merged cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Vec<Hold>,
    /// Whether a no was ever recorded, after which no file can say yes for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_declined_promotions: bool,
    /// To this card or to one merged into it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_promotion: Option<LastPromotion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lapse {
    pub position: i64,
    pub quantity: i64,
    pub last_day: NaiveDate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unknown,
    Active,
    Merged,
    Deleted,
}

impl Customer {
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// When they last did something, from which an absence counts.
    pub fn seen_at(&self) -> DateTime<Utc> {
        self.active_at.unwrap_or_default().max(self.enrolled.at)
    }

    /// Whether their last word was a no, as opposed to their never having been asked.
    pub fn refuses_promotions(&self) -> bool {
        self.has_declined_promotions && !self.accepts_promotions
    }

    pub fn has_opening_balance(&self) -> bool {
        !self.opening_balances.is_empty()
    }

    pub fn waiting_hold(&self, position: i64) -> Option<Hold> {
        self.holds.iter().copied().find(|hold| hold.held.position == position)
    }

    /// The event that would take its stamps, if their last day has passed.
    pub fn lapse_due(&self, expiry: Option<Expiry>, now: DateTime<Utc>) -> Option<CustomerEvent> {
        let (expiry, quantity) = (expiry?, self.stamps);
        let last_day = expiry.last_day(self.active_at?);
        (quantity > 0 && expiry.has_passed(last_day, now)).then_some(CustomerEvent::StampsLapsed {
            quantity,
            balance: 0,
            last_day,
        })
    }

    /// What comes with a merged card beside that which the merge's event records.
    pub(crate) fn inherit(&mut self, merged: Self) {
        self.opening_balances.extend(merged.opening_balances);
        self.has_visited |= merged.has_visited;
        self.gifts.welcomes.extend(merged.gifts.welcomes);
        self.gifts.last_birthday_gift_at =
            self.gifts.last_birthday_gift_at.max(merged.gifts.last_birthday_gift_at);
        self.has_declined_promotions |= merged.has_declined_promotions;
        let promotions = self.last_promotion.into_iter().chain(merged.last_promotion);
        self.last_promotion = promotions.max_by_key(|last| last.position);
        self.holds.extend(merged.holds);
        self.lapses.extend(merged.lapses);
        self.lapses.sort_by_key(|lapse| lapse.position);
    }

    pub fn evolve(&mut self, event: &CustomerEvent, moment: Moment, business: &Business) {
        use CustomerEvent::*;

        let moved = event.movement();
        self.stamps += moved.stamps;
        self.stamps_given += moved.stamps_given;
        self.rewards_redeemed += moved.rewards_redeemed;
        self.active_at = self.active_at.max(event.activity_at(moment.at));
        self.progress.evolve(event, business);
        if let Some(settled) = event.settles() {
            self.holds.retain(|hold| hold.held.position != settled);
        }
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
            CardMergedIn { last_voted, opening_balance_at, ref gifts, .. } => {
                gifts.iter().for_each(|gift| self.gifts.put_back(gift));
                self.last_voted = self.last_voted.max(last_voted);
                self.opening_balance_at = self.opening_balance_at.or(opening_balance_at);
            }
            PromotionsAccepted { .. } => self.accepts_promotions = true,
            PromotionsDeclined {} => {
                (self.accepts_promotions, self.has_declined_promotions) = (false, true)
            }
            PromotionSent { promotion_id: id, .. } => {
                let sent_on = business.local_date(moment.at);
                self.last_promotion = Some(LastPromotion { id, sent_on, position: moment.position })
            }
            CardMergedAway { .. } => self.status = Status::Merged,
            CustomerDeleted { .. } => self.status = Status::Deleted,
            StampsAdded { source, .. } => self.has_visited |= source == StampSource::Visit,
            GiftGranted { ref gift, .. } => self.gifts.grant(gift, moment.at),
            StampsHeld(visit) => self
                .holds
                .push(Hold { held: HeldAt { position: moment.position, at: moment.at }, visit }),
            GiftRedeemed { ref gift, .. } => self.gifts.take(gift.id),
            GiftRedemptionReversed { ref gift, .. } => self.gifts.put_back(gift),
            GiftWithdrawn { ref gift } => self.gifts.withdraw(gift.id),
            StampsLapsed { quantity, last_day, .. } => {
                self.lapses.push(Lapse { position: moment.position, quantity, last_day })
            }
            LapseReversed { position, .. } => {
                self.lapses.retain(|lapse| lapse.position != position)
            }
            BirthdayChanged {} => self.gifts.birthday_set_at = Some(moment.at),
            PastImported { enrolled_on, .. } => self.enrolled_on = enrolled_on,
            HeldStampsDeclined { .. }
            | HeldStampsCancelled { .. }
            | CardKeyReplaced {}
            | CustomerDetailsChanged { .. }
            | RewardRedeemed { .. }
            | SaleRefunded { .. }
            | RedemptionReversed { .. } => {}
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
