use serde::{Deserialize, Serialize};

use crate::values::{Color, LogoUrl, StampsPerReward, Text, TextColorScheme};

/// The design of the stamp card. Its name is also the business's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub name: Text,
    pub reward: Text,
    pub color: Color,
    pub text_color_scheme: TextColorScheme,
    pub logo_url: LogoUrl,
    pub stamps_per_reward: StampsPerReward,
}

/// The parts of a card to change. `None` keeps a part as it is.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CardChanges {
    pub name: Option<Text>,
    pub reward: Option<Text>,
    pub color: Option<Color>,
    pub text_color_scheme: Option<TextColorScheme>,
    pub logo_url: Option<LogoUrl>,
    pub stamps_per_reward: Option<StampsPerReward>,
}

impl Card {
    pub(super) fn with(self, changes: CardChanges) -> Self {
        Self {
            name: changes.name.unwrap_or(self.name),
            reward: changes.reward.unwrap_or(self.reward),
            color: changes.color.unwrap_or(self.color),
            text_color_scheme: changes.text_color_scheme.unwrap_or(self.text_color_scheme),
            logo_url: changes.logo_url.unwrap_or(self.logo_url),
            stamps_per_reward: changes.stamps_per_reward.unwrap_or(self.stamps_per_reward),
        }
    }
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
