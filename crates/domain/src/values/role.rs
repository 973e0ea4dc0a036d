use serde::{Deserialize, Serialize};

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
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Owner,
    Cashier,
    Auditor,
}

impl Role {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
