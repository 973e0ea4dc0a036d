//! Reading a log a page at a time, and its streams.

mod filter;
mod row;
mod streams;
#[cfg(test)]
mod tests;

pub use filter::{Filter, list};
use lealtad_ids::BusinessId;
use row::EventRow;
use serde_json::value::RawValue;
use sqlx::PgExecutor;
pub use streams::{latest_of_stream, streams_since, stretches, whole_streams};

use crate::{Hash, Head, Recorded, StoredTime, column};

pub const PAGE_EVENTS: i64 = 2000;

pub async fn head(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
) -> sqlx::Result<Option<Head>> {
    sqlx::query_as!(
        Head,
        r#"select business_id, position, hash as "hash: Hash", at as "at: StoredTime"
           from logs where business_id = $1"#,
        business_id.0,
    )
    .fetch_optional(database)
    .await
}

pub async fn heads(database: impl PgExecutor<'_>) -> sqlx::Result<Vec<Head>> {
    sqlx::query_as!(
        Head,
        r#"select business_id, position, hash as "hash: Hash", at as "at: StoredTime"
           from logs order by business_id"#,
    )
    .fetch_all(database)
    .await
}

/// The next page of the events after `after`, up to and including `until`.
pub async fn page(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    after: i64,
    until: i64,
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select business_id, position, stream, type, version, data as "data: Box<RawValue>",
                  actor_kind, actor_id, at as "at: StoredTime", hash as "hash: Hash"
           from events where business_id = $1 and position > $2 and position <= $3
           order by position limit $4"#,
        business_id.0,
        after,
        until,
        PAGE_EVENTS,
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}

/// The events of many logs, each after its own position and in order. `limit` is for all of them
/// together, so when it is reached, the last logs may have had no turn.
pub async fn after_each(
    database: impl PgExecutor<'_>,
    positions: &[(BusinessId, i64)],
    limit: i64,
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select e.* from unnest($1::uuid[], $2::bigint[]) as log (business_id, position)
           cross join lateral (
               select business_id, position, stream, type, version, data as "data: Box<RawValue>",
                      actor_kind, actor_id, at as "at: StoredTime", hash as "hash: Hash"
               from events where business_id = log.business_id and position > log.position
               order by position limit $3) e
           limit $3"#,
        &column(positions, |(business_id, _)| business_id.0),
        &column(positions, |(_, position)| *position),
        limit,
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}

pub async fn at_positions(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    positions: &[i64],
) -> sqlx::Result<Vec<Recorded>> {
    if positions.is_empty() {
        return Ok(Vec::new());
    }
    sqlx::query_as!(
        EventRow,
        r#"select e.* from unnest($2::bigint[]) as wanted (position)
           cross join lateral (
               select business_id, position, stream, type, version, data as "data: Box<RawValue>",
                      actor_kind, actor_id, at as "at: StoredTime", hash as "hash: Hash"
               from events where (business_id, position) = ($1, wanted.position) limit 1) e"#,
        business_id.0,
        positions,
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}
