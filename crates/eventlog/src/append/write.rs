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
        let (loaded, snapshots) = self.with_their_rows(snapshots);
        // In a select list, `unnest` hands over its values without storing them first.
        let rewritten = sqlx::query!(
            "with new_events as (
                 insert into events (business_id, position, stream, type, version, data, actor_kind, actor_id, at, hash)
                 select unnest($1::uuid[]), unnest($2::bigint[]), unnest($3::text[]), unnest($4::text[]),
                        unnest($5::int[]), unnest($6::text[])::json, unnest($7::text[]), unnest($8::uuid[]),
                        unnest($9::timestamptz[]), unnest($10::bytea[])
             ), new_keys as (
                 insert into idempotency_keys (business_id, key_hash, position, request_digest, personal_stream)
                 select unnest($11::uuid[]), unnest($12::uuid[]), unnest($13::bigint[]), unnest($14::bytea[]),
                        unnest($15::text[])
             ), new_snapshots as (
                 insert into snapshots (business_id, stream, version, state)
                 select unnest($16::uuid[]), unnest($17::text[]), unnest($18::int[]), unnest($19::text[])
                 on conflict (business_id, stream) do update set version = excluded.version, state = excluded.state
             ), moved_heads as (
                 update logs set position = moved.position, hash = moved.hash, at = moved.at
                 from (select unnest($20::uuid[]), unnest($21::bigint[]), unnest($22::bytea[]),
                              unnest($23::timestamptz[])) as moved (business_id, position, hash, at)
                 where logs.business_id = moved.business_id
             )
             update snapshots set version = loaded.version, state = loaded.state
             from (select unnest($24::text[])::tid, unnest($25::int[]), unnest($26::text[]))
                 as loaded (place, version, state)
             where snapshots.ctid = loaded.place",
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
            column(&loaded, |(row, _)| row.as_str()) as Vec<&str>,
            &column(&loaded, |(_, snapshot)| snapshot.version),
            column(&loaded, |(_, snapshot)| snapshot.state.as_str()) as Vec<&str>,
        )
        .execute(self.connection())
        .await?;
        if rewritten.rows_affected() != loaded.len() as u64 {
            return Err(sqlx::Error::Protocol(
                "a snapshot changed under its log's lock".to_owned(),
            ));
        }
        Ok(())
    }
}
