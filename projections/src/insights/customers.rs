//! What decides whether a row of activity still counts, and for whom.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use lealtad_pool::Pool;
use uuid::Uuid;

/// A deleted customer is in neither map. Merged cards lead to one customer id.
pub(super) struct Customers {
    pub id_by_ref: HashMap<Uuid, Uuid>,
    /// The earliest enrolment of their cards.
    pub enrolled_at: HashMap<Uuid, DateTime<Utc>>,
    pub reversed_positions: HashSet<i64>,
}

impl Customers {
    pub async fn load(pool: &Pool, business_id: Uuid) -> sqlx::Result<Self> {
        let cards = sqlx::query_as(
            "select ref, customer_id from contacts where business_id = $1
             union all select ref, survivor_id from merged_cards where business_id = $1",
        );
        let id_by_ref: HashMap<Uuid, Uuid> =
            cards.bind(business_id).fetch_all(pool).await?.into_iter().collect();

        let enrolments = sqlx::query_as(
            "select ref, happened_at from activity where business_id = $1 and kind = 'enrolment'",
        );
        let mut enrolled_at: HashMap<Uuid, DateTime<Utc>> = HashMap::new();
        for (card, at) in enrolments.bind(business_id).fetch_all(pool).await? {
            if let Some(&id) = id_by_ref.get::<Uuid>(&card) {
                enrolled_at
                    .entry(id)
                    .and_modify(|earliest| *earliest = (*earliest).min(at))
                    .or_insert(at);
            }
        }
        let reversals = sqlx::query_scalar(
            "select amount from activity where business_id = $1 and kind = 'reversal'",
        );
        let reversed_positions =
            reversals.bind(business_id).fetch_all(pool).await?.into_iter().collect();
        Ok(Self { id_by_ref, enrolled_at, reversed_positions })
    }
}
