//! The customers whom an owner may want to write to.

use std::{cmp::Reverse, collections::HashMap};

use chrono::{DateTime, Days, NaiveDate, Utc};
use lealtad_domain::{BusinessId, CustomerId, CustomerRef};
use lealtad_eventlog::StoredTime;
use lealtad_pool::Pool;
use serde::Deserialize;

use super::{INSIGHT_PROJECTIONS, customers::Customers};
use crate::{
    PAGE_ITEMS, Page, Read, Reads,
    business_profile::BusinessProfile,
    customer_card::{self, CustomerRow},
};

const STAMPS_SHORT_MAX: i64 = 2;
const ABSENT_DAYS: Days = Days::new(30);

#[derive(Clone, Copy, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    CloseToReward,
    RewardWaiting,
    NotSeen,
}

pub struct NoticedCustomer {
    pub customer: CustomerRow,
    pub last_visit: Option<NaiveDate>,
}

/// The latest to enrol first. The cursor is a position of enrolment.
pub async fn noticed(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    notice: Notice,
    cursor: Option<i64>,
) -> sqlx::Result<Read<Page<NoticedCustomer, i64>>> {
    let page = page(reads, business_id, business, notice, cursor);
    reads.after(INSIGHT_PROJECTIONS, business_id, page).await
}

async fn page(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    notice: Notice,
    cursor: Option<i64>,
) -> sqlx::Result<Page<NoticedCustomer, i64>> {
    let customers = Customers::load(reads.pool(), business_id).await?;
    let last_visits = last_visits(reads.pool(), business_id, &customers).await?;
    let has_reward = |stamps| business.card.stamps_per_reward.rewards_in(stamps) > 0;
    let absent_since = business.local_date(reads.now()) - ABSENT_DAYS;
    let is_long_ago = |at: &DateTime<Utc>| business.local_date(*at) <= absent_since;
    let is_noticed = |row: &CustomerRow| match notice {
        Notice::CloseToReward => {
            !has_reward(row.stamps) && has_reward(row.stamps.saturating_add(STAMPS_SHORT_MAX))
        }
        Notice::RewardWaiting => has_reward(row.stamps),
        Notice::NotSeen => {
            customers.enrolled_at.get(&row.customer_id).is_some_and(is_long_ago)
                && last_visits.get(&row.customer_id).is_none_or(is_long_ago)
        }
    };

    let mut rows = customer_card::all(reads, business_id).await?.value;
    rows.retain(|row| row.enrolled_position < cursor.unwrap_or(i64::MAX) && is_noticed(row));
    rows.sort_unstable_by_key(|row| Reverse(row.enrolled_position));
    let noticed = rows.into_iter().take(PAGE_ITEMS + 1).map(|customer| NoticedCustomer {
        last_visit: last_visits.get(&customer.customer_id).map(|&at| business.local_date(at)),
        customer,
    });
    Ok(Page::of(noticed.collect(), |one| one.customer.enrolled_position))
}

async fn last_visits(
    pool: &Pool,
    business_id: BusinessId,
    customers: &Customers,
) -> sqlx::Result<HashMap<CustomerId, DateTime<Utc>>> {
    let reversed: Vec<i64> = customers.reversed_positions.iter().copied().collect();
    let by_card = sqlx::query!(
        r#"select ref as card, max(happened_at) as "at!: StoredTime" from activity
           where business_id = $1 and kind = 'visit' and position not in (select unnest($2::bigint[]))
           group by ref order by 2"#,
        business_id.0,
        &reversed,
    )
    .fetch_all(pool)
    .await?;
    // Of a customer's merged cards, the one that was used last comes last, and stays.
    let by_customer = by_card.into_iter().filter_map(|visit| {
        let customer_id = customers.id_by_ref.get(&CustomerRef(visit.card))?;
        Some((*customer_id, visit.at.into()))
    });
    Ok(by_customer.collect())
}
