use async_trait::async_trait;
use lealtad_domain::{CustomerRef, values::Phone};

use crate::commands::{Locked, Read, Stop};

/// Reads who has a phone number, if anyone does.
pub struct HolderOf(pub Phone);

#[async_trait]
impl Read for HolderOf {
    type State = Option<CustomerRef>;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Self::State, Stop> {
        let holder = sqlx::query_scalar!(
            "select ref from contacts where business_id = $1 and phone = $2",
            business.id.0,
            self.0.as_str()
        );
        Ok(holder.fetch_optional(business.connection()).await?.map(CustomerRef))
    }
}
