//! What the routes can ask for. A handler names the parts that it uses, as in `State<Arc<Commands>>`,
//! and gets no others.

use std::sync::Arc;

use axum::extract::FromRef;
use lealtad_domain::values::Plan;
use lealtad_eventlog::{EventLog, Readiness};
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_projections::{Reads, customer_card::PublicCards};
use lealtad_service::{
    Projector,
    accounts::{Accounts, Sessions},
    analytics::Plausible,
    audit::Timelines,
    billing::PaymentLink,
    card_art::CardArt,
    certificates::Certificates,
    commands::Commands,
    links::Links,
    mail::Mailer,
    push::Push,
    team::Invitations,
    wallet::Wallets,
    webhooks::Sender,
};

use crate::{
    fairness::Workloads,
    http::{Addresses, Limits},
    live::Live,
    site::Site,
};

/// The router clones this for each request.
#[derive(Clone)]
pub struct AppState(pub Arc<Parts>);

/// The plan that a new business starts on.
#[derive(Clone, Copy)]
pub struct DefaultPlan(pub Plan);

macro_rules! parts {
    ($($name:ident: $part:ty,)+) => {
        pub struct Parts {
            $(pub $name: $part,)+
        }

        $(impl FromRef<AppState> for $part {
            fn from_ref(state: &AppState) -> Self {
                state.0.$name.clone()
            }
        })+
    };
}

parts! {
    accounts: Arc<Accounts>,
    addresses: Addresses,
    card_art: Arc<CardArt>,
    certificates: Option<Arc<Certificates>>,
    commands: Arc<Commands>,
    default_plan: DefaultPlan,
    invitations: Arc<Invitations>,
    jobs: Arc<Queue>,
    limits: Arc<Limits>,
    links: Arc<Links>,
    live: Arc<Live>,
    log: EventLog,
    mailer: Arc<Mailer>,
    payment_link: Option<PaymentLink>,
    plausible: Option<Arc<Plausible>>,
    pool: Pool,
    projector: Arc<Projector>,
    public_cards: PublicCards,
    push: Arc<Push>,
    readiness: Arc<Readiness>,
    reads: Reads,
    sessions: Arc<Sessions>,
    site: Arc<Site>,
    timelines: Arc<Timelines>,
    wallets: Arc<Wallets>,
    webhook_sender: Arc<Sender>,
    workloads: Arc<Workloads>,
}
