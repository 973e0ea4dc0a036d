//! The imports that a business has made: how each went, and what has changed since the first.

use std::time::Duration;

use lealtad_eventlog::Append;
use sha2::{Digest, Sha256};
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Caller, Error, Result, Service};

/// Longer than one chunk can wait for its lock.
const STALLED_AFTER: Duration = Duration::from_secs(15);

/// Summed over every attempt under one key.
#[derive(FromRow)]
pub struct Outcome {
    pub created: i32,
    pub balances_given: i32,
    pub is_finished: bool,
    pub is_stalled: bool,
}

/// What one transaction adds to an import's record.
#[derive(Default)]
pub(super) struct Advance {
    pub created: usize,
    pub balances_given: usize,
    pub is_finished: bool,
}

impl Service {
    /// Of the import that was sent with the caller's idempotency key.
    pub async fn import_outcome(&self, business_id: Uuid, caller: &Caller) -> Result<Outcome> {
        sqlx::query_as(
            "select created, balances_given, is_finished, advanced_at < now() - $3 as is_stalled
             from imports where (business_id, id) = ($1, $2)",
        )
        .bind(business_id)
        .bind(id_of(caller))
        .bind(STALLED_AFTER)
        .fetch_optional(self.pool())
        .await?
        .ok_or(Error::NotFound)
    }

    /// Whether a phone that an earlier import brought may have left its card since. Nothing is kept
    /// of an erased customer, so which one cannot be known. A file that overlaps the present
    /// customers counts as an earlier import, recorded or not.
    pub(super) async fn has_lost_phones_since_import(
        &self,
        business_id: Uuid,
        this_import: Uuid,
        overlaps: bool,
    ) -> Result<bool> {
        let lost = sqlx::query_scalar(
            r#"select exists (
                   select from events
                   where business_id = $1
                     and type collate "C" in ('CustomerDeleted', 'CardMergedAway', 'CustomerDetailsChanged')
                     and (type <> 'CustomerDetailsChanged' or data::jsonb -> 'fields' ? 'phone')
                     and position + 0 > case when $2 then 0
                         else (select min(position) from imports where business_id = $1 and id <> $3) end)"#,
        );
        Ok(lost.bind(business_id).bind(overlaps).bind(this_import).fetch_one(self.pool()).await?)
    }
}

pub(super) fn id_of(caller: &Caller) -> Uuid {
    caller.idempotency_key.as_ref().map_or_else(Uuid::new_v4, |key| {
        let hash = Sha256::new_with_prefix(caller.actor.id.unwrap_or_default()).chain_update(key);
        Uuid::from_slice(&hash.finalize()[..16]).expect("an id is 16 bytes")
    })
}

pub(super) async fn record(
    append: &mut Append,
    business_id: Uuid,
    id: Uuid,
    advance: Advance,
) -> sqlx::Result<()> {
    sqlx::query(
        "insert into imports values ($1, $2, $3, $4, $5, $6, now())
         on conflict (business_id, id) do update
         set created = imports.created + $4, balances_given = imports.balances_given + $5,
             is_finished = imports.is_finished or $6, advanced_at = now()",
    )
    .bind(business_id)
    .bind(id)
    .bind(append.head(business_id).position)
    .bind(advance.created as i32)
    .bind(advance.balances_given as i32)
    .bind(advance.is_finished)
    .execute(append.connection())
    .await?;
    Ok(())
}
