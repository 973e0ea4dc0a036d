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
        let rows = sqlx::query!(
            r#"select s.business_id, s.stream, s.version, s.state, s.ctid::text as "row!"
               from unnest($1::uuid[], $2::text[]) as wanted (business_id, stream)
               join snapshots s using (business_id, stream)"#,
            &business_ids,
            &streams,
        );
        let rows = rows.fetch_all(self.connection()).await?;
        self.snapshot_rows.reserve(rows.len());
        let snapshots = rows.into_iter().map(|found| {
            let business_id = found.business_id.into();
            self.snapshot_rows.insert((business_id, found.stream.clone()), found.row);
            Snapshot {
                business_id,
                stream: found.stream,
                version: found.version,
                state: found.state,
            }
        });
        Ok(snapshots.collect())
    }

    /// Saves a snapshot with the commit. A stream may be saved once between two flushes.
    pub fn save_snapshot(&mut self, snapshot: Snapshot) {
        self.pending.snapshots.push(snapshot);
    }

    /// Parts the snapshots that were loaded, each with its row, from the others. Only the holder of a
    /// log's lock moves such a row, so it is written there, which spares a search of the index.
    pub(super) fn with_their_rows(
        &mut self,
        snapshots: Vec<Snapshot>,
    ) -> (Vec<(String, Snapshot)>, Vec<Snapshot>) {
        let (mut loaded, mut others) = (Vec::with_capacity(snapshots.len()), Vec::new());
        for snapshot in snapshots {
            match self.snapshot_rows.remove(&(snapshot.business_id, snapshot.stream.clone())) {
                Some(row) => loaded.push((row, snapshot)),
                None => others.push(snapshot),
            }
        }
        (loaded, others)
    }

    pub async fn discard_snapshots(&mut self, business_id: BusinessId) -> sqlx::Result<()> {
        self.snapshot_rows.retain(|&(id, _), _| id != business_id);
        sqlx::query!("delete from snapshots where business_id = $1", business_id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
