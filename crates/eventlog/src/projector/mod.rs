//! Keeps read tables in step with the logs. Rows and checkpoint commit together under the
//! checkpoint's lock, so any number of processes may project with no leader.

mod advance;
mod background;
mod checkpoints;
mod compare;
mod fresh;
mod rebuild;

use std::{panic::AssertUnwindSafe, sync::Arc};

use async_trait::async_trait;
pub use checkpoints::{Checkpoint, Status};
use chrono::{DateTime, Utc};
pub use compare::{DIFFERENCES_MAX, Table};
pub use fresh::Freshness;
use futures_util::FutureExt;
use lealtad_ids::{AccountId, BusinessId};
use lealtad_pool::Connection;

use crate::{EventLog, Recorded};

/// One read model, built from events `E` and checked against a state `S` replayed from them.
#[async_trait]
pub trait Projection<E, S>: Send + Sync {
    fn name(&self) -> &'static str;

    /// Starts at 1. Raising it makes every business's rows rebuild by themselves.
    fn version(&self) -> i32;

    /// Its tables, each with a `business_id` column.
    fn tables(&self) -> &'static [&'static str];

    /// Applies events of any number of businesses, each business's in order.
    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<E>],
    ) -> Result<(), ProjectionError>;

    /// For a table whose rows change again and again. A rebuild is one transaction, in which
    /// PostgreSQL keeps every version of a row and walks through them all at each update.
    fn gatherer(&self) -> Option<Box<dyn Gatherer<E>>> {
        None
    }

    /// Describes the rows of one business that differ from what `replayed` says they should be.
    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &S,
    ) -> sqlx::Result<Vec<String>>;

    /// The same for the rows of one page of a log. A table with a row for each event is checked
    /// here, so that no replay has to remember them all.
    async fn compare_page(
        &self,
        _connection: &mut Connection,
        _events: &[Decoded<E>],
    ) -> sqlx::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// Sums up a whole log in memory, so that a rebuild writes each row once.
#[async_trait]
pub trait Gatherer<E>: Send {
    fn add(&mut self, events: &[&Decoded<E>]);

    async fn write(self: Box<Self>, connection: &mut Connection) -> Result<(), ProjectionError>;
}

#[derive(Debug)]
pub struct Decoded<E> {
    pub business_id: BusinessId,
    pub position: i64,
    pub at: DateTime<Utc>,
    pub actor_id: Option<AccountId>,
    pub event: E,
}

impl<E> Decoded<E> {
    /// Decodes the event that must come right after `previous_position`.
    pub fn next(
        previous_position: i64,
        recorded: &Recorded,
        decode: impl FnOnce(&Recorded) -> Result<E, String>,
    ) -> Result<Self, ProjectionError> {
        let Recorded { business_id, position, at, .. } = *recorded;
        if position != previous_position + 1 {
            return Err(ProjectionError::Gap(previous_position + 1));
        }
        let event =
            decode(recorded).map_err(|cause| ProjectionError::Unreadable { position, cause })?;
        Ok(Self { business_id, position, at, actor_id: recorded.actor.id, event })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ProjectionError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error("event {position} cannot be read: {cause}")]
    Unreadable { position: i64, cause: String },
    #[error("event {0} is missing from the log")]
    Gap(i64),
    #[error("a row of {0} is missing")]
    MissingRow(&'static str),
    #[error("applying an event panicked")]
    Panicked,
}

/// For a query that reads events itself.
impl From<ProjectionError> for sqlx::Error {
    fn from(error: ProjectionError) -> Self {
        match error {
            ProjectionError::Database(error) => error,
            unreadable => Self::decode(unreadable),
        }
    }
}

pub struct Projector<E, S> {
    log: EventLog,
    projections: Projections<E, S>,
    decode: fn(&Recorded) -> Result<E, String>,
}

type Projections<E, S> = Vec<Arc<dyn Projection<E, S>>>;

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    pub fn new(
        log: EventLog,
        projections: Projections<E, S>,
        decode: fn(&Recorded) -> Result<E, String>,
    ) -> Arc<Self> {
        Arc::new(Self { log, projections, decode })
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.log.now()
    }

    pub fn projections(&self) -> &[Arc<dyn Projection<E, S>>] {
        &self.projections
    }

    /// A projector of only the named projections.
    pub fn only(&self, names: &[&str]) -> Arc<Self> {
        let chosen =
            self.projections.iter().filter(|projection| names.contains(&projection.name()));
        Self::new(self.log.clone(), chosen.cloned().collect(), self.decode)
    }

    fn names(&self) -> Vec<&'static str> {
        self.projections.iter().map(|projection| projection.name()).collect()
    }

    fn versions(&self) -> Vec<i32> {
        self.projections.iter().map(|projection| projection.version()).collect()
    }
}

/// Makes a panic an error, so that it pauses one business and not the projector of all.
async fn catch_panic<T>(
    work: impl Future<Output = Result<T, ProjectionError>>,
) -> Result<T, ProjectionError> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or(Err(ProjectionError::Panicked))
}
