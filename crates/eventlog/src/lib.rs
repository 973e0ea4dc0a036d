//! Gapless, hash-chained event logs on PostgreSQL, one per business, and the projectors that follow
//! them. This crate knows nothing about loyalty: to it an event is a stream, a type and some JSON.
//!
//! Here a projection keeps a row for each visit. A reader catches up before it queries, and so sees
//! every event that was committed.
//!
//! ```
//! use lealtad_eventlog::{
//!     Actor, Append, Decoded, Draft, EventLog, Projection, ProjectionError, Projector,
//! };
//! use lealtad_ids::BusinessId;
//! use lealtad_pool::Connection;
//!
//! #[derive(serde::Deserialize)]
//! struct Visited {
//!     guests: i64,
//! }
//!
//! struct Visits;
//!
//! #[async_trait::async_trait]
//! impl Projection<Visited, ()> for Visits {
//!     fn name(&self) -> &'static str { "visits" }
//!     fn version(&self) -> i32 { 1 }
//!     fn tables(&self) -> &'static [&'static str] { &["visits"] }
//!
//!     async fn apply(
//!         &self,
//!         connection: &mut Connection,
//!         events: &[&Decoded<Visited>],
//!     ) -> Result<(), ProjectionError> {
//!         for visit in events {
//!             sqlx::query("insert into visits (business_id, guests) values ($1, $2)")
//!                 .bind(visit.business_id.0)
//!                 .bind(visit.event.guests)
//!                 .execute(&mut *connection)
//!                 .await?;
//!         }
//!         Ok(())
//!     }
//!
//!     // An audit calls this with a replayed state, of which this example has none.
//!     async fn compare(&self, _: &mut Connection, _: BusinessId, _: &()) -> sqlx::Result<Vec<String>> {
//!         Ok(Vec::new())
//!     }
//! }
//!
//! # #[tokio::main]
//! # async fn main() -> sqlx::Result<()> {
//! # let pool = lealtad_testbed::pool().await;
//! sqlx::query("create table visits (business_id uuid, guests bigint)").execute(&pool).await?;
//! let log = EventLog::new(pool.clone());
//! let projector = Projector::new(log.clone(), vec![std::sync::Arc::new(Visits)], |recorded| {
//!     serde_json::from_str(recorded.data.get()).map_err(|error| error.to_string())
//! });
//!
//! let shop = BusinessId(uuid::Uuid::new_v4());
//! let mut append = Append::begin(&log).await?;
//! append.create(shop).await?;
//! for guests in [2, 3] {
//!     let data = serde_json::json!({ "guests": guests });
//!     let visited = Draft { stream: "door".into(), event_type: "Visited", version: 1, data };
//!     append.push(shop, &Actor { id: None, kind: "public".into() }, visited);
//! }
//! append.commit().await?;
//!
//! projector.catch_up(shop).await?;
//! let guests = sqlx::query_scalar::<_, i64>("select guests from visits order by guests");
//! assert_eq!(guests.fetch_all(&pool).await?, [2, 3]);
//! # Ok(())
//! # }
//! ```

pub mod read;

mod append;
mod chain;
mod column;
mod event;
mod group_commit;
mod hash;
mod log;
mod projector;
mod readiness;
mod relay;
mod stored_time;

pub use append::{Append, IdempotencyKey, KeyRecord, Lock, Snapshot};
pub use chain::{Break, Chain, Receipt};
pub use column::column;
pub use event::{Actor, Draft, Recorded, format_time};
pub use group_commit::{BatchHandler, GroupCommit, WriteError};
pub use hash::Hash;
pub use log::{Clock, EventLog, Head, WRITERS};
pub use projector::{
    Checkpoint, DIFFERENCES_MAX, Decoded, Freshness, Gatherer, Projection, ProjectionError,
    Projector, Status, Table,
};
pub use readiness::Readiness;
pub use stored_time::{StoredOption, StoredTime};
