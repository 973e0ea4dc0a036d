//! Reading logs, always a bounded page at a time.

use chrono::{DateTime, Utc};
use sqlx::{PgExecutor, QueryBuilder};
use uuid::Uuid;

use crate::{Head, Recorded};

pub const PAGE_EVENTS: i64 = 2000;

/// Which events to list. The default is all of them, oldest first.
#[derive(Debug, Default)]
pub struct Filter {
    pub stream: Option<String>,
    pub event_type: Option<String>,
    pub actor_id: Option<Uuid>,
    pub actor_kind: Option<String>,
    pub from: Option<DateTime<Utc>>,
    pub before: Option<DateTime<Utc>>,
    pub newest_first: bool,
    /// The last position of the previous page.
    pub past: Option<i64>,
}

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

pub async fn list(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
    filter: &Filter,
    limit: i64,
) -> sqlx::Result<Vec<Recorded>> {
    let mut query = QueryBuilder::new("select * from events where business_id = ");
    query.push_bind(business_id);
    for (column, text) in [
        ("stream", &filter.stream),
        ("type", &filter.event_type),
        ("actor_kind", &filter.actor_kind),
    ] {
        if let Some(text) = text {
            query.push(format_args!(" and {column} = ")).push_bind(text);
        }
    }
    for (comparison, time) in [(" and at >= ", filter.from), (" and at < ", filter.before)] {
        if let Some(time) = time {
            query.push(comparison).push_bind(time);
        }
    }
    if let Some(actor_id) = filter.actor_id {
        query.push(" and actor_id = ").push_bind(actor_id);
    }
    let (comparison, order) = if filter.newest_first { ("<", "desc") } else { (">", "asc") };
    if let Some(past) = filter.past {
        query.push(format_args!(" and position {comparison} ")).push_bind(past);
    }
    query.push(format_args!(" order by position {order} limit {limit}"));
    query.build_query_as().fetch_all(database).await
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
