//! The business itself: its card, plan, time zone and members.

mod card;
#[cfg(test)]
mod tests;
mod utc_offsets;

pub use card::{Card, CardChanges};
use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
pub use utc_offsets::{UtcOffset, utc_offsets};
use uuid::Uuid;

use crate::{
    Decider, Moment, Refusal,
    values::{Plan, Role, Slug, Text},
};

pub const DEFAULT_TIME_ZONE: Tz = Tz::America__Mexico_City;

#[derive(Clone, Debug, Serialize)]
pub enum BusinessCommand {
    RegisterBusiness { name: Text, slug: Slug, plan: Plan },
    DesignCard(CardChanges),
    ChangePlan(Plan),
    ChangeTimeZone(Option<Tz>),
    ChangePrivacyDetails,
    AdmitMember { member_id: Uuid, role: Role },
    RemoveMember { member_id: Uuid },
}

#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum BusinessEvent {
    BusinessRegistered {
        slug: Slug,
        plan: Plan,
        customer_limit: Option<u32>,
        time_zone: Tz,
        card: Card,
    },
    CardDesigned(Card),
    PlanChanged {
        plan: Plan,
        customer_limit: Option<u32>,
    },
    TimeZoneChanged {
        time_zone: Tz,
    },
    /// The address and the contact can be a person's, so they stay out of the log.
    PrivacyDetailsChanged {},
    MemberJoined {
        member_id: Uuid,
        role: Role,
    },
    MemberRemoved {
        member_id: Uuid,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Business {
    pub registered: Option<Moment>,
    pub slug: Slug,
    pub plan: Plan,
    pub customer_limit: Option<u32>,
    /// Kept by the [`Ledger`](crate::Ledger), because it follows the customers' streams.
    pub customer_count: u32,
    pub time_zone: Tz,
    pub card: Card,
}

impl Business {
    pub fn is_full(&self) -> bool {
        self.customer_limit.is_some_and(|limit| self.customer_count >= limit)
    }

    /// The date on the shop's calendar at that instant.
    pub fn local_date(&self, at: DateTime<Utc>) -> NaiveDate {
        at.with_timezone(&self.time_zone).date_naive()
    }
}

impl Decider for Business {
    type Command = BusinessCommand;
    type Event = BusinessEvent;
    type Context<'a> = ();

    fn decide(&self, command: &BusinessCommand, (): ()) -> Result<Vec<BusinessEvent>, Refusal> {
        use {BusinessCommand::*, BusinessEvent::*};

        let event = match command.clone() {
            RegisterBusiness { .. } if self.registered.is_some() => {
                return Err(Refusal::AlreadyRegistered);
            }
            RegisterBusiness { name, slug, plan } => Some(BusinessRegistered {
                slug,
                plan,
                customer_limit: plan.customer_limit(),
                time_zone: DEFAULT_TIME_ZONE,
                card: Card { name, ..Card::default() },
            }),
            DesignCard(changes) => Some(self.card.clone().with(changes))
                .filter(|card| *card != self.card)
                .map(CardDesigned),
            ChangePlan(plan) => (plan != self.plan)
                .then(|| PlanChanged { plan, customer_limit: plan.customer_limit() }),
            ChangeTimeZone(zone) => zone
                .filter(|&zone| zone != self.time_zone)
                .map(|time_zone| TimeZoneChanged { time_zone }),
            ChangePrivacyDetails => Some(PrivacyDetailsChanged {}),
            AdmitMember { member_id, role } => Some(MemberJoined { member_id, role }),
            RemoveMember { member_id } => Some(MemberRemoved { member_id }),
        };
        Ok(event.into_iter().collect())
    }

    fn evolve(&mut self, event: &BusinessEvent, moment: Moment) {
        use BusinessEvent::*;

        match event.clone() {
            BusinessRegistered { slug, plan, customer_limit, time_zone, card } => {
                *self = Self {
                    registered: Some(moment),
                    slug,
                    plan,
                    customer_limit,
                    customer_count: 0,
                    time_zone,
                    card,
                };
            }
            CardDesigned(card) => self.card = card,
            PlanChanged { plan, customer_limit } => {
                (self.plan, self.customer_limit) = (plan, customer_limit)
            }
            TimeZoneChanged { time_zone } => self.time_zone = time_zone,
            PrivacyDetailsChanged {} => {}
            // Who may act is a claim kept with the accounts. The log is the record of it.
            MemberJoined { .. } | MemberRemoved { .. } => {}
        }
    }
}
