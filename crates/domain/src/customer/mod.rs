//! The events of one customer's card, and the state that they add up to. Who the customer is stays
//! out of both.

mod entries;
mod gifts;
mod progress;

use chrono::{DateTime, NaiveDate, SecondsFormat, Utc};
pub use gifts::{Gift, GiftKind, Gifts};
use lealtad_ids::{AccountId, CustomerRef};
pub use progress::Progress;
use serde::{Deserialize, Serialize, Serializer};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use crate::{
    Moment,
    business::Business,
    program::Expiry,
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
        /// Of a bonus. `quantity` has been multiplied by it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        multiplier: Option<u32>,
        /// What was paid, when that decided the quantity.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        amount_centavos: Option<u64>,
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
        /// Those of the other card that were not redeemed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        gifts: Vec<Gift>,
    },
    GiftGranted {
        gift: Gift,
        /// The position of the stamps that earned it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        entry: Option<i64>,
        /// The point of a milestone, counted over every round.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        progress: Option<i64>,
    },
    GiftRedeemed {
        gift: Gift,
    },
    GiftRedemptionReversed {
        position: i64,
        gift: Gift,
    },
    /// The stamps that earned it were undone, or a merge brought a second welcome.
    GiftWithdrawn {
        gift: Gift,
    },
    StampsLapsed {
        quantity: i64,
        balance: i64,
        last_day: NaiveDate,
    },
    LapseReversed {
        position: i64,
        quantity: i64,
        balance: i64,
    },
    /// It was set, changed or cleared. The date stays out of the log.
    BirthdayChanged {},
    /// What another system knew of a card, beside its stamps.
    PastImported {
        rewards_redeemed: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        enrolled_on: Option<NaiveDate>,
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

impl Versioned for CustomerEvent {
    const REVISIONS: &[Revision<Self>] = &[
        Revision {
            event_type: "StampsAdded",
            version: 2,
            upcast: None,
            is_needed_by: |event| matches!(event, Self::StampsAdded { given_by: Some(_), .. }),
        },
        Revision {
            event_type: "StampsAdded",
            version: 3,
            upcast: None,
            is_needed_by: |event| {
                matches!(
                    event,
                    Self::StampsAdded { multiplier: Some(_), .. }
                        | Self::StampsAdded { amount_centavos: Some(_), .. }
                )
            },
        },
        Revision {
            event_type: "CardMergedIn",
            version: 2,
            upcast: None,
            is_needed_by: |event| matches!(event, Self::CardMergedIn { gifts, .. } if !gifts.is_empty()),
        },
    ];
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
            StampsLapsed { quantity, .. } => (quantity.saturating_neg(), 0, 0),
            LapseReversed { quantity, .. } => (quantity, 0, 0),
            PastImported { rewards_redeemed, .. } => (0, 0, rewards_redeemed.into()),
            GiftGranted { .. }
            | GiftRedeemed { .. }
            | GiftRedemptionReversed { .. }
            | GiftWithdrawn { .. }
            | BirthdayChanged {}
            | CustomerEnrolled {}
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

    /// The event that would take its stamps, if their last day has passed.
    pub fn lapse_due(&self, expiry: Option<Expiry>, now: DateTime<Utc>) -> Option<CustomerEvent> {
        let (expiry, quantity) = (expiry?, self.stamps);
        let last_day = expiry.last_day(self.active_at?);
        (quantity > 0 && last_day < expiry.day_of(now)).then_some(CustomerEvent::StampsLapsed {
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
            PromotionsAccepted {} => self.accepts_promotions = true,
            PromotionsDeclined {} => self.accepts_promotions = false,
            CardMergedAway { .. } => self.status = Status::Merged,
            CustomerDeleted { .. } => self.status = Status::Deleted,
            StampsAdded { source, .. } => self.has_visited |= source == StampSource::Visit,
            GiftGranted { ref gift, .. } => self.gifts.grant(gift, moment.at),
            GiftRedeemed { ref gift } => self.gifts.take(gift.id),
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
            CustomerDetailsChanged { .. } | RewardRedeemed { .. } | RedemptionReversed { .. } => {}
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn with_three_decimals<S: Serializer>(
    time: &Option<DateTime<Utc>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    time.map(|time| time.to_rfc3339_opts(SecondsFormat::Millis, true)).serialize(serializer)
}
