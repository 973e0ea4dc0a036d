//! The customers whom an owner may want to write to. Each list is a range of an index, so a page
//! costs the same however many customers there are.

use std::{fmt, str::FromStr};

use chrono::{DateTime, Days, Utc};
use lealtad_domain::{BusinessId, CustomerId, start_of_day};
use lealtad_eventlog::StoredOption;
use lealtad_pool::Pool;
use serde::Deserialize;

use super::{NAME, standing};
use crate::{BranchFilter, Page, Read, Reads, business_profile::BusinessProfile};

const ABSENT_DAYS: Days = Days::new(30);
const ROWS: i64 = Page::<NoticedCustomer, NoticeCursor>::ROWS_TO_FETCH;

#[derive(Clone, Copy, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    CloseToReward,
    RewardWaiting,
    NotSeen,
}

pub struct NoticedCustomer {
    pub customer_id: CustomerId,
    pub name: String,
    pub phone: String,
    pub stamps: i64,
    pub accepts_promotions: bool,
    pub last_visit_at: Option<DateTime<Utc>>,
    enrolled_position: i64,
    /// Only in the list that it orders.
    seen_in_hour: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy)]
pub struct NoticeCursor {
    enrolled_position: i64,
    seen_in_hour: Option<DateTime<Utc>>,
}

/// Those not seen come the most recently seen first, and the others the latest to enrol first. A
/// customer is of the branch of their last visit.
pub async fn noticed(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    notice: Notice,
    branch: BranchFilter,
    cursor: Option<NoticeCursor>,
) -> sqlx::Result<Read<Page<NoticedCustomer, NoticeCursor>>> {
    let good_since = business.stamps_good_since(reads.now());
    let rows = async {
        let standing = match notice {
            Notice::CloseToReward => standing::CLOSE,
            Notice::RewardWaiting => standing::READY,
            Notice::NotSeen => {
                let first_recent_day =
                    business.local_date(reads.now()) - ABSENT_DAYS + Days::new(1);
                let since = start_of_day(first_recent_day, business.time_zone).unwrap_or_default();
                return not_seen_since(
                    reads.pool(),
                    business_id,
                    since,
                    good_since,
                    branch,
                    cursor,
                )
                .await;
            }
        };
        with_standing(reads.pool(), business_id, standing, good_since, branch, cursor).await
    };
    let cursor = |row: &NoticedCustomer| NoticeCursor {
        enrolled_position: row.enrolled_position,
        seen_in_hour: row.seen_in_hour,
    };
    Ok(reads.after(&[NAME], business_id, rows).await?.map(|rows| Page::of(rows, cursor)))
}

async fn with_standing(
    pool: &Pool,
    business_id: BusinessId,
    standing: i32,
    stamps_good_since: Option<DateTime<Utc>>,
    branch: BranchFilter,
    cursor: Option<NoticeCursor>,
) -> sqlx::Result<Vec<NoticedCustomer>> {
    let (is_any, branch_id) = branch.parameters();
    sqlx::query_as!(
        NoticedCustomer,
        r#"select customer_id, name, phone, stamps, accepts_promotions, enrolled_position,
                  last_visit_at as "last_visit_at!: StoredOption<DateTime<Utc>>", null::timestamptz as seen_in_hour
           from customer_cards card
           cross join lateral (select customer_id, name, phone from contacts
                               where (business_id, ref) = ($1, card.ref) limit 1) contact
           where business_id = $1 and standing > 0 and standing >= $2
             and (standing, enrolled_position) < ($2, $3) and (active_at < $7) is not true
             and ($4 or last_visit_branch_id is not distinct from $5)
           order by standing desc, enrolled_position desc limit $6"#,
        business_id.0,
        standing,
        cursor.map_or(i64::MAX, |cursor| cursor.enrolled_position),
        is_any,
        branch_id,
        ROWS,
        stamps_good_since,
    )
    .fetch_all(pool)
    .await
}

async fn not_seen_since(
    pool: &Pool,
    business_id: BusinessId,
    since: DateTime<Utc>,
    stamps_good_since: Option<DateTime<Utc>>,
    branch: BranchFilter,
    cursor: Option<NoticeCursor>,
) -> sqlx::Result<Vec<NoticedCustomer>> {
    let (is_any, branch_id) = branch.parameters();
    let after = cursor.and_then(|cursor| Some((cursor.seen_in_hour?, cursor.enrolled_position)));
    let (hour, position) = after.unwrap_or((since, 0)).min((since, 0));
    sqlx::query_as!(
        NoticedCustomer,
        r#"select customer_id, name, phone, accepts_promotions, enrolled_position,
                  case when active_at < $8 then 0 else stamps end as "stamps!",
                  last_visit_at as "last_visit_at!: StoredOption<DateTime<Utc>>",
                  seen_in_hour at time zone 'UTC' as "seen_in_hour!: StoredOption<DateTime<Utc>>"
           from customer_cards card
           cross join lateral (select customer_id, name, phone from contacts
                               where (business_id, ref) = ($1, card.ref) limit 1) contact
           where business_id = $1 and (seen_in_hour, enrolled_position) < ($3::timestamptz at time zone 'UTC', $4)
             and greatest(first_enrolled_at, last_visit_at) < $2
             and ($5 or last_visit_branch_id is not distinct from $6)
           order by card.seen_in_hour desc, enrolled_position desc limit $7"#,
        business_id.0,
        since,
        hour,
        position,
        is_any,
        branch_id,
        ROWS,
        stamps_good_since,
    )
    .fetch_all(pool)
    .await
}

impl fmt::Display for NoticeCursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.enrolled_position)?;
        self.seen_in_hour.map_or(Ok(()), |hour| write!(formatter, "_{}", hour.timestamp()))
    }
}

impl FromStr for NoticeCursor {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(2, '_');
        let enrolled_position = parts.next().unwrap_or_default().parse()?;
        let second: Option<u32> = parts.next().map(str::parse).transpose()?;
        let seen_in_hour = second.and_then(|second| DateTime::from_timestamp(second.into(), 0));
        Ok(Self { enrolled_position, seen_in_hour })
    }
}
