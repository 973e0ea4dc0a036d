use chrono::{DateTime, Utc};
use lealtad_domain::{CustomerId, CustomerRef};

/// A card with its holder's contact, as the staff see it.
#[derive(Debug)]
pub struct CustomerRow {
    pub customer_id: CustomerId,
    pub customer_ref: CustomerRef,
    pub name: String,
    pub phone: String,
    pub email: Option<String>,
    pub stamps: i64,
    pub rewards_redeemed: i64,
    pub accepts_promotions: bool,
    pub enrolled_position: i64,
    pub enrolled_at: DateTime<Utc>,
}
