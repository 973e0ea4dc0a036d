use chrono::{DateTime, Utc};
use lealtad_domain::{
    Event,
    survey::{Round, Survey, SurveyEvent, SurveyId},
    values::Text,
};

use crate::{
    Refusal, Result,
    access::Right,
    commands::{Command, Fingerprint, IfMatch, Occasion, TheSurvey, Unchanged, object},
};

const INCOMPLETE: &str = "La pregunta y ambas opciones son requeridas.";
const EQUAL_OPTIONS: &str = "Las dos opciones deben ser distintas.";

/// `None` keeps a part of the survey as it is.
#[derive(Default)]
pub struct ConfigureSurvey {
    pub is_enabled: Option<bool>,
    /// Empty restores the default.
    pub banner_message: Option<Text>,
    pub question: Option<Text>,
    pub option1: Option<Text>,
    pub option2: Option<Text>,
    pub if_match: IfMatch,
}

impl Command for ConfigureSurvey {
    type Reads = Unchanged<TheSurvey>;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        let changes = object! {
            "is_enabled": self.is_enabled, "banner_message": self.banner_message,
            "question": self.question, "option1": self.option1, "option2": self.option2,
        };
        object! { "Survey": changes }
    }

    fn reads(&self) -> Self::Reads {
        Unchanged(TheSurvey, self.if_match.clone())
    }

    fn decide(&self, survey: &Survey, occasion: Occasion) -> Result<Vec<Event>> {
        use SurveyEvent::*;

        let round = self.next_round(survey.round.as_ref(), occasion.now)?.map(SurveyRoundStarted);
        let banner = (self.banner_message.clone())
            .map(|banner| if banner.is_empty() { Survey::default().banner_message } else { banner })
            .filter(|banner| *banner != survey.banner_message)
            .map(|banner_message| SurveyBannerChanged { banner_message });
        let switch = (self.is_enabled)
            .filter(|&is_enabled| is_enabled != survey.is_enabled)
            .map(|is_enabled| if is_enabled { SurveyEnabled {} } else { SurveyDisabled {} });
        Ok([round, banner, switch].into_iter().flatten().map(Event::Survey).collect())
    }
}

impl ConfigureSurvey {
    /// The round that the changes start, which they do by touching the question or an option.
    fn next_round(
        &self,
        current: Option<&Round>,
        now: DateTime<Utc>,
    ) -> Result<Option<Round>, Refusal> {
        let texts =
            current.map(|round| [&round.question, &round.option1, &round.option2].map(Text::clone));
        let [question, option1, option2] = texts.clone().unwrap_or_default();
        let merged =
            [(&self.question, question), (&self.option1, option1), (&self.option2, option2)]
                .map(|(changed, kept)| changed.clone().unwrap_or(kept));
        if merged.iter().any(Text::is_empty) {
            let fields = ["question", "option1", "option2"].into_iter().zip(&merged);
            let empty = fields.filter(|(_, text)| text.is_empty()).map(|(field, _)| field);
            return Err(Refusal::of_fields(empty.collect(), INCOMPLETE));
        }
        if texts.as_ref() == Some(&merged) {
            return Ok(None);
        }
        let [question, option1, option2] = merged;
        // Accents stay, since "Sí" and "Si", or "Papá" and "Papa", can be a real choice.
        if option1.as_str().to_lowercase() == option2.as_str().to_lowercase() {
            return Err(Refusal::of_fields(vec!["option2"], EQUAL_OPTIONS));
        }
        let survey_id = SurveyId::after(current.map(|round| round.survey_id), now);
        Ok(Some(Round { survey_id, question, option1, option2 }))
    }
}

#[cfg(test)]
mod tests {
    use lealtad_domain::survey::SurveyEvent::*;

    use super::*;
    use crate::commands::testing::*;

    fn asking(question: &str) -> ConfigureSurvey {
        let Round { option1, option2, .. } = round(0);
        ConfigureSurvey {
            question: Some(text(question)),
            option1: Some(option1),
            option2: Some(option2),
            ..Default::default()
        }
    }

    #[test]
    fn the_first_save_starts_a_round_named_for_its_millisecond() {
        given([registered()])
            .when(ConfigureSurvey { is_enabled: Some(true), ..asking("¿Qué prefieres?") })
            .then([SurveyRoundStarted(round(NOW_MILLIS)).into(), SurveyEnabled {}.into()]);
    }

    #[test]
    fn the_question_and_both_options_are_required() {
        given([registered()])
            .when(ConfigureSurvey { option1: Some(text("Té")), ..Default::default() })
            .then_refused(Refusal::of_fields(vec!["question", "option2"], INCOMPLETE));
        given([registered(), round_started(1)])
            .when(asking(""))
            .then_refused(Refusal::of_fields(vec!["question"], INCOMPLETE));
    }

    #[test]
    fn the_banner_and_the_switch_keep_the_round() {
        let changes = ConfigureSurvey {
            is_enabled: Some(false),
            banner_message: Some(text("¡Vota!")),
            ..asking("¿Qué prefieres?")
        };
        given([registered(), round_started(1), SurveyEnabled {}.into()]).when(changes).then([
            SurveyBannerChanged { banner_message: text("¡Vota!") }.into(),
            SurveyDisabled {}.into(),
        ]);
    }

    #[test]
    fn a_changed_option_starts_a_later_round_even_in_the_same_millisecond() {
        given([registered(), round_started(NOW_MILLIS)])
            .when(ConfigureSurvey { option2: Some(text("Atole")), ..Default::default() })
            .then([SurveyRoundStarted(Round { option2: text("Atole"), ..round(NOW_MILLIS + 1) })
                .into()]);
    }

    #[test]
    fn an_empty_banner_restores_the_default() {
        given([
            registered(),
            round_started(1),
            SurveyBannerChanged { banner_message: text("¡Vota!") }.into(),
        ])
        .when(ConfigureSurvey { banner_message: Some(text("")), ..Default::default() })
        .then([SurveyBannerChanged {
            banner_message: text("¡Gana un sello extra! Contesta nuestra encuesta."),
        }
        .into()]);
    }

    #[test]
    fn a_new_round_needs_two_different_options_but_an_old_one_may_keep_its_own() {
        given([registered(), round_started(1)])
            .when(ConfigureSurvey { option2: Some(text("CAFÉ")), ..Default::default() })
            .then_refused(Refusal::of_fields(vec!["option2"], EQUAL_OPTIONS));
        given([
            registered(),
            SurveyRoundStarted(Round { option2: text("Café"), ..round(1) }).into(),
        ])
        .when(ConfigureSurvey { is_enabled: Some(true), ..Default::default() })
        .then([SurveyEnabled {}.into()]);
    }
}
