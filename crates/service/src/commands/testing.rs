//! Given, when, then: the language that commands are tested in. No database is involved.

use std::sync::Arc;

use lealtad_domain::{
    AccountId, BusinessId, CustomerId, CustomerRef, Event, Ledger, business::Business,
    survey::Survey, values::Role,
};
use lealtad_eventlog::Decoded;
use lealtad_jobs::Reactor;
use uuid::Uuid;

use super::{
    CardOf, Cardholder, Command, Editable, Occasion, Read, TheBusiness, TheSurvey, Unchanged,
};
use crate::{
    Contact, Error, Refusal, Result,
    access::{Caller, Membership, Principal, SignedIn},
};

pub use lealtad_domain::testing::*;

pub const BUSINESS: BusinessId = BusinessId(Uuid::from_u128(7));
pub const MEMBER: AccountId = AccountId(Uuid::from_u128(8));
/// In these tests a card's id and its ref are the same number.
pub const CUSTOMER_ID: CustomerId = CustomerId(CUSTOMER.0);

pub struct Given {
    history: Vec<Event>,
    principal: Principal,
}

pub struct When(Result<Vec<Event>>);

/// A read that needs nothing but the events.
pub trait FromHistory: Read {
    fn read(&self, ledger: &Ledger) -> Self::State;
}

/// The owner asks, unless [`by`](Given::by) names someone else.
pub fn given(history: impl IntoIterator<Item = Event>) -> Given {
    Given { history: history.into_iter().collect(), principal: member(Role::Owner) }
}

pub fn member(role: Role) -> Principal {
    Principal::Person(Arc::new(SignedIn {
        session_id: Uuid::nil(),
        account_id: MEMBER,
        email: String::new(),
        is_super_admin: false,
        has_second_factor: false,
        needs_second_factor: false,
        memberships: vec![Membership { business_id: BUSINESS, role, display_name: String::new() }],
    }))
}

/// The jobs that a reactor asks for as a log grows by these events.
pub fn jobs_of<R: Reactor<Event>>(events: impl IntoIterator<Item = Event>) -> Vec<R::Job> {
    let decoded = |(event, position)| Decoded {
        business_id: BUSINESS,
        position,
        at: now(),
        actor_id: Some(MEMBER),
        event,
    };
    events.into_iter().zip(1..).map(decoded).flat_map(|decoded| R::react(&decoded)).collect()
}

pub fn fingerprint_of(command: &impl Command) -> String {
    serde_json::to_string(&command.fingerprint()).unwrap().replace(&CUSTOMER_ID.to_string(), "ID")
}

impl Given {
    pub fn and(mut self, history: impl IntoIterator<Item = Event>) -> Self {
        self.history.extend(history);
        self
    }

    pub fn by(self, principal: Principal) -> Self {
        Self { principal, ..self }
    }

    pub fn when<C: Command<Reads: FromHistory>>(self, command: C) -> When {
        let reads = command.reads();
        self.when_reading(command, |ledger| reads.read(ledger))
    }

    /// For a command that also reads what is kept beside the log.
    pub fn when_reading<C: Command>(
        self,
        command: C,
        read: impl FnOnce(&Ledger) -> <C::Reads as Read>::State,
    ) -> When {
        let grant = Caller::new(self.principal, BUSINESS).require(command.right());
        let position = self.history.len() as i64 + 1;
        let state = read(&ledger_of(self.history));
        When(
            grant
                .and_then(|grant| command.decide(&state, Occasion { now: now(), position, grant })),
        )
    }
}

impl When {
    #[track_caller]
    pub fn then<const N: usize>(self, events: [Event; N]) {
        assert_eq!(self.0.unwrap(), events);
    }

    #[track_caller]
    pub fn then_refused(self, refusal: Refusal) {
        self.then_fails(refusal.into());
    }

    #[track_caller]
    pub fn then_fails(self, error: Error) {
        assert_eq!(format!("{:?}", self.0), format!("Err({error:?})"));
    }
}

impl FromHistory for TheBusiness {
    fn read(&self, ledger: &Ledger) -> Business {
        ledger.business.clone()
    }
}

impl FromHistory for TheSurvey {
    fn read(&self, ledger: &Ledger) -> Survey {
        ledger.survey.clone()
    }
}

impl FromHistory for CardOf {
    fn read(&self, ledger: &Ledger) -> Cardholder {
        let contact = Contact {
            business_id: BUSINESS,
            customer_ref: CustomerRef(self.0.0),
            customer_id: self.0,
            name: "Ana".to_owned(),
            phone: "5512345678".to_owned(),
            email: None,
            birthday: None,
            key_serial: 0,
        };
        let card = ledger.customer(contact.customer_ref);
        assert!(card.is_active(), "the history has no such customer");
        Cardholder { contact, card }
    }
}

impl<R: FromHistory + Editable> FromHistory for Unchanged<R> {
    fn read(&self, ledger: &Ledger) -> R::State {
        self.0.read(ledger)
    }
}

impl<A: FromHistory, B: FromHistory> FromHistory for (A, B) {
    fn read(&self, ledger: &Ledger) -> Self::State {
        (self.0.read(ledger), self.1.read(ledger))
    }
}

impl<A: FromHistory, B: FromHistory, C: FromHistory> FromHistory for (A, B, C) {
    fn read(&self, ledger: &Ledger) -> Self::State {
        (self.0.read(ledger), self.1.read(ledger), self.2.read(ledger))
    }
}
