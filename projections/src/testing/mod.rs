//! Given, when, then: events go into a real log, and queries say what the projections made of them.

mod events;
mod side_tables;

use std::{fmt::Debug, sync::Arc};

use chrono::{DateTime, SubsecRound, Utc};
pub use events::*;
use lealtad_domain::{AccountId, BusinessId, Event, Replay};
use lealtad_eventlog::{Actor, Append, Draft, EventLog, Projector};
use uuid::Uuid;

use crate::Reads;

pub const SHOP: BusinessId = BusinessId(Uuid::from_u128(1));
/// The actor of every event.
pub const OWNER: AccountId = AccountId(SHOP.0);

pub struct Shop {
    /// The time of every event.
    pub now: DateTime<Utc>,
    log: EventLog,
    projector: Arc<Projector<Event, Replay>>,
    reads: Reads,
}

/// A registered business with this history, already projected.
pub async fn given(history: impl IntoIterator<Item = Event>) -> Shop {
    let pool = lealtad_testbed::pool().await;
    let now = Utc::now().trunc_subsecs(3);
    let log = EventLog::with_clock(pool.clone(), Arc::new(move || now));
    let projector = Projector::new(log.clone(), crate::all(), crate::stored::event);
    let shop = Shop { now, log, reads: Reads::new(pool, projector.clone()), projector };

    let mut append = Append::begin(&shop.log).await.unwrap();
    append.create(SHOP).await.unwrap();
    commit(append, [registered()].into_iter().chain(history)).await;
    shop.rebuild().await;
    shop
}

impl Shop {
    /// Appends the events, and applies them to the rows that are there.
    pub async fn when(self, events: impl IntoIterator<Item = Event>) -> Self {
        let mut append = Append::begin(&self.log).await.unwrap();
        append.lock(SHOP).await.unwrap();
        commit(append, events).await;
        self.projector.nudge(&[SHOP]).await.unwrap();
        let paused = self.projector.paused().await.unwrap();
        assert!(paused.is_empty(), "{paused:?}");
        self
    }

    /// Ends the log, as deleting the business does before its rows go.
    pub async fn when_its_log_is_removed(self) -> Self {
        let mut append = Append::begin(&self.log).await.unwrap();
        append.lock(SHOP).await.unwrap();
        append.remove_log(SHOP).await.unwrap();
        append.commit().await.unwrap();
        self
    }

    /// The query gives `expected`, and gives it again after a rebuild.
    pub async fn then<T: Debug + PartialEq<U>, U: Debug>(
        &self,
        query: impl AsyncFn(&Reads) -> T,
        expected: U,
    ) {
        assert_eq!(query(&self.reads).await, expected);
        self.rebuild().await;
        assert_eq!(query(&self.reads).await, expected, "after a rebuild");
    }

    async fn rebuild(&self) {
        self.projector.rebuild(SHOP, &|_| ()).await.unwrap();
    }
}

async fn commit(mut append: Append, events: impl IntoIterator<Item = Event>) {
    let actor = Actor { id: Some(OWNER), kind: "owner".into() };
    for event in events {
        side_tables::keep(append.connection(), &event).await;
        let stored = event.to_stored();
        let draft = Draft {
            stream: stored.stream.to_string(),
            event_type: stored.event_type,
            version: stored.version,
            data: stored.data,
        };
        append.push(SHOP, &actor, draft);
    }
    append.commit().await.unwrap();
}
