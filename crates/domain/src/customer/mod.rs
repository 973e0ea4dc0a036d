//! One customer's card: stamps, rewards and votes. Who the customer is stays out of it.

#[cfg(test)]
mod correction_tests;
mod event;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
pub use event::{ContactField, CustomerEvent, Movement, StampSource};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    CustomerRef, Decider, Moment, Refusal,
    business::Business,
    limits::STAMPS_PER_VOTE,
    survey::{Choice, Survey, SurveyId},
    values::{OpeningBalance, Quantity},
};

#[derive(Clone, Debug, Serialize)]
pub enum CustomerCommand {
    EnrollCustomer,
    ChangeDetails(Vec<ContactField>),
    AddStamps {
        quantity: Quantity,
        given_at: Option<DateTime<Utc>>,
        /// No part of a request's digest: it is the same stamp, whoever hands it in.
        #[serde(skip)]
        given_by: Option<Uuid>,
    },
    RedeemReward,
    CastVote {
        survey_id: SurveyId,
        option: Choice,
    },
    /// `entry` is the event at `position`, of this card or of one merged into it.
    ReverseEntry {
        position: i64,
        entry: CustomerEvent,
        is_reversed: bool,
    },
    GiveOpeningBalance(OpeningBalance),
    ChoosePromotions(bool),
    DeleteCustomer,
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

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub business: &'a Business,
    pub survey: &'a Survey,
    pub now: DateTime<Utc>,
}

impl Customer {
    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    pub fn has_opening_balance(&self) -> bool {
        !self.opening_balances.is_empty()
    }

    fn enroll(&self, business: &Business) -> Result<CustomerEvent, Refusal> {
        if self.status != Status::Unknown {
            return Err(Refusal::AlreadyEnrolled);
        }
        if business.is_full() {
            return Err(Refusal::PlanLimitReached);
        }
        Ok(CustomerEvent::CustomerEnrolled {})
    }

    fn stamp(
        &self,
        quantity: u32,
        source: StampSource,
        given_at: Option<DateTime<Utc>>,
        given_by: Option<Uuid>,
    ) -> CustomerEvent {
        let balance = self.stamps + i64::from(quantity);
        CustomerEvent::StampsAdded { quantity, balance, source, given_at, given_by }
    }

    fn redeem(&self, business: &Business) -> Result<CustomerEvent, Refusal> {
        let cost = business.card.stamps_per_reward.get();
        let balance = self.stamps - i64::from(cost);
        if balance < 0 {
            return Err(Refusal::NotEnoughStamps);
        }
        Ok(CustomerEvent::RewardRedeemed { cost, balance, reward: business.card.reward.clone() })
    }

    fn vote(
        &self,
        survey: &Survey,
        survey_id: SurveyId,
        option: Choice,
    ) -> Result<Vec<CustomerEvent>, Refusal> {
        if survey.open_round().is_none_or(|round| round.survey_id != survey_id) {
            return Err(Refusal::SurveyNotActive);
        }
        if self.last_voted == Some(survey_id) {
            return Err(Refusal::AlreadyVoted);
        }
        Ok(vec![
            CustomerEvent::VoteCast { survey_id, option },
            self.stamp(STAMPS_PER_VOTE, StampSource::Vote, None, None),
        ])
    }

    fn reverse(&self, position: i64, entry: &CustomerEvent) -> Result<CustomerEvent, Refusal> {
        let balance = self.stamps - entry.movement().stamps;
        match *entry {
            _ if !entry.is_reversible() => Err(Refusal::EntryNotFound),
            _ if balance < 0 => Err(Refusal::StampsAlreadySpent),
            CustomerEvent::RewardRedeemed { cost, .. } => {
                Ok(CustomerEvent::RedemptionReversed { position, cost, balance })
            }
            _ => {
                let quantity = (self.stamps - balance) as u32;
                Ok(CustomerEvent::StampsReversed { position, quantity, balance })
            }
        }
    }

    fn open_balance(&self, quantity: u32) -> Result<CustomerEvent, Refusal> {
        if self.has_opening_balance() {
            return Err(Refusal::OpeningBalanceAlreadyGiven);
        }
        let balance = self.stamps + i64::from(quantity);
        Ok(CustomerEvent::OpeningBalanceGiven { quantity, balance })
    }

    pub(crate) fn merging_away(&self, into: CustomerRef) -> CustomerEvent {
        let Self { stamps, stamps_given, rewards_redeemed, .. } = *self;
        CustomerEvent::CardMergedAway { into, stamps, stamps_given, rewards_redeemed }
    }

    pub(crate) fn merging_in(&self, from: CustomerRef, source: &Self) -> CustomerEvent {
        let Self { stamps, stamps_given, rewards_redeemed, last_voted, opening_balance_at, .. } =
            *source;
        let balance = self.stamps + stamps;
        CustomerEvent::CardMergedIn {
            from,
            stamps,
            stamps_given,
            rewards_redeemed,
            last_voted,
            opening_balance_at,
            balance,
        }
    }

    pub(crate) fn deletion(&self) -> CustomerEvent {
        let Self { stamps, stamps_given, rewards_redeemed, .. } = *self;
        CustomerEvent::CustomerDeleted { stamps, stamps_given, rewards_redeemed }
    }
}

impl Decider for Customer {
    type Command = CustomerCommand;
    type Event = CustomerEvent;
    type Context<'a> = Surroundings<'a>;

    fn decide(
        &self,
        command: &CustomerCommand,
        around: Surroundings<'_>,
    ) -> Result<Vec<CustomerEvent>, Refusal> {
        use CustomerCommand::*;

        Ok(match command {
            EnrollCustomer => vec![self.enroll(around.business)?],
            _ if !self.is_active() => return Err(Refusal::CustomerNotFound),
            ChangeDetails(fields) if fields.is_empty() => vec![],
            ChangeDetails(fields) => {
                let change = CustomerEvent::CustomerDetailsChanged { fields: fields.clone() };
                // Consent was given for one phone, and says nothing of the next.
                let lapses = self.accepts_promotions && fields.contains(&ContactField::Phone);
                [change]
                    .into_iter()
                    .chain(lapses.then_some(CustomerEvent::PromotionsDeclined {}))
                    .collect()
            }
            AddStamps { quantity, given_at, given_by } => {
                // A device's wrong clock is no reason to lose a stamp.
                // Going through a count of milliseconds also does away with a leap second.
                let millis = given_at
                    .map(|time| time.timestamp_millis().min(around.now.timestamp_millis()).max(0));
                let given_at = millis.and_then(DateTime::from_timestamp_millis);
                vec![self.stamp(quantity.get(), StampSource::Visit, given_at, *given_by)]
            }
            RedeemReward => vec![self.redeem(around.business)?],
            CastVote { survey_id, option } => self.vote(around.survey, *survey_id, *option)?,
            ReverseEntry { is_reversed: true, .. } => return Err(Refusal::AlreadyReversed),
            ReverseEntry { position, entry, .. } => vec![self.reverse(*position, entry)?],
            GiveOpeningBalance(stamps) if stamps.get() == 0 => vec![],
            GiveOpeningBalance(stamps) => vec![self.open_balance(stamps.get())?],
            ChoosePromotions(accepts) if *accepts == self.accepts_promotions => vec![],
            ChoosePromotions(true) => vec![CustomerEvent::PromotionsAccepted {}],
            ChoosePromotions(false) => vec![CustomerEvent::PromotionsDeclined {}],
            DeleteCustomer => vec![self.deletion()],
        })
    }

    fn evolve(&mut self, event: &CustomerEvent, moment: Moment) {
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
