use super::{SurveyEvent::*, *};
use crate::testing::*;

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
        .then_refused(Refusal::SurveyIncomplete { question: true, option1: false, option2: true });
    given([registered(), round_started(1)])
        .when(asking(""))
        .then_refused(Refusal::SurveyIncomplete { question: true, option1: false, option2: false });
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
        .then([
            SurveyRoundStarted(Round { option2: text("Atole"), ..round(NOW_MILLIS + 1) }).into()
        ]);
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
        .then_refused(Refusal::EqualOptions);
    given([registered(), SurveyRoundStarted(Round { option2: text("Café"), ..round(1) }).into()])
        .when(ConfigureSurvey { is_enabled: Some(true), ..Default::default() })
        .then([SurveyEnabled {}.into()]);
}
