use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Invalid;

const CHOICES: &str = "heart, star, coffee, cake, croissant, pizza, taco, ice-cream, beer, \
                       scissors, sparkles, paw, flower, car, dumbbell, book";

/// The name of the drawing in a stamp. Later versions add names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StampIcon(String);

impl StampIcon {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        CHOICES
            .split(", ")
            .find(|name| name.eq_ignore_ascii_case(typed.trim()))
            .map(|name| Self(name.to_owned()))
            .ok_or(Invalid::NotOneOf(CHOICES))
    }
}

impl Default for StampIcon {
    fn default() -> Self {
        Self("heart".to_owned())
    }
}

impl From<StampIcon> for String {
    fn from(icon: StampIcon) -> Self {
        icon.0
    }
}
