use async_trait::async_trait;
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{BusinessId, PromotionId, promotion::PromotionTerms};
use sqlx::{PgExecutor, types::Json};

use crate::{
    Error,
    commands::{Locked, Read, Stop},
};

pub struct Promotion {
    pub terms: Json<PromotionTerms>,
    pub message: String,
    pub position: i64,
    pub started_at: DateTime<Utc>,
    pub ended_at: Option<DateTime<Utc>>,
    /// The shop's day on which its recipients were last listed.
    pub listed_on: Option<NaiveDate>,
}

pub struct ThePromotion(pub PromotionId);

impl Promotion {
    pub(super) async fn find(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
        id: PromotionId,
    ) -> sqlx::Result<Option<Self>> {
        sqlx::query_as!(
            Self,
            r#"select terms as "terms: Json<PromotionTerms>", message, position, started_at, ended_at, listed_on
               from promotions where (business_id, id) = ($1, $2)"#,
            business_id.0,
            id.0,
        )
        .fetch_optional(database)
        .await
    }

    pub(super) fn id(&self) -> PromotionId {
        self.terms.promotion_id
    }
}

#[async_trait]
impl Read for ThePromotion {
    type State = Promotion;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Promotion, Stop> {
        let business_id = business.id;
        Ok(Promotion::find(business.connection(), business_id, self.0)
            .await?
            .ok_or(Error::NotFound)?)
    }
}
