//! The customers as the staff see them.

use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{BusinessId, CustomerId};
use lealtad_eventlog::{StoredOption, StoredTime};
use lealtad_pool::Pool;

use super::{CARD_PROJECTIONS, matches, row::CustomerRow};
use crate::{Page, Read, Reads};

/// The id of a card that was merged away finds the customer who holds it now.
pub async fn find(
    reads: &Reads,
    business_id: BusinessId,
    customer_id: CustomerId,
) -> sqlx::Result<Read<Option<CustomerRow>>> {
    let query = sqlx::query_as!(
        CustomerRow,
        r#"select customer_id as "customer_id!", ref as customer_ref, name as "name!", phone as "phone!", email,
                  stamps, rewards_redeemed, accepts_promotions, enrolled_position,
                  enrolled_at as "enrolled_at: StoredTime", birthday,
                  active_at as "active_at!: StoredOption<DateTime<Utc>>",
                      enrolled_on as "enrolled_on!: StoredOption<NaiveDate>"
           from (select ref as holder_ref, customer_id, name, phone, email, birthday from cardholders
                 where business_id = $1 and card_id = $2 limit 1) holder
           cross join lateral (select ref, stamps, rewards_redeemed, accepts_promotions, enrolled_position, enrolled_at,
                                      active_at, enrolled_on
                               from customer_cards where (business_id, ref) = ($1, holder_ref) limit 1) card"#,
        business_id.0,
        customer_id.0,
    );
    reads.after(CARD_PROJECTIONS, business_id, query.fetch_optional(reads.pool())).await
}

/// The matches of `typed`, or the latest to enrol when it is too short to search for.
pub async fn search(
    reads: &Reads,
    business_id: BusinessId,
    typed: &str,
    cursor: Option<i64>,
) -> sqlx::Result<Read<Page<CustomerRow, i64>>> {
    let page = async {
        match matches::Terms::parse(typed) {
            Some(terms) => {
                matches::page(reads.pool(), business_id, &terms, cursor.unwrap_or(0)).await
            }
            None => recent(reads.pool(), business_id, cursor.unwrap_or(i64::MAX)).await,
        }
    };
    reads.after(CARD_PROJECTIONS, business_id, page).await
}

/// Every customer, in order of enrolment.
pub async fn all(reads: &Reads, business_id: BusinessId) -> sqlx::Result<Read<Vec<CustomerRow>>> {
    let query = sqlx::query_as!(
        CustomerRow,
        r#"select customer_id, ref as customer_ref, name, phone, email, stamps, rewards_redeemed,
                  accepts_promotions, enrolled_position, enrolled_at as "enrolled_at: StoredTime", birthday,
                  active_at as "active_at!: StoredOption<DateTime<Utc>>",
                      enrolled_on as "enrolled_on!: StoredOption<NaiveDate>"
           from customer_cards card
           cross join lateral (select customer_id, name, phone, email, birthday from contacts
                               where (business_id, ref) = (card.business_id, card.ref) limit 1) contact
           where business_id = $1 order by enrolled_position"#,
        business_id.0,
    );
    reads.after(CARD_PROJECTIONS, business_id, query.fetch_all(reads.pool())).await
}

async fn recent(
    pool: &Pool,
    business_id: BusinessId,
    before_position: i64,
) -> sqlx::Result<Page<CustomerRow, i64>> {
    let rows = sqlx::query_as!(
        CustomerRow,
        r#"select customer_id, ref as customer_ref, name, phone, email, stamps, rewards_redeemed,
                  accepts_promotions, enrolled_position, enrolled_at as "enrolled_at: StoredTime", birthday,
                  active_at as "active_at!: StoredOption<DateTime<Utc>>",
                      enrolled_on as "enrolled_on!: StoredOption<NaiveDate>"
           from customer_cards card
           cross join lateral (select customer_id, name, phone, email, birthday from contacts
                               where (business_id, ref) = (card.business_id, card.ref) limit 1) contact
           where business_id = $1 and enrolled_position < $2 order by enrolled_position desc limit $3"#,
        business_id.0,
        before_position,
        Page::<CustomerRow, i64>::ROWS_TO_FETCH,
    )
    .fetch_all(pool)
    .await?;
    Ok(Page::of(rows, |row| row.enrolled_position))
}
