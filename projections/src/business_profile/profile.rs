//! A business as its screens show it, and how events change that.

use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
use lealtad_domain::{
    Event,
    business::{Brand, Business, BusinessEvent, Card, Ownership},
    program::{Expiry, Program},
    survey::Survey,
    values::Plan,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub business: BusinessProfile,
    pub survey: Survey,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BusinessProfile {
    pub registered_at: DateTime<Utc>,
    pub slug: String,
    pub plan: Plan,
    /// `None` is unlimited.
    pub customer_limit: Option<u32>,
    pub customer_count: u32,
    pub time_zone: Tz,
    pub card: Card,
    /// As it was set, whether or not the plan shows all of it.
    pub brand: Brand,
    pub program: Program,
    pub expiry_tightened_at: Option<DateTime<Utc>>,
    pub ownership: Ownership,
}

impl Profile {
    /// The profile that `event` starts, if it is a registration.
    pub(super) fn started_by(event: &Event, at: DateTime<Utc>) -> Option<Self> {
        let Event::Business(BusinessEvent::BusinessRegistered {
            slug,
            plan,
            customer_limit,
            time_zone,
            card,
        }) = event
        else {
            return None;
        };
        let business = BusinessProfile {
            registered_at: at,
            slug: slug.as_str().to_owned(),
            plan: *plan,
            customer_limit: *customer_limit,
            customer_count: 0,
            time_zone: *time_zone,
            card: card.clone(),
            brand: Brand::default(),
            program: Program::default(),
            expiry_tightened_at: None,
            ownership: Ownership::default(),
        };
        Some(Self { business, survey: Survey::default() })
    }

    /// False for stamps and the like, which are most events, so that they cost no statement.
    pub(super) fn may_change_with(event: &Event) -> bool {
        match event {
            Event::Business(_) | Event::Survey(_) => true,
            Event::Customer(_, event) => event.places_taken() != 0,
            _ => false,
        }
    }

    pub(super) fn apply(&mut self, event: &Event, at: DateTime<Utc>) {
        let Self { business, survey } = self;
        match event {
            Event::Business(BusinessEvent::CardDesigned(card)) => business.card = card.clone(),
            Event::Business(BusinessEvent::BrandChanged(brand)) => business.brand = brand.clone(),
            Event::Business(BusinessEvent::ProgramChanged(program)) => {
                if program.tightens_expiry(&business.program) {
                    business.expiry_tightened_at = Some(at);
                }
                business.program = program.clone();
            }
            Event::Business(BusinessEvent::PlanChanged { plan, customer_limit }) => {
                business.plan = *plan;
                business.customer_limit = *customer_limit;
            }
            Event::Business(BusinessEvent::TimeZoneChanged { time_zone }) => {
                business.time_zone = *time_zone
            }
            Event::Business(event) => business.ownership.evolve(event, at),
            Event::Customer(_, event) => {
                business.customer_count =
                    business.customer_count.saturating_add_signed(event.places_taken());
            }
            Event::Survey(event) => survey.evolve(event),
            _ => {}
        }
    }
}

impl BusinessProfile {
    pub fn expiry(&self) -> Option<Expiry> {
        Expiry::new(self.program.expiry_months, self.expiry_tightened_at, self.time_zone)
    }

    pub(crate) fn stamps_good_since(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        self.expiry()?.stamps_good_since(now)
    }

    /// The date on the shop's calendar at that instant.
    pub fn local_date(&self, at: DateTime<Utc>) -> NaiveDate {
        at.with_timezone(&self.time_zone).date_naive()
    }
}

impl From<&Business> for BusinessProfile {
    fn from(business: &Business) -> Self {
        Self {
            registered_at: business.registered.unwrap_or_default().at,
            slug: business.slug.as_str().to_owned(),
            plan: business.plan,
            customer_limit: business.customer_limit,
            customer_count: business.customer_count,
            time_zone: business.time_zone,
            card: business.card.clone(),
            brand: business.brand.clone(),
            program: business.program.clone(),
            expiry_tightened_at: business.expiry_tightened_at,
            ownership: business.ownership,
        }
    }
}
