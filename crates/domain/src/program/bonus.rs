use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::values::Invalid;

const BAD_TIME: Invalid = Invalid::Format("Escribe la hora como 16:30.");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = BonusRule)]
pub struct Bonus {
    /// On which it starts. Monday is 1.
    pub weekdays: Vec<u32>,
    /// `HH:MM`, included.
    #[schema(value_type = String)]
    pub from: TimeOfDay,
    /// Not included. If it is earlier than `from`, it is of the next day.
    #[schema(value_type = String)]
    pub to: TimeOfDay,
    pub multiplier: u32,
}

/// From 00:00 to 24:00, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TimeOfDay(u32);

impl TimeOfDay {
    pub const START: Self = Self(0);
    pub const END: Self = Self(24 * 60);

    pub fn minutes(self) -> u32 {
        self.0
    }
}

impl FromStr for TimeOfDay {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let (hours, minutes) = typed
            .trim()
            .split_once(':')
            .filter(|(_, minutes)| minutes.len() == 2)
            .ok_or(BAD_TIME)?;
        match (hours.parse::<u32>(), minutes.parse::<u32>()) {
            (Ok(hours @ 0..24), Ok(minutes @ 0..60)) | (Ok(hours @ 24), Ok(minutes @ 0)) => {
                Ok(Self(hours * 60 + minutes))
            }
            _ => Err(BAD_TIME),
        }
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}
