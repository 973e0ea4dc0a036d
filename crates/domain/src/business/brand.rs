use lealtad_ids::PictureId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::values::{Plan, StampIcon};

/// What makes a card the shop's own, beyond its name and colour. Pictures are kept beside the log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Brand {
    #[schema(required)]
    pub logo_id: Option<PictureId>,
    pub stamp_icon: StampIcon,
    /// Drawn in place of the icon. Needs a paid plan.
    #[schema(required)]
    pub stamp_picture_id: Option<PictureId>,
    /// Needs a paid plan.
    pub hides_lealtad: bool,
}

impl Brand {
    /// Paid options sleep on the free plan, so that an upgrade brings them back.
    pub fn shown_on(&self, plan: Plan) -> Self {
        if plan.is_paid() {
            self.clone()
        } else {
            Self { stamp_picture_id: None, hides_lealtad: false, ..self.clone() }
        }
    }
}
