use lealtad_domain::{
    Event,
    business::{BusinessEvent, Card},
    values::{Color, LogoUrl, StampsPerReward, Text, TextColorScheme},
};

use super::{Settings, TheSettings};
use crate::{
    Result,
    access::Right,
    commands::{Command, Fingerprint, IfMatch, Occasion, Unchanged, object},
};

/// `None` keeps a part of the card as it is.
#[derive(Default)]
pub struct DesignCard {
    pub name: Option<Text>,
    pub reward: Option<Text>,
    pub color: Option<Color>,
    pub text_color_scheme: Option<TextColorScheme>,
    pub logo_url: Option<LogoUrl>,
    pub stamps_per_reward: Option<StampsPerReward>,
    pub if_match: IfMatch,
}

impl Command for DesignCard {
    type Reads = Unchanged<TheSettings>;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        let changes = object! {
            "name": self.name, "reward": self.reward, "color": self.color,
            "text_color_scheme": self.text_color_scheme, "logo_url": self.logo_url,
            "stamps_per_reward": self.stamps_per_reward,
        };
        object! { "Business": object! { "DesignCard": changes } }
    }

    fn reads(&self) -> Self::Reads {
        Unchanged(TheSettings, self.if_match.clone())
    }

    fn decide(&self, settings: &Settings, _: Occasion) -> Result<Vec<Event>> {
        let kept = settings.business.card.clone();
        let card = Card {
            name: self.name.clone().unwrap_or(kept.name),
            reward: self.reward.clone().unwrap_or(kept.reward),
            color: self.color.clone().unwrap_or(kept.color),
            text_color_scheme: self.text_color_scheme.unwrap_or(kept.text_color_scheme),
            logo_url: self.logo_url.clone().unwrap_or(kept.logo_url),
            stamps_per_reward: self.stamps_per_reward.unwrap_or(kept.stamps_per_reward),
        };
        Ok(if card == settings.business.card {
            vec![]
        } else {
            vec![Event::Business(BusinessEvent::CardDesigned(card))]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::testing::*;

    #[test]
    fn it_keeps_what_was_not_mentioned() {
        let color = Color::parse("#7C2D12").unwrap();
        given([registered()])
            .when(DesignCard { color: Some(color.clone()), ..DesignCard::default() })
            .then([BusinessEvent::CardDesigned(Card { color, ..card() }).into()]);
    }

    #[test]
    fn a_change_that_changes_nothing_records_nothing() {
        given([registered()])
            .when(DesignCard { name: Some(card().name), ..DesignCard::default() })
            .then([]);
    }
}
