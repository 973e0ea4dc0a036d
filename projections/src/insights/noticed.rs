//! The customers whom an owner may want to write to.

use std::{cmp::Reverse, collections::HashMap};

use chrono::{DateTime, Days, NaiveDate, Utc};
use lealtad_domain::business::Business;
use serde::Deserialize;
use uuid::Uuid;

use super::customers::Customers;
use crate::{PAGE_ITEMS, Page, Read, Reads, customer_card::CustomerRow};

const STAMPS_SHORT_MAX: i64 = 2;
const ABSENT_DAYS: Days = Days::new(30);

#[derive(Clone, Copy, Deserialize)]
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

impl Reads {
    /// The latest to enrol first. The cursor is a position of enrolment.
    pub async fn noticed(
        &self,
        business_id: Uuid,
        business: &Business,
        notice: Notice,
        cursor: Option<i64>,
    ) -> sqlx::Result<Read<Page<NoticedCustomer, i64>>> {
        let freshness = self.insights.catch_up(business_id).await?;
        let customers = Customers::load(&self.pool, business_id).await?;
        let last_visits = self.last_visits(business_id, &customers).await?;
        let goal = i64::from(business.card.stamps_per_reward.get());
        let absent_since = business.local_date(Utc::now()) - ABSENT_DAYS;
        let is_long_ago = |at: &DateTime<Utc>| business.local_date(*at) <= absent_since;
        let is_noticed = |row: &CustomerRow| match notice {
            Notice::CloseToReward => (goal - STAMPS_SHORT_MAX..goal).contains(&row.stamps),
            Notice::RewardWaiting => row.stamps >= goal,
            Notice::NotSeen => {
                customers.enrolled_at.get(&row.customer_id).is_some_and(is_long_ago)
                    && last_visits.get(&row.customer_id).is_none_or(is_long_ago)
            }
        };

        let mut rows = self.all_customers(business_id).await?.value;
        rows.retain(|row| row.enrolled_position < cursor.unwrap_or(i64::MAX) && is_noticed(row));
        rows.sort_unstable_by_key(|row| Reverse(row.enrolled_position));
        let noticed = rows.into_iter().take(PAGE_ITEMS + 1).map(|customer| NoticedCustomer {
            last_visit: last_visits.get(&customer.customer_id).map(|&at| business.local_date(at)),
            customer,
        });
        let page =
            Page::of(noticed.collect(), |one: &NoticedCustomer| one.customer.enrolled_position);
        Ok(Read { value: page, freshness })
    }

    /// By customer id.
    async fn last_visits(
        &self,
        business_id: Uuid,
        customers: &Customers,
    ) -> sqlx::Result<HashMap<Uuid, DateTime<Utc>>> {
        let by_card: Vec<(Uuid, DateTime<Utc>)> = sqlx::query_as(
            "select ref, max(happened_at) from activity
             where business_id = $1 and kind = 'visit' and position not in (select unnest($2::bigint[]))
             group by ref order by 2",
        )
        .bind(business_id)
        .bind(customers.reversed_positions.iter().copied().collect::<Vec<_>>())
        .fetch_all(&self.pool)
        .await?;
        // Of a customer's merged cards, the one that was used last comes last, and stays.
        Ok(by_card
            .into_iter()
            .filter_map(|(card, at)| Some((*customers.id_by_ref.get(&card)?, at)))
            .collect())
    }
}
