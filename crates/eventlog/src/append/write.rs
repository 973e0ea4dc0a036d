//! Sends all that an append has gathered as one statement, whatever the size of the batch.

use super::{Append, KeyRecord, Snapshot};
use crate::{Head, Recorded, column};

const WRITE: &str = "
    with new_events as (
        insert into events
        select * from unnest($1::uuid[], $2::bigint[], $3::text[], $4::text[], $5::int[], $6::text[]::json[],
                             $7::text[], $8::uuid[], $9::timestamptz[], $10::bytea[])
    ), new_keys as (
        insert into idempotency_keys
        select * from unnest($11::uuid[], $12::uuid[], $13::bigint[], $14::bytea[], $15::text[])
    ), new_snapshots as (
        insert into snapshots
        select * from unnest($16::uuid[], $17::text[], $18::int[], $19::text[])
        on conflict (business_id, stream) do update set version = excluded.version, state = excluded.state
    )
    update logs set position = moved.position, hash = moved.hash, at = moved.at
    from unnest($20::uuid[], $21::bigint[], $22::bytea[], $23::timestamptz[]) as moved (business_id, position, hash, at)
    where logs.business_id = moved.business_id";

#[derive(Default)]
pub(super) struct Pending {
    pub events: Vec<Recorded>,
    pub keys: Vec<KeyRecord>,
    pub snapshots: Vec<Snapshot>,
}

impl Append {
    /// Writes what is pending, so that later statements of this transaction see it.
    pub async fn flush(&mut self) -> sqlx::Result<()> {
        let Pending { events, keys, snapshots } = std::mem::take(&mut self.pending);
        if events.is_empty() && keys.is_empty() && snapshots.is_empty() {
            return Ok(());
        }
        let heads: Vec<Head> = self
            .heads
            .values()
            .filter(|locked| locked.has_moved)
            .map(|locked| locked.head)
            .collect();
        sqlx::query(WRITE)
            .bind(column(&events, |event| event.business_id))
            .bind(column(&events, |event| event.position))
            .bind(column(&events, |event| event.stream.as_str()))
            .bind(column(&events, |event| event.event_type.as_str()))
            .bind(column(&events, |event| event.version))
            .bind(column(&events, |event| event.data.get()))
            .bind(column(&events, |event| &*event.actor.kind))
            .bind(column(&events, |event| event.actor.id))
            .bind(column(&events, |event| event.at))
            .bind(column(&events, |event| event.hash))
            .bind(column(&keys, |key| key.business_id))
            .bind(column(&keys, |key| key.key_hash))
            .bind(column(&keys, |key| key.position))
            .bind(column(&keys, |key| key.request_digest))
            .bind(column(&keys, |key| key.personal_stream.as_deref()))
            .bind(column(&snapshots, |snapshot| snapshot.business_id))
            .bind(column(&snapshots, |snapshot| snapshot.stream.as_str()))
            .bind(column(&snapshots, |snapshot| snapshot.version))
            .bind(column(&snapshots, |snapshot| snapshot.state.as_str()))
            .bind(column(&heads, |head| head.business_id))
            .bind(column(&heads, |head| head.position))
            .bind(column(&heads, |head| head.hash))
            .bind(column(&heads, |head| head.at))
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
