use serde::{Deserialize, Serialize};

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Name,
    FirstName,
    MiddleName,
    LastName,
    Phone,
    Email,
    Stamps,
    Birthday,
    RewardsRedeemed,
    EnrollmentDate,
}

impl Field {
    /// Whether it goes only to a new customer, and can never cost a row its place.
    pub fn is_extra(self) -> bool {
        matches!(self, Self::Birthday | Self::RewardsRedeemed | Self::EnrollmentDate)
    }
}
