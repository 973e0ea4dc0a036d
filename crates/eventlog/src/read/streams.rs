//! Reading single streams of a log.

use chrono::{DateTime, Utc};
use lealtad_ids::BusinessId;
use serde_json::value::RawValue;
use sqlx::PgExecutor;

use super::row::EventRow;
use crate::{Hash, Recorded, StoredTime, column};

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
           from events where is_same_stream(business_id, stream, $1, $2) and position < $3
           order by position desc limit $4"#,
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
               from events
               where is_same_stream(business_id, stream, wanted.business_id, wanted.stream)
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
               where is_same_stream(business_id, stream, $1, wanted.stream)
                 and position >= wanted.position and at < wanted.until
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

/// The events of some streams of one log from a time on. Time never decreases within a log, so each
/// stream is walked back only to its first event before then.
pub async fn streams_since(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    streams: &[String],
    since: DateTime<Utc>,
) -> sqlx::Result<Vec<Recorded>> {
    sqlx::query_as!(
        EventRow,
        r#"select e.* from unnest($2::text[]) as wanted (stream)
           cross join lateral (
               select business_id, position, stream, type, version, data as "data: Box<RawValue>",
                      actor_kind, actor_id, at as "at: StoredTime", hash as "hash: Hash"
               from events
               where is_same_stream(business_id, stream, $1, wanted.stream) and position > coalesce((
                   select position from events
                   where is_same_stream(business_id, stream, $1, wanted.stream) and at < $3
                   order by position desc limit 1), 0)
               order by position) e"#,
        business_id.0,
        streams,
        since,
    )
    .map(Recorded::from)
    .fetch_all(database)
    .await
}
