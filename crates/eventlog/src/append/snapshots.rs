//! The write side's state of each stream, kept in step with its events.

use sqlx::PgExecutor;
use uuid::Uuid;

use super::Append;

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Snapshot {
    pub business_id: Uuid,
    pub stream: String,
    pub version: i32,
    pub state: String,
}

impl Snapshot {
    /// The next snapshots of a log in stream order, for walking all of them.
    pub async fn page(
        database: impl PgExecutor<'_>,
        business_id: Uuid,
        after_stream: &str,
    ) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as("select * from snapshots where business_id = $1 and stream > $2 order by stream limit $3")
            .bind(business_id)
            .bind(after_stream)
            .bind(crate::read::PAGE_EVENTS)
            .fetch_all(database)
            .await
    }
}

impl Append {
    /// Those that exist of the snapshots of these streams of locked logs.
    pub async fn load_snapshots(
        &mut self,
        streams: impl Iterator<Item = (Uuid, String)>,
    ) -> sqlx::Result<Vec<Snapshot>> {
        let (business_ids, streams): (Vec<Uuid>, Vec<String>) = streams.unzip();
        sqlx::query_as(
            "select s.* from unnest($1::uuid[], $2::text[]) as wanted (business_id, stream)
             join snapshots s using (business_id, stream)",
        )
        .bind(business_ids)
        .bind(streams)
        .fetch_all(self.connection())
        .await
    }

    /// Saves a snapshot with the commit. A stream may be saved once between two flushes.
    pub fn save_snapshot(&mut self, snapshot: Snapshot) {
        self.pending.snapshots.push(snapshot);
    }

    pub async fn discard_snapshots(&mut self, business_id: Uuid) -> sqlx::Result<()> {
        sqlx::query("delete from snapshots where business_id = $1")
            .bind(business_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
