//! Once a log has passed a block of positions, that block's activity is packed into one row. The
//! database then hands over a year in a few thousand values instead of a million rows. What has
//! happened since the last block is read from the log, so most stamps write nothing here.

use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BranchId, BusinessId, CustomerRef};
use lealtad_eventlog::StoredTime;
use lealtad_pool::Connection;
use serde::{Deserialize, Serialize};
use sqlx::PgExecutor;
use uuid::Uuid;

use super::activity::{Activity, Kind};

pub(super) const POSITIONS: i64 = 512;
const BLOCKS_AT_ONCE: i64 = 64;

pub(super) struct Block {
    pub last_position: i64,
    entries: Vec<u8>,
}

/// A change to this shape is a new version of the projection.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Packed {
    pub actors: Vec<Option<AccountId>>,
    pub branches: Vec<Option<BranchId>>,
    /// In order of position.
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub position: i64,
    pub kind: Kind,
    pub amount: i64,
    pub happened_millisecond: i64,
    pub milliseconds_late: i64,
    pub card: uuid::Bytes,
    /// Places in the block's lists.
    pub actor: usize,
    pub branch: usize,
}

/// The last position of the last full block, in a log that has reached `position`.
pub(super) fn sealed_by(position: i64) -> i64 {
    position - position % POSITIONS
}

/// Stores the block that ends at `last_position`.
pub(super) async fn seal(
    connection: &mut Connection,
    business_id: BusinessId,
    last_position: i64,
    rows: &[Activity],
) -> sqlx::Result<()> {
    let Some(last_recorded_at) = rows.iter().map(|row| row.recorded_at).max() else {
        return Ok(());
    };
    sqlx::query!(
        "insert into activity_blocks (business_id, last_position, last_recorded_at, entries) values ($1, $2, $3, $4)",
        business_id.0,
        last_position,
        last_recorded_at,
        postcard::to_stdvec(&Packed::of(rows)).expect("entries are plain data"),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Some of the blocks that end before a position and have anything recorded since a time, the latest first.
pub(super) async fn page_before(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    position: i64,
    since: DateTime<Utc>,
) -> sqlx::Result<Vec<Block>> {
    sqlx::query_as!(
        Block,
        "select last_position, entries from activity_blocks
         where business_id = $1 and last_position < $2 and last_recorded_at >= $3
         order by last_position desc limit $4",
        business_id.0,
        position,
        since,
        BLOCKS_AT_ONCE,
    )
    .fetch_all(database)
    .await
}

/// At most how many entries the blocks with anything recorded since a time hold.
pub(super) async fn entries_since(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    since: DateTime<Utc>,
) -> sqlx::Result<usize> {
    let blocks = sqlx::query_scalar!(
        r#"select count(*) as "blocks!" from activity_blocks where business_id = $1 and last_recorded_at >= $2"#,
        business_id.0,
        since
    );
    Ok((blocks.fetch_one(database).await? * POSITIONS) as usize)
}

/// For verification: what blocks hold from `first` to `last`. One whose date would hide it from a
/// read counts as lacking what it hides.
pub(super) async fn between(
    database: impl PgExecutor<'_>,
    business_id: BusinessId,
    first: i64,
    last: i64,
) -> sqlx::Result<Vec<Activity>> {
    let blocks = sqlx::query!(
        r#"select last_position, entries, last_recorded_at as "last_recorded_at: StoredTime" from activity_blocks
           where business_id = $1 and last_position >= $2 and last_position < $3 order by last_position limit $4"#,
        business_id.0,
        first,
        last.saturating_add(POSITIONS),
        BLOCKS_AT_ONCE,
    );
    let mut rows = Vec::new();
    for found in blocks.fetch_all(database).await? {
        let dated = DateTime::from(found.last_recorded_at);
        let block = Block { last_position: found.last_position, entries: found.entries };
        let held = block.unpack()?.rows(business_id).into_iter();
        rows.extend(
            held.filter(|row| (first..=last).contains(&row.position) && row.recorded_at <= dated),
        );
    }
    Ok(rows)
}

impl Packed {
    pub fn of(rows: &[Activity]) -> Self {
        let mut packed = Self::default();
        for row in rows {
            packed.entries.push(Entry {
                position: row.position,
                kind: row.kind,
                amount: row.amount,
                happened_millisecond: row.happened_at.timestamp_millis(),
                milliseconds_late: (row.recorded_at - row.happened_at).num_milliseconds(),
                card: row.customer.0.into_bytes(),
                actor: place_in(&mut packed.actors, row.actor_id),
                branch: place_in(&mut packed.branches, row.branch_id),
            });
        }
        packed
    }

    fn rows(&self, business_id: BusinessId) -> Vec<Activity> {
        let time = |millisecond| DateTime::from_timestamp_millis(millisecond).unwrap_or_default();
        let row = |entry: &Entry| Activity {
            business_id,
            position: entry.position,
            amount: entry.amount,
            happened_at: time(entry.happened_millisecond),
            recorded_at: time(entry.recorded_millisecond()),
            customer: entry.card(),
            actor_id: self.actors[entry.actor],
            branch_id: self.branches[entry.branch],
            kind: entry.kind,
        };
        self.entries.iter().map(row).collect()
    }
}

impl Entry {
    pub fn card(&self) -> CustomerRef {
        CustomerRef(Uuid::from_bytes(self.card))
    }

    pub fn recorded_millisecond(&self) -> i64 {
        self.happened_millisecond.saturating_add(self.milliseconds_late)
    }
}

impl Block {
    pub fn unpack(&self) -> sqlx::Result<Packed> {
        let own_positions = self.last_position.saturating_sub(POSITIONS - 1)..=self.last_position;
        let is_whole = |packed: &Packed| {
            packed.entries.iter().all(|entry| {
                own_positions.contains(&entry.position)
                    && entry.actor < packed.actors.len()
                    && entry.branch < packed.branches.len()
            })
        };
        postcard::from_bytes(&self.entries).ok().filter(is_whole).ok_or_else(|| {
            sqlx::Error::ColumnDecode {
                index: r#""entries""#.to_owned(),
                source: "not a block of activity".into(),
            }
        })
    }
}

/// Adds it to a short list, unless it is there.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
