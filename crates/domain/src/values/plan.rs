use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Invalid;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    utoipa::ToSchema,
)]
pub enum Plan {
    #[default]
    Gratis,
    Entrepreneur,
    Pro,
}

impl Plan {
    /// `None` is unlimited.
    pub fn customer_limit(self) -> Option<u32> {
        match self {
            Self::Gratis => Some(100),
            Self::Entrepreneur => Some(1000),
            Self::Pro => None,
        }
    }

    pub fn is_paid(self) -> bool {
        self != Self::Gratis
    }

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Plan {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        [Self::Gratis, Self::Entrepreneur, Self::Pro]
            .into_iter()
            .find(|plan| plan.as_str().eq_ignore_ascii_case(typed.trim()))
            .ok_or(Invalid::NotOneOf("Gratis, Entrepreneur, Pro"))
    }
}
