use std::sync::Arc;

use chrono::{DateTime, SubsecRound, Utc};
use lealtad_ids::BusinessId;
use lealtad_pool::Pool;
use tokio::sync::broadcast;

use crate::{Hash, Receipt};

/// How many tasks the group commit runs. Each has a connection of its own.
pub const WRITERS: usize = 2;
const HINTS_KEPT: usize = 4096;

pub type Clock = Arc<dyn Fn() -> DateTime<Utc> + Send + Sync>;

/// The way in to every log of one database.
#[derive(Clone)]
pub struct EventLog {
    pool: Pool,
    /// The group commit's own, so that no read can keep a command waiting.
    pub(crate) writers_pool: Pool,
    clock: Clock,
    hints: broadcast::Sender<Arc<[BusinessId]>>,
}

/// The end of a log.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub business_id: BusinessId,
    pub position: i64,
    pub hash: Hash,
    pub at: DateTime<Utc>,
}

impl EventLog {
    pub fn new(pool: Pool) -> Self {
        Self::with_clock(pool, Arc::new(Utc::now))
    }

    pub fn with_clock(pool: Pool, clock: Clock) -> Self {
        Self {
            writers_pool: pool.apart(WRITERS as u32),
            pool,
            clock,
            hints: broadcast::Sender::new(HINTS_KEPT),
        }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// The logs that this process has just appended to. Hints can be lost, so they only save time.
    pub fn hints(&self) -> broadcast::Receiver<Arc<[BusinessId]>> {
        self.hints.subscribe()
    }

    /// Says that these businesses have changed. An append does so by itself.
    pub fn hint(&self, logs: Vec<BusinessId>) {
        if !logs.is_empty() {
            self.hints.send(logs.into()).ok();
        }
    }

    /// The present, as commands and reads take it.
    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)().trunc_subsecs(3)
    }
}

impl Head {
    pub fn receipt(&self) -> Receipt {
        Receipt { position: self.position, hash: self.hash }
    }
}
