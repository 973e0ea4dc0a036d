use async_trait::async_trait;
use lealtad_domain::{
    Event, PictureId,
    business::{Brand, BusinessEvent},
};
use serde::Serialize;

use super::Upload;
use crate::{
    Refusal, Result,
    access::Right,
    business::{Settings, TheSettings},
    commands::{Command, Fingerprint, IfMatch, Locked, Occasion, Unchanged},
};

/// Where on the card a picture goes.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Slot {
    Logo,
    Stamp,
}

pub struct ChangePicture {
    pub slot: Slot,
    /// `None` removes the picture.
    pub upload: Option<Upload>,
    pub if_match: IfMatch,
}

impl Slot {
    /// The longest side that its picture is kept at, in pixels.
    pub fn side(self) -> u32 {
        match self {
            Self::Logo => 512,
            Self::Stamp => 192,
        }
    }

    fn picture_in(self, brand: &Brand) -> Option<PictureId> {
        match self {
            Self::Logo => brand.logo_id,
            Self::Stamp => brand.stamp_picture_id,
        }
    }
}

#[async_trait]
impl Command for ChangePicture {
    type Reads = Unchanged<TheSettings>;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        let digest = self.upload.as_ref().map(|upload| &upload.digest);
        Fingerprint::of(("ChangePicture", self.slot, digest))
    }

    fn reads(&self) -> Self::Reads {
        Unchanged(TheSettings, self.if_match.clone())
    }

    fn decide(&self, Settings { business, .. }: &Settings, _: Occasion) -> Result<Vec<Event>> {
        let id = self.upload.as_ref().map(|upload| upload.id);
        if self.slot == Slot::Stamp && id.is_some() && !business.plan.is_paid() {
            return Err(Refusal::PAID_PLAN_REQUIRED.into());
        }
        if id == self.slot.picture_in(&business.brand) {
            return Ok(vec![]);
        }
        let brand = match self.slot {
            Slot::Logo => Brand { logo_id: id, ..business.brand.clone() },
            Slot::Stamp => Brand { stamp_picture_id: id, ..business.brand.clone() },
        };
        Ok(vec![Event::Business(BusinessEvent::BrandChanged(brand))])
    }

    async fn write_beside(
        &self,
        before: &Settings,
        locked: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let business_id = locked.id;
        if let Some(replaced) = self.slot.picture_in(&before.business.brand) {
            sqlx::query!(
                "delete from pictures where business_id = $1 and picture_id = $2",
                business_id.0,
                replaced.0,
            )
            .execute(locked.connection())
            .await?;
        }
        if let Some(Upload { id, picture, .. }) = &self.upload {
            sqlx::query!(
                "insert into pictures (business_id, picture_id, media_type, content) values ($1, $2, $3, $4)",
                business_id.0,
                id.0,
                picture.media_type,
                picture.content,
            )
            .execute(locked.connection())
            .await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use lealtad_domain::values::{Plan, Role};
    use uuid::Uuid;

    use super::*;
    use crate::{Error, brand::Picture, commands::testing::*};

    const OLD: Option<PictureId> = Some(PictureId(Uuid::from_u128(1)));
    const NEW: Option<PictureId> = Some(PictureId(Uuid::from_u128(2)));

    fn change(slot: Slot, id: Option<PictureId>) -> ChangePicture {
        let upload = id.map(|id| Upload { id, digest: String::new(), picture: Picture::default() });
        ChangePicture { slot, upload, if_match: IfMatch::default() }
    }

    fn branded(logo_id: Option<PictureId>, stamp_picture_id: Option<PictureId>) -> Event {
        BusinessEvent::BrandChanged(Brand { logo_id, stamp_picture_id, ..Brand::default() }).into()
    }

    fn moved_to(plan: Plan) -> Event {
        BusinessEvent::PlanChanged { plan, customer_limit: plan.customer_limit() }.into()
    }

    #[test]
    fn a_logo_is_free_and_a_stamp_is_paid() {
        let free = || given([registered()]);
        free().when(change(Slot::Logo, NEW)).then([branded(NEW, None)]);
        free().when(change(Slot::Stamp, NEW)).then_refused(Refusal::PAID_PLAN_REQUIRED);
        let paid = free().and([moved_to(Plan::Entrepreneur)]);
        paid.when(change(Slot::Stamp, NEW)).then([branded(None, NEW)]);
    }

    #[test]
    fn after_a_downgrade_the_stamp_is_kept_and_can_be_removed() {
        let downgraded = || {
            given([registered(), moved_to(Plan::Pro), branded(OLD, OLD), moved_to(Plan::Gratis)])
        };
        downgraded().when(change(Slot::Logo, NEW)).then([branded(NEW, OLD)]);
        downgraded().when(change(Slot::Stamp, None)).then([branded(OLD, None)]);
    }

    #[test]
    fn removing_what_is_not_there_records_nothing() {
        given([registered()]).when(change(Slot::Logo, None)).then([]);
    }

    #[test]
    fn a_cashier_changes_no_picture() {
        let cashier = given([registered()]).by(member(Role::Cashier));
        cashier.when(change(Slot::Logo, NEW)).then_fails(Error::Forbidden);
    }
}
