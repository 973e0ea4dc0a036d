use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::values::{Color, LogoUrl, StampsPerReward, Text, TextColorScheme};

/// The design of the stamp card. Its name is also the business's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = CardDesign)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub name: Text,
    pub reward: Text,
    pub color: Color,
    pub text_color_scheme: TextColorScheme,
    pub logo_url: LogoUrl,
    pub stamps_per_reward: StampsPerReward,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            name: Text::default(),
            reward: Text::literal("Tu Recompensa"),
            color: Color::cream(),
            text_color_scheme: TextColorScheme::Dark,
            logo_url: LogoUrl::default(),
            stamps_per_reward: StampsPerReward::default(),
        }
    }
}
