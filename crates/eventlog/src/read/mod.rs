//! Reading logs, always a bounded page at a time.

mod filter;

pub use filter::{Filter, list};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{Head, Recorded};

pub const PAGE_EVENTS: i64 = 2000;

pub async fn head(database: impl PgExecutor<'_>, business_id: Uuid) -> sqlx::Result<Option<Head>> {
    sqlx::query_as("select * from logs where business_id = $1")
        .bind(business_id)
        .fetch_optional(database)
        .await
}

pub async fn heads(database: impl PgExecutor<'_>) -> sqlx::Result<Vec<Head>> {
    sqlx::query_as("select * from logs order by business_id").fetch_all(database).await
}

/// The next page of the events after `after`, up to and including `until`.
pub async fn page(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    after: i64,
    until: i64,
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as(
        "select * from events where business_id = $1 and position > $2 and position <= $3 order by position limit $4",
    )
    .bind(business_id)
    .bind(after)
    .bind(until)
    .bind(PAGE_EVENTS)
    .fetch_all(database)
    .await
}

pub async fn at_positions(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    positions: &[i64],
) -> sqlx::Result<Vec<Recorded>> {
    if positions.is_empty() {
        return Ok(Vec::new());
    }
    sqlx::query_as(
        "select e.* from unnest($2::bigint[]) as wanted (position)
         cross join lateral (select * from events where (business_id, position) = ($1, wanted.position) limit 1) e",
    )
    .bind(business_id)
    .bind(positions)
    .fetch_all(database)
    .await
}

/// Up to two streams whose names start with `prefix`: enough to tell whether it is ambiguous.
pub async fn streams_starting_with(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    prefix: &str,
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar(
        "select distinct stream from events
         where business_id = $1 and stream >= $2 and stream < $2 || chr(1114111) order by stream limit 2",
    )
    .bind(business_id)
    .bind(prefix)
    .fetch_all(database)
    .await
}
