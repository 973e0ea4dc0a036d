//! Reading logs, always a bounded page at a time.

mod filter;
mod row;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
pub use filter::{Filter, list};
use lealtad_ids::BusinessId;
use row::EventRow;
use serde_json::value::RawValue;
use sqlx::PgExecutor;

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

/// The latest events of one stream before a position, newest first.
pub async fn latest_of_stream(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    stream: &str,
    before: i64,
    limit: i64,
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select business_id, position, stream, type, version, data as "data: Box<RawValue>", actor_kind,
                  actor_id, at as "at: StoredTime", hash as "hash: Hash"
           from events where business_id = $1 and stream = $2 and position < $3
           order by stream desc, position desc limit $4"#,
        business_id.0,
        stream,
        before,
        limit,
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}

/// Some streams whole, each up to and including its own position.
pub async fn whole_streams(
    database: impl PgExecutor<'_>,
    streams: &[(BusinessId, String, i64)],
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select e.* from unnest($1::uuid[], $2::text[], $3::bigint[]) as wanted (business_id, stream, position)
           cross join lateral (
               select business_id, position, stream, type, version, data as "data: Box<RawValue>", actor_kind,
                      actor_id, at as "at: StoredTime", hash as "hash: Hash"
               from events where (business_id, stream) = (wanted.business_id, wanted.stream collate "C")
                             and position <= wanted.position
               order by position) e"#,
        &column(streams, |(business_id, ..)| business_id.0),
        column(streams, |(_, stream, _)| stream.as_str()) as Vec<&str>,
        &column(streams, |(.., position)| *position),
    ).map(Recorded::from).fetch_all(database).await
}

/// A stretch of each of some streams of one log: from its own position, until its own time.
pub async fn stretches(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    streams: &[(String, i64, DateTime<Utc>)],
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select e.* from unnest($2::text[], $3::bigint[], $4::timestamptz[]) as wanted (stream, position, until)
           cross join lateral (
               select business_id, position, stream, type, version, data as "data: Box<RawValue>",
                      actor_kind, actor_id, at as "at: StoredTime", hash as "hash: Hash"
               from events
               where (business_id, stream) = ($1, wanted.stream collate "C") and position >= wanted.position
               and at < wanted.until
             order by position) e"#,
        business_id.0,
        column(streams, |(stream, ..)| stream.as_str()) as Vec<&str>,
        &column(streams, |(_, position, _)| *position),
        &column(streams, |(.., until)| *until),
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}

/// Up to two streams whose names start with `prefix`: enough to tell whether it is ambiguous.
pub async fn streams_starting_with(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    prefix: &str,
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        "select distinct stream from events
         where business_id = $1 and stream >= $2 and stream < $2 || chr(1114111) order by stream limit 2",
        business_id.0,
        prefix,
    )
    .fetch_all(database)
    .await
}
