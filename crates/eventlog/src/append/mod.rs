//! One transaction that appends to any number of logs.

mod keys;
mod snapshots;
mod write;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
pub use keys::{IdempotencyKey, KeyRecord};
use lealtad_pool::Connection;
use lealtad_pool::Transaction;
pub use snapshots::Snapshot;
use uuid::Uuid;

use crate::{Actor, Draft, EventLog, Head, Recorded, event::canonical_data};

/// Lock a log, read what the rules need through [`connection`](Self::connection), push events, and
/// commit. Reads must follow the lock in a statement of their own: one that did both would see the
/// new head beside the old state. Dropping it rolls everything back.
pub struct Append {
    log: EventLog,
    transaction: Transaction,
    heads: HashMap<Uuid, LockedHead>,
    known_keys: HashMap<(Uuid, Uuid), KeyRecord>,
    pending: write::Pending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Held,
    /// Another transaction holds it.
    Busy,
    NoSuchLog,
}

struct LockedHead {
    /// Its `at` is already the time of the events to come.
    head: Head,
    has_moved: bool,
}

impl Append {
    pub(crate) fn new(log: EventLog, transaction: Transaction) -> Self {
        Self {
            log,
            transaction,
            heads: HashMap::new(),
            known_keys: HashMap::new(),
            pending: write::Pending::default(),
        }
    }

    pub fn connection(&mut self) -> &mut Connection {
        &mut self.transaction
    }

    /// Starts an empty log, locked.
    pub async fn create(&mut self, business_id: Uuid) -> sqlx::Result<()> {
        let head = sqlx::query_as("insert into logs values ($1, 0, $2, 'epoch') returning *")
            .bind(business_id)
            .bind(crate::Hash::default())
            .fetch_one(self.connection())
            .await?;
        self.hold(head);
        Ok(())
    }

    /// Waits for one log's lock. False when there is no such log.
    pub async fn lock(&mut self, business_id: Uuid) -> sqlx::Result<bool> {
        let head = sqlx::query_as("select * from logs where business_id = $1 for no key update")
            .bind(business_id)
            .fetch_optional(self.connection())
            .await?;
        Ok(head.map(|head| self.hold(head)).is_some())
    }

    /// Locks those of the logs that are free, and waits for none.
    pub async fn try_lock(&mut self, business_ids: &[Uuid]) -> sqlx::Result<Vec<Lock>> {
        let heads = sqlx::query_as(
            "select * from logs where business_id = any($1) for no key update skip locked",
        )
        .bind(business_ids)
        .fetch_all(self.connection())
        .await?;
        heads.into_iter().for_each(|head| self.hold(head));

        let others: Vec<Uuid> =
            business_ids.iter().copied().filter(|id| !self.heads.contains_key(id)).collect();
        let busy: Vec<Uuid> = if others.is_empty() {
            Vec::new()
        } else {
            let existing =
                sqlx::query_scalar("select business_id from logs where business_id = any($1)");
            existing.bind(others).fetch_all(self.connection()).await?
        };
        let outcome = |id| match (self.heads.contains_key(id), busy.contains(id)) {
            (true, _) => Lock::Held,
            (false, true) => Lock::Busy,
            (false, false) => Lock::NoSuchLog,
        };
        Ok(business_ids.iter().map(outcome).collect())
    }

    /// The end of a locked log, counting what has been pushed.
    pub fn head(&self, business_id: Uuid) -> Head {
        self.heads[&business_id].head
    }

    /// The time that events pushed to a locked log will carry.
    pub fn now(&self, business_id: Uuid) -> DateTime<Utc> {
        self.head(business_id).at
    }

    /// Chains an event to a locked log and returns its position.
    pub fn push(&mut self, business_id: Uuid, actor: &Actor, draft: Draft) -> i64 {
        let LockedHead { head, has_moved } =
            self.heads.get_mut(&business_id).expect("the log is locked");
        let mut event = Recorded {
            business_id,
            position: head.position + 1,
            stream: draft.stream,
            event_type: draft.event_type.to_owned(),
            version: draft.version,
            data: canonical_data(&draft.data),
            actor: actor.clone(),
            at: head.at,
            hash: head.hash,
        };
        event.hash = head.hash.followed_by(&event.canonical());
        (head.position, head.hash, *has_moved) = (event.position, event.hash, true);
        self.pending.events.push(event);
        head.position
    }

    /// Removes a locked log for good, with its keys, snapshots and checkpoints.
    pub async fn purge(&mut self, business_id: Uuid) -> sqlx::Result<()> {
        for statement in [
            "select set_config('lealtad.purging', $1::uuid::text, true)",
            "delete from events where business_id = $1",
            "delete from idempotency_keys where business_id = $1",
            "delete from snapshots where business_id = $1",
            "delete from logs where business_id = $1",
        ] {
            sqlx::query(statement).bind(business_id).execute(self.connection()).await?;
        }
        self.heads.remove(&business_id);
        Ok(())
    }

    /// Returns once everything is durable.
    pub async fn commit(mut self) -> sqlx::Result<()> {
        self.flush().await?;
        self.transaction.commit().await?;
        self.log.hint(
            self.heads
                .into_values()
                .filter(|locked| locked.has_moved)
                .map(|locked| locked.head.business_id)
                .collect(),
        );
        Ok(())
    }

    fn hold(&mut self, head: Head) {
        // Time never decreases within a log, whatever the clock does.
        let head = Head { at: head.at.max(self.log.now()), ..head };
        self.heads.entry(head.business_id).or_insert(LockedHead { head, has_moved: false });
    }
}
