use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerId, CustomerRef};

use super::NAME;
use crate::{Read, Reads};

pub struct IdleCard {
    pub customer_id: CustomerId,
    /// With the ref, the cursor of the next page.
    pub month: DateTime<Utc>,
    pub customer_ref: CustomerRef,
}

/// The cards that have stamps and no activity since `before`. Beside those, it passes over only the
/// cards last active in that same month.
pub async fn idle(
    reads: &Reads,
    business_id: BusinessId,
    before: DateTime<Utc>,
    after: Option<(DateTime<Utc>, CustomerRef)>,
    limit: i64,
) -> sqlx::Result<Read<Vec<IdleCard>>> {
    let (month, card) =
        after.map_or((DateTime::UNIX_EPOCH, uuid::Uuid::nil()), |(month, card)| (month, card.0));
    let cards = sqlx::query_as!(
        IdleCard,
        r#"select customer_id as "customer_id!", idle_since_month at time zone 'UTC' as "month!", ref as "customer_ref!"
           from customer_cards card
           cross join lateral (select customer_id from contacts where (business_id, ref) = ($1, card.ref) limit 1) contact
           where business_id = $1 and (idle_since_month, ref) > ($3::timestamptz at time zone 'UTC', $4)
             and idle_since_month <= $2::timestamptz at time zone 'UTC' and active_at < $2
           order by idle_since_month, ref limit $5"#,
        business_id.0,
        before,
        month,
        card,
        limit,
    );
    // Only the first page waits, or each would first project the lapses of the one before.
    reads
        .after(
            if after.is_none() { &[NAME] } else { &[] },
            business_id,
            cards.fetch_all(reads.pool()),
        )
        .await
}
