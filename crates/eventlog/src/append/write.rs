//! Sends all that an append has gathered as one statement, whatever the size of the batch.

use uuid::Uuid;

use super::{Append, KeyRecord, Snapshot};
use crate::{Hash, Head, Recorded, column};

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
        sqlx::query!(
            "with new_events as (
                 insert into events (business_id, position, stream, type, version, data, actor_kind, actor_id, at, hash)
                 select * from unnest($1::uuid[], $2::bigint[], $3::text[], $4::text[], $5::int[], $6::text[]::json[],
                                      $7::text[], $8::uuid[], $9::timestamptz[], $10::bytea[])
             ), new_keys as (
                 insert into idempotency_keys (business_id, key_hash, position, request_digest, personal_stream)
                 select * from unnest($11::uuid[], $12::uuid[], $13::bigint[], $14::bytea[], $15::text[])
             ), new_snapshots as (
                 insert into snapshots (business_id, stream, version, state)
                 select * from unnest($16::uuid[], $17::text[], $18::int[], $19::text[])
                 on conflict (business_id, stream) do update set version = excluded.version, state = excluded.state
             )
             update logs set position = moved.position, hash = moved.hash, at = moved.at
             from unnest($20::uuid[], $21::bigint[], $22::bytea[], $23::timestamptz[])
                 as moved (business_id, position, hash, at)
             where logs.business_id = moved.business_id",
            &column(&events, |event| event.business_id.0),
            &column(&events, |event| event.position),
            column(&events, |event| event.stream.as_str()) as Vec<&str>,
            column(&events, |event| event.event_type.as_str()) as Vec<&str>,
            &column(&events, |event| event.version),
            column(&events, |event| event.data.get()) as Vec<&str>,
            column(&events, |event| &*event.actor.kind) as Vec<&str>,
            column(&events, |event| event.actor.id.map(|id| id.0)) as Vec<Option<Uuid>>,
            &column(&events, |event| event.at),
            column(&events, |event| event.hash) as Vec<Hash>,
            &column(&keys, |key| key.business_id.0),
            &column(&keys, |key| key.key_hash),
            &column(&keys, |key| key.position),
            column(&keys, |key| key.request_digest.as_deref()) as Vec<Option<&[u8]>>,
            column(&keys, |key| key.personal_stream.as_deref()) as Vec<Option<&str>>,
            &column(&snapshots, |snapshot| snapshot.business_id.0),
            column(&snapshots, |snapshot| snapshot.stream.as_str()) as Vec<&str>,
            &column(&snapshots, |snapshot| snapshot.version),
            column(&snapshots, |snapshot| snapshot.state.as_str()) as Vec<&str>,
            &column(&heads, |head| head.business_id.0),
            &column(&heads, |head| head.position),
            column(&heads, |head| head.hash) as Vec<Hash>,
            &column(&heads, |head| head.at),
        )
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
