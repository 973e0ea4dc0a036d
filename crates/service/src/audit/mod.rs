//! Reading, replaying, exporting and verifying logs. All of it works from the events themselves, a
//! page at a time, so memory follows the number of customers and not the length of the log.

mod browse;
mod examiner;
mod export;
mod history;
mod state;
mod verify;

use std::time::Duration;

pub use browse::{EventPage, EventQuery};
pub use examiner::{Finding, FindingKind, Verification};
pub use export::verify_export;
pub use history::{HistoryEntry, HistoryPage};
use lealtad_eventlog::{Head, read};
pub use state::{CustomerFilter, PastCustomer, PastState, Point};
use tokio::{sync::SemaphorePermit, time::timeout};
use uuid::Uuid;

use crate::{Error, Result, Service};

/// Audits share the machine with the tills.
pub(crate) const REPLAYS_AT_ONCE: usize = 2;
const REPLAY_WAIT_MAX: Duration = Duration::from_secs(5);

/// Is told how much more has been done: events, or the bytes of a file.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

impl Service {
    pub async fn head(&self, business_id: Uuid) -> Result<Head> {
        read::head(self.pool(), business_id).await?.ok_or(Error::BusinessNotFound)
    }

    /// The head of every log, the platform's first.
    pub async fn heads(&self) -> Result<Vec<Head>> {
        Ok(read::heads(self.pool()).await?)
    }

    async fn replay_turn(&self) -> Result<SemaphorePermit<'_>> {
        let turn = timeout(REPLAY_WAIT_MAX, self.replays.acquire()).await.ok().and_then(Result::ok);
        turn.ok_or_else(|| Error::Unavailable("too many replays at once".to_owned()))
    }
}
