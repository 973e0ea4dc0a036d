//! One transaction that appends to any number of logs.

mod keys;
mod snapshots;
mod write;

use foldhash::HashMap;

use chrono::{DateTime, Utc};
pub use keys::{IdempotencyKey, KeyRecord};
use lealtad_ids::BusinessId;
use lealtad_pool::{Connection, Pool, Transaction};
pub use snapshots::Snapshot;
use uuid::Uuid;

use crate::{
    Actor, Draft, EventLog, Hash, Head, Recorded, StoredTime, column, event::canonical_data,
};

/// Lock a log, read what the rules need through [`connection`](Self::connection), push events, and
/// commit. Reads must follow the lock in a statement of their own: one that did both would see the
/// new head beside the old state. Dropping it rolls everything back.
pub struct Append {
    log: EventLog,
    transaction: Transaction,
    heads: HashMap<BusinessId, LockedHead>,
    known_keys: HashMap<(BusinessId, Uuid), KeyRecord>,
    /// Where each snapshot that was loaded lies in its table.
    snapshot_rows: HashMap<(BusinessId, String), String>,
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
    pub async fn begin(log: &EventLog) -> sqlx::Result<Self> {
        Self::begin_in(log.pool(), log).await
    }

    pub(crate) async fn begin_for_writer(log: &EventLog) -> sqlx::Result<Self> {
        Self::begin_in(&log.writers_pool, log).await
    }

    async fn begin_in(pool: &Pool, log: &EventLog) -> sqlx::Result<Self> {
        Ok(Self {
            transaction: pool.begin().await?,
            log: log.clone(),
            heads: HashMap::default(),
            known_keys: HashMap::default(),
            snapshot_rows: HashMap::default(),
            pending: write::Pending::default(),
        })
    }

    pub fn connection(&mut self) -> &mut Connection {
        &mut self.transaction
    }

    /// Starts an empty log, locked.
    pub async fn create(&mut self, business_id: BusinessId) -> sqlx::Result<()> {
        let head = sqlx::query_as!(
            Head,
            r#"insert into logs (business_id, position, hash, at) values ($1, 0, $2, 'epoch')
               returning business_id, position, hash as "hash: Hash", at as "at: StoredTime""#,
            business_id.0,
            Hash::default() as _,
        )
        .fetch_one(self.connection())
        .await?;
        self.hold(head);
        Ok(())
    }

    /// Waits for one log's lock. False when there is no such log.
    pub async fn lock(&mut self, business_id: BusinessId) -> sqlx::Result<bool> {
        let head = sqlx::query_as!(
            Head,
            r#"select business_id, position, hash as "hash: Hash", at as "at: StoredTime"
               from logs where business_id = $1 for no key update"#,
            business_id.0,
        )
        .fetch_optional(self.connection())
        .await?;
        let Some(head) = head else { return Ok(false) };
        self.hold(head);
        Ok(true)
    }

    /// Locks those of the logs that are free, and waits for none.
    pub async fn try_lock(&mut self, business_ids: &[BusinessId]) -> sqlx::Result<Vec<Lock>> {
        let heads = sqlx::query_as!(
            Head,
            r#"select business_id, position, hash as "hash: Hash", at as "at: StoredTime"
               from logs where business_id = any($1) for no key update skip locked"#,
            &column(business_ids, |id| id.0),
        )
        .fetch_all(self.connection())
        .await?;
        heads.into_iter().for_each(|head| self.hold(head));

        let others: Vec<Uuid> =
            business_ids.iter().filter(|id| !self.heads.contains_key(id)).map(|id| id.0).collect();
        let busy = if others.is_empty() {
            Vec::new()
        } else {
            sqlx::query_scalar!("select business_id from logs where business_id = any($1)", &others)
                .fetch_all(self.connection())
                .await?
        };
        let outcome = |id: &BusinessId| match (self.heads.contains_key(id), busy.contains(&id.0)) {
            (true, _) => Lock::Held,
            (false, true) => Lock::Busy,
            (false, false) => Lock::NoSuchLog,
        };
        Ok(business_ids.iter().map(outcome).collect())
    }

    /// The end of a locked log, counting what has been pushed.
    pub fn head(&self, business_id: BusinessId) -> Head {
        self.heads[&business_id].head
    }

    /// The time that events pushed to a locked log will carry.
    pub fn now(&self, business_id: BusinessId) -> DateTime<Utc> {
        self.head(business_id).at
    }

    /// Chains an event to a locked log and returns its position.
    pub fn push(&mut self, business_id: BusinessId, actor: &Actor, draft: Draft) -> i64 {
        let LockedHead { head, has_moved } =
            self.heads.get_mut(&business_id).expect("the log is locked");
        let mut event = Recorded {
            business_id,
            position: head.position + 1,
            stream: draft.stream,
            event_type: draft.event_type.to_owned(),
            version: draft.version,
            data: canonical_data(draft.data),
            actor: actor.clone(),
            at: head.at,
            hash: head.hash,
        };
        event.hash = head.hash.followed_by(&event.canonical());
        (head.position, head.hash, *has_moved) = (event.position, event.hash, true);
        self.pending.events.push(event);
        head.position
    }

    /// Ends a locked log for good, so that nothing is appended to it or projected from it again.
    /// Its events, keys, snapshots and read rows stay, for the caller to delete in steps.
    pub async fn remove_log(&mut self, business_id: BusinessId) -> sqlx::Result<()> {
        // Deleting the head first would wait for projectors that may be waiting for the head.
        sqlx::query!(
            "select from checkpoints where business_id = $1 order by projection for update",
            business_id.0,
        )
        .execute(self.connection())
        .await?;
        sqlx::query!("select set_config('lealtad.purging', $1::uuid::text, true)", business_id.0)
            .fetch_one(self.connection())
            .await?;
        sqlx::query!("delete from logs where business_id = $1", business_id.0)
            .execute(self.connection())
            .await?;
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
