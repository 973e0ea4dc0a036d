//! The two-option survey and its rounds. Votes belong to the customers' streams.

mod id;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
pub use id::SurveyId;
use serde::{Deserialize, Serialize};

use crate::{
    Decider, Moment, Refusal,
    values::{Invalid, Text},
};

const DEFAULT_BANNER: &str = "¡Gana un sello extra! Contesta nuestra encuesta.";

/// The parts of the survey to change. `None` keeps a part as it is.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ConfigureSurvey {
    pub is_enabled: Option<bool>,
    /// Empty restores the default.
    pub banner_message: Option<Text>,
    pub question: Option<Text>,
    pub option1: Option<Text>,
    pub option2: Option<Text>,
}

#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum SurveyEvent {
    SurveyRoundStarted(Round),
    SurveyBannerChanged { banner_message: Text },
    SurveyEnabled {},
    SurveyDisabled {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Round {
    pub survey_id: SurveyId,
    pub question: Text,
    pub option1: Text,
    pub option2: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub enum Choice {
    First = 1,
    Second = 2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub is_enabled: bool,
    pub banner_message: Text,
    pub round: Option<Round>,
}

impl Survey {
    /// The round that takes votes now.
    pub fn open_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|_| self.is_enabled)
    }

    /// The round that the changes start, which they do by touching the question or an option.
    fn next_round(
        &self,
        changes: &ConfigureSurvey,
        now: DateTime<Utc>,
    ) -> Result<Option<Round>, Refusal> {
        let current = self.round.as_ref();
        let texts =
            current.map(|round| [&round.question, &round.option1, &round.option2].map(Text::clone));
        let [question, option1, option2] = texts.clone().unwrap_or_default();
        let merged = [
            (&changes.question, question),
            (&changes.option1, option1),
            (&changes.option2, option2),
        ]
        .map(|(changed, kept)| changed.clone().unwrap_or(kept));
        if merged.iter().any(Text::is_empty) {
            let [question, option1, option2] = merged.each_ref().map(Text::is_empty);
            return Err(Refusal::SurveyIncomplete { question, option1, option2 });
        }
        if texts.as_ref() == Some(&merged) {
            return Ok(None);
        }
        let [question, option1, option2] = merged;
        // Accents stay, since "Sí" and "Si", or "Papá" and "Papa", can be a real choice.
        if option1.as_str().to_lowercase() == option2.as_str().to_lowercase() {
            return Err(Refusal::EqualOptions);
        }
        let survey_id = SurveyId::after(current.map(|round| round.survey_id), now);
        Ok(Some(Round { survey_id, question, option1, option2 }))
    }
}

impl Default for Survey {
    fn default() -> Self {
        Self { is_enabled: false, banner_message: Text::literal(DEFAULT_BANNER), round: None }
    }
}

impl Decider for Survey {
    type Command = ConfigureSurvey;
    type Event = SurveyEvent;
    type Context<'a> = DateTime<Utc>;

    fn decide(
        &self,
        changes: &ConfigureSurvey,
        now: DateTime<Utc>,
    ) -> Result<Vec<SurveyEvent>, Refusal> {
        use SurveyEvent::*;

        let round = self.next_round(changes, now)?.map(SurveyRoundStarted);
        let banner = (changes.banner_message.clone())
            .map(|banner| if banner.is_empty() { Text::literal(DEFAULT_BANNER) } else { banner })
            .filter(|banner| *banner != self.banner_message)
            .map(|banner_message| SurveyBannerChanged { banner_message });
        let switch = (changes.is_enabled)
            .filter(|&is_enabled| is_enabled != self.is_enabled)
            .map(|is_enabled| if is_enabled { SurveyEnabled {} } else { SurveyDisabled {} });
        Ok([round, banner, switch].into_iter().flatten().collect())
    }

    fn evolve(&mut self, event: &SurveyEvent, _: Moment) {
        match event {
            SurveyEvent::SurveyRoundStarted(round) => self.round = Some(round.clone()),
            SurveyEvent::SurveyBannerChanged { banner_message } => {
                self.banner_message = banner_message.clone()
            }
            SurveyEvent::SurveyEnabled {} => self.is_enabled = true,
            SurveyEvent::SurveyDisabled {} => self.is_enabled = false,
        }
    }
}

impl From<Choice> for i64 {
    fn from(choice: Choice) -> Self {
        choice as Self
    }
}

impl TryFrom<i64> for Choice {
    type Error = Invalid;

    fn try_from(number: i64) -> Result<Self, Invalid> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            _ => Err(Invalid::NotOneOf("1, 2")),
        }
    }
}
