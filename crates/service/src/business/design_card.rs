use lealtad_domain::{
    Event,
    business::{Brand, BusinessEvent, Card},
    values::{Color, LogoUrl, StampIcon, StampsPerReward, Text, TextColorScheme},
};

use super::{Settings, TheSettings};
use crate::{
    Refusal, Result,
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
    pub stamp_icon: Option<StampIcon>,
    pub hides_lealtad: Option<bool>,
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
        // Without the brand's fields, it must stay the fingerprint that was released.
        if self.stamp_icon.is_none() && self.hides_lealtad.is_none() {
            return object! { "Business": object! { "DesignCard": changes } };
        }
        Fingerprint::of(("DesignCard", changes, &self.stamp_icon, self.hides_lealtad))
    }

    fn reads(&self) -> Self::Reads {
        Unchanged(TheSettings, self.if_match.clone())
    }

    fn decide(&self, settings: &Settings, _: Occasion) -> Result<Vec<Event>> {
        let business = &settings.business;
        if self.hides_lealtad == Some(true) && !business.plan.is_paid() {
            return Err(Refusal::PAID_PLAN_REQUIRED.into());
        }
        let kept = business.card.clone();
        let card = Card {
            name: self.name.clone().unwrap_or(kept.name),
            reward: self.reward.clone().unwrap_or(kept.reward),
            color: self.color.clone().unwrap_or(kept.color),
            text_color_scheme: self.text_color_scheme.unwrap_or(kept.text_color_scheme),
            logo_url: self.logo_url.clone().unwrap_or(kept.logo_url),
            stamps_per_reward: self.stamps_per_reward.unwrap_or(kept.stamps_per_reward),
        };
        let kept = business.brand.clone();
        let brand = Brand {
            stamp_icon: self.stamp_icon.clone().unwrap_or(kept.stamp_icon),
            hides_lealtad: self.hides_lealtad.unwrap_or(kept.hides_lealtad),
            ..kept
        };
        let changes = [
            (card != business.card).then_some(BusinessEvent::CardDesigned(card)),
            (brand != business.brand).then_some(BusinessEvent::BrandChanged(brand)),
        ];
        Ok(changes.into_iter().flatten().map(Event::Business).collect())
    }
}

#[cfg(test)]
mod tests {
    use lealtad_domain::values::Plan;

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
    fn an_icon_is_free_and_hiding_our_name_is_paid() {
        let stamp_icon = StampIcon::parse("taco").unwrap();
        given([registered()])
            .when(DesignCard { stamp_icon: Some(stamp_icon.clone()), ..DesignCard::default() })
            .then([BusinessEvent::BrandChanged(Brand { stamp_icon, ..Brand::default() }).into()]);

        let hide = || DesignCard { hides_lealtad: Some(true), ..DesignCard::default() };
        given([registered()]).when(hide()).then_refused(Refusal::PAID_PLAN_REQUIRED);
        let upgraded = BusinessEvent::PlanChanged { plan: Plan::Pro, customer_limit: None };
        let hidden = BusinessEvent::BrandChanged(Brand { hides_lealtad: true, ..Brand::default() });
        given([registered(), upgraded.into()]).when(hide()).then([hidden.into()]);
    }

    #[test]
    fn a_change_that_changes_nothing_records_nothing() {
        given([registered()])
            .when(DesignCard { name: Some(card().name), ..DesignCard::default() })
            .then([]);
    }
}
