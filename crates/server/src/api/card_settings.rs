//! How a business's card looks, as its staff, its customers and its auditors are told.

use lealtad_domain::{PictureId, values::TextColorScheme};
use lealtad_projections::business_profile::BusinessProfile;
use serde::Serialize;
use utoipa::ToSchema;

use super::PREFIX;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CardSettings {
    name: String,
    reward: String,
    color: String,
    text_color_scheme: TextColorScheme,
    logo_url: String,
    stamps_per_reward: u32,
    /// A path on this server, which wins over `logoUrl`. In a past state, it answers 404 if the
    /// picture has since been replaced.
    #[schema(required)]
    uploaded_logo_url: Option<String>,
    /// Later versions add names.
    stamp_icon: String,
    /// Like `uploadedLogoUrl`, and wins over `stampIcon`. Null on the free plan.
    #[schema(required)]
    uploaded_stamp_url: Option<String>,
    /// False on the free plan.
    hides_lealtad: bool,
}

pub fn picture_path(slug: &str, picture_id: PictureId) -> String {
    format!("{PREFIX}/public/{slug}/pictures/{picture_id}")
}

impl From<&BusinessProfile> for CardSettings {
    fn from(business: &BusinessProfile) -> Self {
        let (card, brand) = (business.card.clone(), business.brand.shown_on(business.plan));
        let path = |picture_id| picture_path(&business.slug, picture_id);
        Self {
            name: card.name.into(),
            reward: card.reward.into(),
            color: card.color.into(),
            text_color_scheme: card.text_color_scheme,
            logo_url: card.logo_url.into(),
            stamps_per_reward: card.stamps_per_reward.get(),
            uploaded_logo_url: brand.logo_id.map(path),
            stamp_icon: brand.stamp_icon.into(),
            uploaded_stamp_url: brand.stamp_picture_id.map(path),
            hides_lealtad: brand.hides_lealtad,
        }
    }
}
