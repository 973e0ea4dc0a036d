//! Lists the events that match a filter, at a cost that does not follow the length of the log.

use chrono::{DateTime, Utc};
use lealtad_ids::{AccountId, BusinessId};
use lealtad_pool::Pool;
use sqlx::{Postgres, QueryBuilder};

use super::row::EventRow;
use crate::Recorded;

const COLUMNS: &str =
    "business_id, position, stream, type, version, data, actor_kind, actor_id, at, hash";
/// The columns of the index `events_by_kind`, spelled as it has them.
const KIND: &str = r#"type collate "C", actor_kind collate "C", coalesce(actor_id, '00000000-0000-0000-0000-000000000000')"#;
const BLOCK_EVENTS: i64 = 256;

/// Which events to list. The default is all of them, oldest first.
#[derive(Debug, Default)]
pub struct Filter {
    pub stream: Option<String>,
    pub event_type: Option<String>,
    pub actor_id: Option<AccountId>,
    pub actor_kind: Option<String>,
    pub from: Option<DateTime<Utc>>,
    pub before: Option<DateTime<Utc>>,
    pub newest_first: bool,
    /// The last position of the previous page.
    pub past: Option<i64>,
}

/// Positions, both included.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
}

pub async fn list(
    pool: &Pool,
    business_id: BusinessId,
    filter: &Filter,
    limit: i64,
) -> sqlx::Result<Vec<Recorded>> {
    let span = filter.span(pool, business_id).await?;
    let order = if filter.newest_first { "desc" } else { "asc" };
    let names_a_kind =
        filter.event_type.is_some() || filter.actor_kind.is_some() || filter.actor_id.is_some();
    let mut query = QueryBuilder::new("");
    if names_a_kind && filter.stream.is_none() {
        // A log has a few kinds of event: a type by an actor. This hops along the index from one
        // kind to the next, and takes the first page of each kind that matches.
        query.push(format_args!("with recursive kinds (type, actor_kind, actor_id) as ((select {KIND} from events where business_id = "));
        query.push_bind(business_id.0).push(format_args!(
            " order by 1, 2, 3 limit 1) union all select next.* from kinds k cross join lateral (
                 select {KIND} from events where ({KIND}) > (k.type, k.actor_kind, k.actor_id) and business_id = "
        ));
        query.push_bind(business_id.0).push(
            " order by 1, 2, 3 limit 1) next) select e.* from (select * from kinds where true",
        );
        filter.push_kind(&mut query);
        query.push(format_args!(
            ") k cross join lateral (select {COLUMNS} from events where ({KIND}) = (k.type, k.actor_kind, k.actor_id) and business_id = "
        ));
        query
            .push_bind(business_id.0)
            .push(format_args!(" and position / {BLOCK_EVENTS} between "));
        query
            .push_bind(span.first / BLOCK_EVENTS)
            .push(" and ")
            .push_bind(span.last / BLOCK_EVENTS);
        // The `+ 0` keeps the planner from walking the primary key instead.
        query
            .push(" and position + 0 between ")
            .push_bind(span.first)
            .push(" and ")
            .push_bind(span.last);
        query.push(format_args!(
            " order by position / {BLOCK_EVENTS} {order}, position {order} limit {limit}) e"
        ));
    } else {
        query.push(format_args!("select {COLUMNS} from events where "));
        match &filter.stream {
            None => query.push("business_id = ").push_bind(business_id.0),
            Some(stream) => {
                query.push("is_same_stream(business_id, stream, ").push_bind(business_id.0);
                query.push(", ").push_bind(stream).push(")")
            }
        };
        filter.push_kind(&mut query);
        query
            .push(" and position between ")
            .push_bind(span.first)
            .push(" and ")
            .push_bind(span.last);
    }
    query.push(format_args!(" order by position {order} limit {limit}"));
    let rows: Vec<EventRow> = query.build_query_as().fetch_all(pool).await?;
    Ok(rows.into_iter().map(Recorded::from).collect())
}

impl Filter {
    async fn span(&self, pool: &Pool, business_id: BusinessId) -> sqlx::Result<Span> {
        let mut span = Span { first: 1, last: i64::MAX };
        if let Some(from) = self.from {
            span.first = events_before(pool, business_id, from).await? + 1;
        }
        if let Some(before) = self.before {
            span.last = events_before(pool, business_id, before).await?;
        }
        match self.past {
            Some(past) if self.newest_first => span.last = span.last.min(past.saturating_sub(1)),
            Some(past) => span.first = span.first.max(past.saturating_add(1)),
            None => {}
        }
        Ok(span)
    }

    fn push_kind(&self, query: &mut QueryBuilder<Postgres>) {
        let texts = [("type", &self.event_type), ("actor_kind", &self.actor_kind)];
        for (column, text) in texts {
            if let Some(text) = text {
                query.push(format_args!(" and {column} = ")).push_bind(text);
            }
        }
        if let Some(actor_id) = self.actor_id {
            // In the index, the nil id stands for no actor, which is nobody's account.
            query.push(" and actor_id = ").push_bind(Some(actor_id.0).filter(|id| !id.is_nil()));
        }
    }
}

/// Time never decreases within a log, so this bisects its positions and needs no index of times.
async fn events_before(
    pool: &Pool,
    business_id: BusinessId,
    time: DateTime<Utc>,
) -> sqlx::Result<i64> {
    sqlx::query_scalar!(
        r#"with recursive search (low, high) as (
               select 0::bigint, position from logs where business_id = $1
               union all
               select case when is_before then middle else low end, case when is_before then high else middle - 1 end
               from search cross join lateral (select (low + high + 1) / 2 as middle) halfway
               left join lateral (select at < $2 as is_before from events
                                  where (business_id, position) = ($1, middle) limit 1) event on true
               where low < high)
           select coalesce(max(low), 0) as "count!" from search"#,
        business_id.0,
        time,
    )
    .fetch_one(pool)
    .await
}
