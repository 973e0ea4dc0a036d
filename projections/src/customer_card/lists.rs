//! The customers as the staff see them.

use chrono::{DateTime, Utc};
use sqlx::FromRow;
use uuid::Uuid;

use super::search;
use crate::{Page, Read, Reads};

#[derive(Debug, FromRow)]
pub struct CustomerRow {
    pub customer_id: Uuid,
    #[sqlx(rename = "ref")]
    pub customer_ref: Uuid,
    pub name: String,
    pub phone: String,
    pub email: Option<String>,
    pub stamps: i64,
    pub rewards_redeemed: i64,
    pub accepts_promotions: bool,
    pub enrolled_position: i64,
    pub enrolled_at: DateTime<Utc>,
}

impl Reads {
    pub async fn customer(
        &self,
        business_id: Uuid,
        customer_id: Uuid,
    ) -> sqlx::Result<Read<Option<CustomerRow>>> {
        let query = sqlx::query_as(
            "select * from contacts join customer_cards using (business_id, ref)
             where business_id = $1 and customer_id = coalesce(
                 (select survivor_id from merged_cards where business_id = $1 and customer_id = $2), $2)",
        );
        let customer = query.bind(business_id).bind(customer_id).fetch_optional(&self.pool);
        Read::after(&self.cards, business_id, customer).await
    }

    /// The matches of `typed`, or the latest to enrol when it is too short to search for.
    pub async fn customers(
        &self,
        business_id: Uuid,
        typed: &str,
        cursor: Option<i64>,
    ) -> sqlx::Result<Read<Page<CustomerRow, i64>>> {
        let page = async {
            match search::Terms::parse(typed) {
                Some(terms) => {
                    search::page(&self.pool, business_id, &terms, cursor.unwrap_or(0)).await
                }
                None => self.recent_customers(business_id, cursor.unwrap_or(i64::MAX)).await,
            }
        };
        Read::after(&self.cards, business_id, page).await
    }

    /// How many customers would have fewer rewards waiting if one cost `proposed` stamps.
    pub async fn losing_a_reward(
        &self,
        business_id: Uuid,
        current: u32,
        proposed: u32,
    ) -> sqlx::Result<Read<i64>> {
        let count = sqlx::query_scalar(
            "select count(*) from customer_cards where business_id = $1 and stamps / $3 < stamps / $2",
        );
        let count = count.bind(business_id).bind(i64::from(current)).bind(i64::from(proposed));
        Read::after(&self.cards, business_id, count.fetch_one(&self.pool)).await
    }

    /// Every customer, in order of enrolment.
    pub async fn all_customers(&self, business_id: Uuid) -> sqlx::Result<Read<Vec<CustomerRow>>> {
        let rows = sqlx::query_as(
            "select * from customer_cards card
             cross join lateral (select customer_id, name, phone, email from contacts
                                 where (business_id, ref) = (card.business_id, card.ref) limit 1) contact
             where business_id = $1 order by enrolled_position",
        );
        Read::after(&self.cards, business_id, rows.bind(business_id).fetch_all(&self.pool)).await
    }

    async fn recent_customers(
        &self,
        business_id: Uuid,
        before_position: i64,
    ) -> sqlx::Result<Page<CustomerRow, i64>> {
        let rows = sqlx::query_as(
            "select * from customer_cards card
             cross join lateral (select customer_id, name, phone, email from contacts
                                 where (business_id, ref) = (card.business_id, card.ref) limit 1) contact
             where business_id = $1 and enrolled_position < $2 order by enrolled_position desc limit $3",
        )
        .bind(business_id)
        .bind(before_position)
        .bind(Page::<CustomerRow, i64>::ROWS_TO_FETCH)
        .fetch_all(&self.pool)
        .await?;
        Ok(Page::of(rows, |row: &CustomerRow| row.enrolled_position))
    }
}
