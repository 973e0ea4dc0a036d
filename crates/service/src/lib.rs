//! The use cases. Each module adds its own to [`Service`]: it runs the domain's decisions inside an
//! append, together with the claims and contacts that events may not hold. No read table is used.

pub mod accounts;
pub mod analytics;
pub mod audit;
pub mod commands;
pub mod import;
pub mod installation;
pub mod mail;
pub mod schema;
pub mod spreadsheet;
pub mod team;

mod caller;
mod codes;
mod contacts;
mod error;
mod platform;
mod pulse;
mod stored;

use std::sync::Arc;

pub use caller::{ActorKind, Caller};
pub use codes::Code;
pub use contacts::{Contact, DetailChanges, Details};
pub use error::{Error, Result};
use lealtad_domain::{Event, Replay, values::Plan};
use lealtad_eventlog::{EventLog, GroupCommit, Projector, Readiness};
use lealtad_pool::Pool;
pub use pulse::Pulse;
pub use stored::decode;
use tokio::sync::Notify;
use url::Url;

const SIGN_IN_CONNECTIONS: u32 = 1;
/// Those that the service opens apart from its log's pool, for what a stamp cannot do without.
pub const RESERVED_CONNECTIONS: u32 = lealtad_eventlog::WRITERS as u32 + SIGN_IN_CONNECTIONS;

pub struct Service {
    log: EventLog,
    projector: Arc<Projector<Event, Replay>>,
    settings: Settings,
    secret: String,
    writers: GroupCommit<commands::Handler>,
    readiness: Readiness,
    refolds: commands::Refolds,
    sessions: accounts::Sessions,
    hasher: accounts::Hasher,
    failures: accounts::Failures,
    mail_queued: Notify,
    timelines: audit::Timelines,
}

pub struct Settings {
    /// The start of every link that leaves the server.
    pub public_url: Url,
    pub default_plan: Plan,
}

impl Service {
    /// Needs a migrated database.
    pub async fn start(
        log: EventLog,
        projector: Arc<Projector<Event, Replay>>,
        settings: Settings,
    ) -> Result<Self> {
        let secret = installation::secret(log.pool()).await?;
        Ok(Self {
            writers: GroupCommit::start(&log, commands::Handler),
            readiness: Readiness::new(log.clone()),
            refolds: commands::Refolds::default(),
            sessions: accounts::Sessions::new(&secret, log.pool().apart(SIGN_IN_CONNECTIONS))?,
            hasher: accounts::Hasher::default(),
            failures: accounts::Failures::default(),
            mail_queued: Notify::new(),
            timelines: audit::Timelines::default(),
            log,
            projector,
            settings,
            secret,
        })
    }

    pub fn queue_depth(&self) -> usize {
        self.writers.queue_depth()
    }

    /// Succeeds if a stamp would commit now.
    pub async fn check_ready(&self) -> Result<()> {
        self.readiness.check().await.map_err(Error::Unavailable)
    }

    fn pool(&self) -> &Pool {
        self.log.pool()
    }
}
