//! The imports that a business has made: how each went, and what has changed since the first.

use std::time::Duration;

use lealtad_domain::{
    BusinessId, Event,
    customer::{ContactField, CustomerEvent},
};
use lealtad_eventlog::{
    Append,
    read::{self, Filter},
};
use lealtad_pool::Pool;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    Error, Result,
    access::{Caller, Right},
    decode,
};

/// Longer than one chunk can wait for its lock.
const STALLED_AFTER: Duration = Duration::from_secs(15);
const EVENTS_PER_LOOK: i64 = 200;

/// Summed over every attempt under one key.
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

/// Of the import that was sent with the caller's idempotency key.
pub async fn outcome(pool: &Pool, caller: &Caller) -> Result<Outcome> {
    caller.require(Right::Manage)?;
    sqlx::query_as!(
        Outcome,
        r#"select created, balances_given, is_finished, advanced_at < now() - make_interval(secs => $3) as "is_stalled!"
           from imports where (business_id, id) = ($1, $2)"#,
        caller.business_id.0,
        id_of(caller),
        STALLED_AFTER.as_secs_f64(),
    )
    .fetch_optional(pool)
    .await?.ok_or(Error::NotFound)
}

/// Whether a phone that an earlier import brought may have left its card since. Nothing is kept
/// of an erased customer, so which one cannot be known. A file that overlaps the present
/// customers counts as an earlier import, recorded or not.
pub(super) async fn has_lost_phones_since_import(
    pool: &Pool,
    business_id: BusinessId,
    this_import: Uuid,
    overlaps: bool,
) -> Result<bool> {
    let first_import = sqlx::query_scalar!(
        "select min(position) from imports where business_id = $1 and id <> $2",
        business_id.0,
        this_import
    );
    let since = if overlaps { Some(0) } else { first_import.fetch_one(pool).await? };
    for event_type in ["CustomerDeleted", "CardMergedAway", "CustomerDetailsChanged"] {
        let mut filter =
            Filter { event_type: Some(event_type.to_owned()), past: since, ..Filter::default() };
        while filter.past.is_some() {
            let page = read::list(pool, business_id, &filter, EVENTS_PER_LOOK).await?;
            if page.iter().any(|recorded| decode(recorded).is_ok_and(|event| frees_a_phone(&event)))
            {
                return Ok(true);
            }
            filter.past = page.last().map(|recorded| recorded.position);
        }
    }
    Ok(false)
}

fn frees_a_phone(event: &Event) -> bool {
    match event {
        Event::Customer(_, CustomerEvent::CustomerDetailsChanged { fields }) => {
            fields.contains(&ContactField::Phone)
        }
        Event::Customer(_, change) => change.places_taken() < 0,
        _ => false,
    }
}

pub(super) fn id_of(caller: &Caller) -> Uuid {
    caller.idempotency_key.as_ref().map_or_else(Uuid::new_v4, |key| {
        let account_id = caller.principal.account_id().map_or(Uuid::nil(), |id| id.0);
        let hash = Sha256::new_with_prefix(account_id).chain_update(key);
        Uuid::from_slice(&hash.finalize()[..16]).expect("an id is 16 bytes")
    })
}

pub(super) async fn record(
    append: &mut Append,
    business_id: BusinessId,
    id: Uuid,
    advance: Advance,
) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into imports (business_id, id, position, created, balances_given, is_finished, advanced_at)
         values ($1, $2, $3, $4, $5, $6, now())
         on conflict (business_id, id) do update
         set created = imports.created + $4, balances_given = imports.balances_given + $5,
             is_finished = imports.is_finished or $6, advanced_at = now()",
        business_id.0,
        id,
        append.head(business_id).position,
        advance.created as i32,
        advance.balances_given as i32,
        advance.is_finished,
    )
    .execute(append.connection())
    .await?;
    Ok(())
}
