//! One customer's card: stamps, rewards and votes. Who the customer is stays out of it.

mod event;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
pub use event::{ContactField, CustomerEvent, StampSource};
use serde::{Deserialize, Serialize};

use crate::{
    Decider, Moment, Refusal,
    business::Business,
    limits::STAMPS_PER_VOTE,
    survey::{Choice, Survey, SurveyId},
    values::Quantity,
};

#[derive(Clone, Debug, Serialize)]
pub enum CustomerCommand {
    EnrollCustomer,
    ChangeDetails(Vec<ContactField>),
    AddStamps { quantity: Quantity, given_at: Option<DateTime<Utc>> },
    RedeemReward,
    CastVote { survey_id: SurveyId, option: Choice },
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Unknown,
    Active,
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
    ) -> CustomerEvent {
        CustomerEvent::StampsAdded {
            quantity,
            balance: self.stamps + i64::from(quantity),
            source,
            given_at,
        }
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
            self.stamp(STAMPS_PER_VOTE, StampSource::Vote, None),
        ])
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
                vec![CustomerEvent::CustomerDetailsChanged { fields: fields.clone() }]
            }
            AddStamps { quantity, given_at } => {
                // A device's wrong clock is no reason to lose a stamp.
                let given_at = given_at.map(|time| time.max(DateTime::UNIX_EPOCH).min(around.now));
                vec![self.stamp(quantity.get(), StampSource::Visit, given_at)]
            }
            RedeemReward => vec![self.redeem(around.business)?],
            CastVote { survey_id, option } => self.vote(around.survey, *survey_id, *option)?,
            DeleteCustomer => vec![self.deletion()],
        })
    }

    fn evolve(&mut self, event: &CustomerEvent, moment: Moment) {
        use CustomerEvent::*;

        self.stamps += event.stamps_moved();
        match *event {
            CustomerEnrolled {} => (self.status, self.enrolled) = (Status::Active, moment),
            CustomerDetailsChanged { .. } => {}
            StampsAdded { quantity, .. } => self.stamps_given += i64::from(quantity),
            RewardRedeemed { .. } => self.rewards_redeemed += 1,
            VoteCast { survey_id, .. } => self.last_voted = Some(survey_id),
            CustomerDeleted { .. } => self.status = Status::Deleted,
        }
    }
}
