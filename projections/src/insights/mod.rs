//! What happened at the counter, one row an event. Time zones, merges, reversals and deletions can
//! all change what a past row means, so they are applied when it is read and no row is ever rewritten.

mod customers;
mod noticed;
mod period;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    Event, Replay,
    customer::{CustomerEvent, StampSource},
};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, Table, column};
use lealtad_pool::Connection;
pub use noticed::{Notice, NoticedCustomer};
pub use period::{Day, Flag, FlagKind, Insights, StaffTotals};
use serde::Serialize;
use sqlx::FromRow;
use uuid::Uuid;

pub(crate) const NAME: &str = "insights";
const TABLE: Table = Table {
    name: "activity",
    title: "Actividad de las métricas",
    labels: &[
        ("amount", "cantidad"),
        ("happened_at", "cuándo ocurrió"),
        ("recorded_at", "cuándo se registró"),
        ("customer", "cliente"),
        ("actor_id", "quién lo hizo"),
        ("kind", "tipo"),
    ],
};

pub(crate) struct Activities;

#[derive(Clone, Copy, PartialEq, Serialize, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "lowercase")]
enum Kind {
    Enrolment,
    Visit,
    Reward,
    Reversal,
}

#[derive(PartialEq, Serialize, FromRow)]
struct Activity {
    #[serde(skip)]
    business_id: Uuid,
    position: i64,
    amount: i64,
    #[sqlx(try_from = "lealtad_eventlog::StoredTime")]
    happened_at: DateTime<Utc>,
    #[sqlx(try_from = "lealtad_eventlog::StoredTime")]
    recorded_at: DateTime<Utc>,
    #[sqlx(rename = "ref")]
    customer: Uuid,
    actor_id: Option<Uuid>,
    kind: Kind,
}

impl Activity {
    fn server(&self) -> Option<(Uuid, i64)> {
        Some((self.actor_id?, self.position))
    }

    fn of(decoded: &Decoded<Event>) -> Option<Self> {
        let Decoded { business_id, position, at, actor_id, ref event } = *decoded;
        let Event::Customer(customer, event) = event else { return None };
        let actor_id = match *event {
            CustomerEvent::StampsAdded { given_by, .. } => given_by.or(actor_id),
            _ => actor_id,
        };
        let (kind, amount, given_at) = match *event {
            CustomerEvent::CustomerEnrolled {} => (Kind::Enrolment, 0, None),
            CustomerEvent::StampsAdded {
                source: StampSource::Visit, quantity, given_at, ..
            } => (Kind::Visit, quantity.into(), given_at),
            CustomerEvent::RewardRedeemed { .. } => (Kind::Reward, 0, None),
            _ => (Kind::Reversal, event.reverses()?, None),
        };
        let (happened_at, customer) = (given_at.unwrap_or(at), customer.0);
        Some(Self {
            business_id,
            position,
            amount,
            happened_at,
            recorded_at: at,
            customer,
            actor_id,
            kind,
        })
    }
}

#[async_trait]
impl Projection<Event, Replay> for Activities {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> i32 {
        1
    }

    fn tables(&self) -> &'static [&'static str] {
        &[TABLE.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let rows: Vec<Activity> = events.iter().copied().filter_map(Activity::of).collect();
        if rows.is_empty() {
            return Ok(());
        }
        sqlx::query(
            "insert into activity select * from unnest($1::uuid[], $2::bigint[], $3::bigint[], $4::timestamptz[],
                                                       $5::timestamptz[], $6::uuid[], $7::uuid[], $8::text[])",
        )
        .bind(column(&rows, |row| row.business_id))
        .bind(column(&rows, |row| row.position))
        .bind(column(&rows, |row| row.amount))
        .bind(column(&rows, |row| row.happened_at))
        .bind(column(&rows, |row| row.recorded_at))
        .bind(column(&rows, |row| row.customer))
        .bind(column(&rows, |row| row.actor_id))
        .bind(column(&rows, |row| row.kind))
        .execute(connection)
        .await?;
        Ok(())
    }

    /// The pages have covered the log, so what is left is any row outside it.
    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: Uuid,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let mut outside = rows_between(connection, business_id, i64::MIN, 0).await?;
        outside
            .extend(rows_between(connection, business_id, replayed.position + 1, i64::MAX).await?);
        Ok(TABLE.differences([], outside))
    }

    async fn compare_page(
        &self,
        connection: &mut Connection,
        events: &[Decoded<Event>],
    ) -> sqlx::Result<Vec<String>> {
        let (Some(first), Some(last)) = (events.first(), events.last()) else {
            return Ok(Vec::new());
        };
        let found =
            rows_between(connection, first.business_id, first.position, last.position).await?;
        Ok(TABLE.differences(
            events.iter().filter_map(Activity::of).map(|row| (row.position, row)),
            found,
        ))
    }
}

async fn rows_between(
    connection: &mut Connection,
    business_id: Uuid,
    first: i64,
    last: i64,
) -> sqlx::Result<Vec<(i64, Activity)>> {
    let query = sqlx::query_as(
        "select * from activity where business_id = $1 and position between $2 and $3 order by position limit $4",
    );
    let rows: Vec<Activity> = query
        .bind(business_id)
        .bind(first)
        .bind(last)
        .bind(lealtad_eventlog::read::PAGE_EVENTS)
        .fetch_all(connection)
        .await?;
    Ok(rows.into_iter().map(|row| (row.position, row)).collect())
}
