use async_trait::async_trait;
use lealtad_domain::{Event, PromotionId, business::BusinessEvent};

use super::promotion::{Promotion, ThePromotion};
use crate::{
    Result,
    access::Right,
    commands::{Command, Fingerprint, Locked, Occasion},
};

/// Nobody else is written to. The gifts that it has given stay.
pub struct StopPromotion(pub PromotionId);

#[async_trait]
impl Command for StopPromotion {
    type Reads = ThePromotion;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("StopPromotion", self.0))
    }

    fn reads(&self) -> Self::Reads {
        ThePromotion(self.0)
    }

    fn decide(&self, promotion: &Promotion, _: Occasion) -> Result<Vec<Event>> {
        let end = Event::Business(BusinessEvent::PromotionEnded { promotion_id: self.0 });
        Ok(if promotion.ended_at.is_none() { vec![end] } else { vec![] })
    }

    async fn write_beside(&self, _: &Promotion, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        record_end(business, self.0).await
    }
}

/// Its recipients' rows stay as they are, so this takes no longer for a large group.
pub(super) async fn record_end(business: &mut Locked<'_, '_>, id: PromotionId) -> sqlx::Result<()> {
    sqlx::query!(
        "update promotions set ended_at = $3 where (business_id, id) = ($1, $2) and ended_at is null",
        business.id.0,
        id.0,
        business.now(),
    )
        .execute(business.connection()).await?;
    Ok(())
}
