//! The write side's state of each stream, kept in step with its events.

use lealtad_ids::BusinessId;
use sqlx::PgExecutor;

use super::Append;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub business_id: BusinessId,
    pub stream: String,
    pub version: i32,
    pub state: String,
}

impl Snapshot {
    /// As the last commit left it, with no lock.
    pub async fn find(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
        stream: &str,
    ) -> sqlx::Result<Option<Self>> {
        sqlx::query_as!(
            Self,
            "select business_id, stream, version, state from snapshots where (business_id, stream) = ($1, $2)",
            business_id.0,
            stream,
        )
        .fetch_optional(database)
        .await
    }

    /// The next snapshots of a log in stream order, for walking all of them.
    pub async fn page(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
        after_stream: &str,
    ) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            "select business_id, stream, version, state from snapshots
             where business_id = $1 and stream > $2 order by stream limit $3",
            business_id.0,
            after_stream,
            crate::read::PAGE_EVENTS,
        )
        .fetch_all(database)
        .await
    }
}

impl Append {
    /// Those that exist of the snapshots of these streams of locked logs.
    pub async fn load_snapshots(
        &mut self,
        streams: impl Iterator<Item = (BusinessId, String)>,
    ) -> sqlx::Result<Vec<Snapshot>> {
        let (business_ids, streams): (Vec<_>, Vec<_>) =
            streams.map(|(id, stream)| (id.0, stream)).unzip();
        sqlx::query_as!(
            Snapshot,
            "select s.business_id, s.stream, s.version, s.state
             from unnest($1::uuid[], $2::text[]) as wanted (business_id, stream)
             join snapshots s using (business_id, stream)",
            &business_ids,
            &streams,
        )
        .fetch_all(self.connection())
        .await
    }

    /// Saves a snapshot with the commit. A stream may be saved once between two flushes.
    pub fn save_snapshot(&mut self, snapshot: Snapshot) {
        self.pending.snapshots.push(snapshot);
    }

    pub async fn discard_snapshots(&mut self, business_id: BusinessId) -> sqlx::Result<()> {
        sqlx::query!("delete from snapshots where business_id = $1", business_id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
