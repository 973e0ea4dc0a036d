use serde::{Deserialize, Serialize};

use super::Invalid;

/// What an account is to one business.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
    utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Owner,
    Cashier,
    Auditor,
}

impl Role {
    /// A business has one owner, so nobody is invited to be one.
    pub fn parse_invited(typed: &str) -> Result<Self, Invalid> {
        [Self::Cashier, Self::Auditor]
            .into_iter()
            .find(|role| role.as_str().eq_ignore_ascii_case(typed.trim()))
            .ok_or(Invalid::NotOneOf("cashier, auditor"))
    }

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
