//! Gapless, hash-chained event logs on PostgreSQL, one per business, and the projectors that follow
//! them. This crate knows nothing about loyalty: to it an event is a stream, a type and some JSON.

pub mod read;

mod append;
mod chain;
mod column;
mod event;

mod group_commit;
mod log;
mod projector;
mod readiness;
mod relay;
mod stored_time;

pub use append::{Append, IdempotencyKey, KeyRecord, Lock, Snapshot};
pub use chain::{Break, Chain, Hash, Receipt};
pub use column::column;
pub use event::{Actor, Draft, Recorded, format_time};

pub use group_commit::{BatchHandler, GroupCommit, WRITERS, WriteError};
pub use log::{Clock, EventLog, Head, PLATFORM_LOG};
pub use projector::{
    Checkpoint, Decoded, Freshness, Gatherer, Projection, ProjectionError, Projector, Status, Table,
};
pub use readiness::Readiness;
pub use stored_time::StoredTime;
