//! What happened at the counter, one entry an event. Time zones, merges, reversals and deletions can
//! all change what a past entry means, so they are applied when it is read, and no entry ever changes.

mod activity;
mod blocks;
mod cohorts;
mod favourites;
mod figures;
mod flags;
mod queries;
mod span;
#[cfg(test)]
mod tests;
mod visits;

use activity::Activity;
use async_trait::async_trait;
pub use cohorts::Cohort;
pub use favourites::Favourite;
pub use figures::{BestCustomer, Day, Figures, Sums};
pub use flags::{Flag, FlagKind};
use lealtad_domain::{BusinessId, Event, Replay};
use lealtad_eventlog::{Checkpoint, Decoded, Projection, ProjectionError, Table};
use lealtad_pool::Connection;
pub use queries::{Insights, Scope, Today, Warnings, cohorts, period, today};
pub use span::Span;
use sqlx::PgExecutor;

const NAME: &str = "insights";
const VERSION: i32 = 2;

const TABLE: Table = Table {
    name: "activity_blocks",
    title: "Actividad de las métricas",
    labels: &[
        ("amount", "cantidad"),
        ("happened_at", "cuándo ocurrió"),
        ("recorded_at", "cuándo se registró"),
        ("customer", "cliente"),
        ("actor_id", "quién lo hizo"),
        ("branch_id", "sucursal"),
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
        VERSION
    }

    fn tables(&self) -> &'static [&'static str] {
        &[TABLE.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let ends_block = |event: &&Decoded<Event>| event.position % blocks::POSITIONS == 0;
        let of_each_log = events.chunk_by(|one, next| one.business_id == next.business_id);
        for block in
            of_each_log.flat_map(|events| events.split_inclusive(ends_block)).collect::<Vec<_>>()
        {
            let (first, last) = (block[0], block[block.len() - 1]);
            if ends_block(&last) {
                let start = last.position - blocks::POSITIONS;
                let mut rows =
                    activity::in_log(&mut *connection, last.business_id, start, first.position - 1)
                        .await?;
                rows.extend(block.iter().copied().filter_map(Activity::of));
                blocks::seal(connection, last.business_id, last.position, &rows).await?;
            }
        }
        Ok(())
    }

    /// The pages have covered the log, so what is left is any row outside it.
    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let mut outside = rows_between(connection, business_id, i64::MIN, 0).await?;
        let unsealed = blocks::sealed_by(replayed.position) + 1;
        outside.extend(rows_between(connection, business_id, unsealed, i64::MAX).await?);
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
        let sealed = blocks::sealed_by(reached(connection, first.business_id).await?);
        let expected =
            events.iter().filter(|event| event.position <= sealed).filter_map(Activity::of);
        Ok(TABLE.differences(expected.map(|row| (row.position, row)), found))
    }
}

/// The last position that this version has taken in.
async fn reached(database: impl PgExecutor<'_>, business_id: BusinessId) -> sqlx::Result<i64> {
    let mut all = Checkpoint::of_log(database, business_id).await?.into_iter();
    Ok(all.find(|it| it.projection == NAME && it.version == VERSION).map_or(0, |it| it.position))
}

async fn rows_between(
    connection: &mut Connection,
    business_id: BusinessId,
    first: i64,
    last: i64,
) -> sqlx::Result<Vec<(i64, Activity)>> {
    let rows = blocks::between(connection, business_id, first, last).await?;
    Ok(rows.into_iter().map(|row| (row.position, row)).collect())
}
