//! What decides whether a row of activity still counts, and for whom.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerId, CustomerRef};
use lealtad_eventlog::StoredTime;
use lealtad_pool::Pool;

/// A deleted customer is in neither map. Merged cards lead to one customer id.
pub(super) struct Customers {
    pub id_by_ref: HashMap<CustomerRef, CustomerId>,
    /// The earliest enrolment of their cards.
    pub enrolled_at: HashMap<CustomerId, DateTime<Utc>>,
    pub reversed_positions: HashSet<i64>,
}

impl Customers {
    pub async fn load(pool: &Pool, business_id: BusinessId) -> sqlx::Result<Self> {
        let cards = sqlx::query!(
            r#"select card_ref as "card_ref!", customer_id as "customer_id!" from cardholders where business_id = $1"#,
            business_id.0,
        )
        .map(|card| (CustomerRef(card.card_ref), CustomerId(card.customer_id)));
        let id_by_ref: HashMap<_, _> = cards.fetch_all(pool).await?.into_iter().collect();

        let enrolments = sqlx::query!(
            r#"select ref as card, happened_at as "at: StoredTime" from activity
               where business_id = $1 and kind = 'enrolment'"#,
            business_id.0,
        );
        let mut enrolled_at = HashMap::new();
        for enrolment in enrolments.fetch_all(pool).await? {
            let Some(&customer_id) = id_by_ref.get(&CustomerRef(enrolment.card)) else { continue };
            let at = DateTime::from(enrolment.at);
            let earliest = enrolled_at.entry(customer_id).or_insert(at);
            *earliest = at.min(*earliest);
        }

        let reversals = sqlx::query_scalar!(
            "select amount from activity where business_id = $1 and kind = 'reversal'",
            business_id.0,
        );
        let reversed_positions = reversals.fetch_all(pool).await?.into_iter().collect();
        Ok(Self { id_by_ref, enrolled_at, reversed_positions })
    }
}
