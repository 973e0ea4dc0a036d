//! What happened at the counter, one row an event. Time zones, merges, reversals and deletions can
//! all change what a past row means, so they are applied when it is read and no row is ever rewritten.

mod activity;
mod customers;
mod noticed;
mod period;
#[cfg(test)]
mod tests;

use activity::Activity;
use async_trait::async_trait;
use lealtad_domain::{BusinessId, Event, Replay};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, Table};
use lealtad_pool::Connection;
pub use noticed::{Notice, NoticedCustomer, noticed};
pub use period::{Day, Flag, FlagKind, Insights, StaffTotals, period};

use crate::customer_card;

const NAME: &str = "insights";
/// What a query of insights waits for.
const INSIGHT_PROJECTIONS: &[&str] = &[customer_card::NAME, NAME];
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
        Ok(activity::insert(connection, &rows).await?)
    }

    /// The pages have covered the log, so what is left is any row outside it.
    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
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
    business_id: BusinessId,
    first: i64,
    last: i64,
) -> sqlx::Result<Vec<(i64, Activity)>> {
    let rows = activity::page_between(connection, business_id, first, last).await?;
    Ok(rows.into_iter().map(|row| (row.position, row)).collect())
}
