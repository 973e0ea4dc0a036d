//! Reading, replaying, exporting and verifying logs. All of it works from the events themselves, a
//! page at a time, so memory follows the number of customers and not the length of the log.

mod browse;
mod claims;
mod examiner;
mod export;
mod history;
mod notes;
mod pacing;
mod state;
mod timeline;
mod verify;

pub use browse::{EventPage, EventQuery};
pub use examiner::{Finding, FindingKind, Verification};
pub use export::verify_export;
pub use history::{HistoryEntry, HistoryPage};
use lealtad_eventlog::{Head, read};
pub use notes::Note;
pub use state::{CustomerFilter, PastCustomer, PastState, Point};
pub(crate) use timeline::Timelines;
use uuid::Uuid;

use crate::{Error, Result, Service};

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
}
