use std::time::Duration;

use lealtad_domain::BusinessId;

use super::{Shares, Turns};

/// Under a request's deadline, so that whoever waits in vain is told why.
const WAIT: Duration = Duration::from_secs(10);
const LONG_WAIT: Duration = Duration::from_secs(120);

/// The work whose cost follows the size of a business. Each kind has two places, and a business
/// takes one at a time, so the largest cannot keep the others waiting.
pub struct Workloads {
    /// Replays and verifications.
    pub replays: Turns,
    pub insights: Turns,
    /// Pages of the log and of its export.
    pub log_pages: Turns,
    /// Imports, exports and pictures, each of which holds a whole file in memory.
    pub files: Turns,
    /// Apart from the turns, so that a slow upload holds up no work.
    pub uploads: Shares<BusinessId>,
}

impl Default for Workloads {
    fn default() -> Self {
        Self {
            replays: Turns::new("replays", 2, 1, LONG_WAIT),
            insights: Turns::new("insights", 2, 1, WAIT),
            log_pages: Turns::new("pages of logs", 2, 1, WAIT),
            files: Turns::new("files", 2, 1, LONG_WAIT),
            uploads: Shares::new("uploads", 8, 2),
        }
    }
}
