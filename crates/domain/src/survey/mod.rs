//! The two-option survey and its rounds. Votes belong to the customers' streams.

mod id;

pub use id::SurveyId;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};
use utoipa::ToSchema;

use crate::{
    values::{Invalid, Text},
    versions::Versioned,
};

const DEFAULT_BANNER: &str = "¡Gana un sello extra! Contesta nuestra encuesta.";

#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantNames, ToSchema,
)]
#[serde(rename_all_fields = "camelCase")]
pub enum SurveyEvent {
    SurveyRoundStarted(Round),
    SurveyBannerChanged { banner_message: Text },
    SurveyEnabled {},
    SurveyDisabled {},
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = SurveyRound)]
pub struct Round {
    #[schema(value_type = String)]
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

impl Versioned for SurveyEvent {}

impl Survey {
    /// The round that takes votes now.
    pub fn open_round(&self) -> Option<&Round> {
        self.round.as_ref().filter(|_| self.is_enabled)
    }

    pub fn evolve(&mut self, event: &SurveyEvent) {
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

impl Default for Survey {
    fn default() -> Self {
        Self { is_enabled: false, banner_message: Text::literal(DEFAULT_BANNER), round: None }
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
