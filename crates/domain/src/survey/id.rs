use std::{fmt, str::FromStr};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// Names one round of a survey: `survey_` and the millisecond at which it started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct SurveyId(i64);

impl SurveyId {
    /// Later than `previous` even when the clock has not moved.
    pub fn after(previous: Option<Self>, now: DateTime<Utc>) -> Self {
        Self(now.timestamp_millis().max(previous.map_or(0, |id| id.0 + 1)))
    }
}

impl fmt::Display for SurveyId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "survey_{}", self.0)
    }
}

impl FromStr for SurveyId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix("survey_")
            .and_then(|millis| millis.parse().ok())
            .map(Self)
            .ok_or("not a survey id")
    }
}

impl From<SurveyId> for String {
    fn from(id: SurveyId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for SurveyId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
