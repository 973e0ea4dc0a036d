//! The owner's side of the survey.

use std::sync::Arc;

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use lealtad_domain::{
    limits::{NAME_MAX_CHARS, SENTENCE_MAX_CHARS},
    percent, survey,
    values::Text,
};
use lealtad_projections::{
    Reads,
    survey_tally::{self, Response, Tally},
};
use lealtad_service::{
    commands::{Commands, Edition, TheSurvey},
    survey::ConfigureSurvey,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    business::profile,
    extract::{Body, IfMatch, Manage, Query, Report, null_as_empty},
    fields::{BAD_CURSOR, parse_optional},
    responses::{List, Projected, Tagged, describe_list},
};
use crate::http::{Result, parse_fields};

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Survey {
    is_enabled: bool,
    banner_message: String,
    question: String,
    option1: String,
    option2: String,
    /// Null until the survey is first saved.
    #[schema(required)]
    survey_id: Option<String>,
    /// After a write, where it left the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SurveyChanges {
    is_enabled: Option<bool>,
    #[serde(default, deserialize_with = "null_as_empty")]
    banner_message: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    question: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    option1: Option<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    option2: Option<String>,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SurveyResults {
    #[schema(required)]
    survey_id: Option<String>,
    total: i64,
    options: Vec<OptionResult>,
}

#[derive(Serialize, ToSchema)]
pub struct OptionResult {
    text: String,
    count: i64,
    percent: i64,
}

/// The customer is null once deleted.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SurveyResponse {
    #[schema(required)]
    customer_id: Option<Uuid>,
    #[schema(required)]
    customer_name: Option<String>,
    response: String,
    survey_id: String,
    created_at: DateTime<Utc>,
}
describe_list!(SurveyResponseList of SurveyResponse);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct ResponseQuery {
    /// The latest round when left out.
    survey_id: Option<String>,
    cursor: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_survey, configure_survey))
        .routes(routes!(get_results))
        .routes(routes!(list_responses))
}

/// The survey's settings
#[utoipa::path(
    get, path = "/businesses/{businessId}/survey",
    responses((status = 200, body = Survey))
)]
async fn get_survey(
    State(reads): State<Reads>,
    Report(caller): Report,
) -> Result<Tagged<Projected<Survey>>> {
    let profile = profile(&reads, caller.business_id).await?;
    let edition = edition_of(&profile.value.survey);
    Ok(Tagged(edition, profile.map(|profile| profile.survey.into()).into()))
}

/// Change the survey. A new question or option starts a new round
#[utoipa::path(
    patch, path = "/businesses/{businessId}/survey",
    params(IfMatch), request_body = SurveyChanges, responses((status = 200, body = Survey))
)]
async fn configure_survey(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
    Body(body): Body<SurveyChanges>,
) -> Result<Tagged<Json<Survey>>> {
    let text = |typed: Option<String>, max| typed.map(|typed| Text::parse(&typed, max)).transpose();
    parse_fields! {
        banner_message = text(body.banner_message, SENTENCE_MAX_CHARS),
        question = text(body.question, SENTENCE_MAX_CHARS),
        option1 = text(body.option1, NAME_MAX_CHARS),
        option2 = text(body.option2, NAME_MAX_CHARS),
    }
    let changes = ConfigureSurvey {
        is_enabled: body.is_enabled,
        banner_message,
        question,
        option1,
        option2,
        if_match,
    };
    let applied = commands.execute(&caller, changes, TheSurvey).await?;
    let survey = applied.state;
    Ok(Tagged(
        edition_of(&survey),
        Json(Survey { position: Some(applied.position), ..survey.into() }),
    ))
}

/// The tally of the latest round
#[utoipa::path(
    get, path = "/businesses/{businessId}/survey/results",
    responses((status = 200, body = SurveyResults))
)]
async fn get_results(
    State(reads): State<Reads>,
    Report(caller): Report,
) -> Result<Projected<SurveyResults>> {
    let tally = survey_tally::latest(&reads, caller.business_id).await?;
    Ok(tally.map(|tally| tally.map(SurveyResults::from).unwrap_or_default()).into())
}

/// The votes of a round, newest first
#[utoipa::path(
    get, path = "/businesses/{businessId}/survey/responses",
    params(ResponseQuery), responses((status = 200, body = SurveyResponseList))
)]
async fn list_responses(
    State(reads): State<Reads>,
    Report(caller): Report,
    Query(query): Query<ResponseQuery>,
) -> Result<Projected<List<SurveyResponse>>> {
    parse_fields! { cursor = parse_optional(query.cursor.as_deref(), BAD_CURSOR) }
    // The votes of a deleted business can outlast it by a few steps of its purge.
    profile(&reads, caller.business_id).await?;
    let page =
        survey_tally::responses(&reads, caller.business_id, query.survey_id.as_deref(), cursor)
            .await?;
    Ok(page.map(|page| List::new(page.items.into_iter().map(Into::into), page.next)).into())
}

fn edition_of(survey: &survey::Survey) -> Edition {
    Edition::of_survey(survey.is_enabled, &survey.banner_message, survey.round.as_ref())
}

impl SurveyResults {
    pub fn new(survey_id: String, votes: [(String, i64); 2]) -> Self {
        let total = votes.iter().map(|(_, count)| count).sum();
        let options =
            votes.map(|(text, count)| OptionResult { text, count, percent: percent(count, total) });
        Self { survey_id: Some(survey_id), total, options: options.into() }
    }
}

impl From<Tally> for SurveyResults {
    fn from(tally: Tally) -> Self {
        Self::new(tally.survey_id, [(tally.option1, tally.votes1), (tally.option2, tally.votes2)])
    }
}

impl From<survey::Survey> for Survey {
    fn from(survey: survey::Survey) -> Self {
        let round = survey.round.map_or_else(Self::default, |round| Self {
            question: round.question.into(),
            option1: round.option1.into(),
            option2: round.option2.into(),
            survey_id: Some(round.survey_id.into()),
            ..Self::default()
        });
        Self {
            is_enabled: survey.is_enabled,
            banner_message: survey.banner_message.into(),
            ..round
        }
    }
}

impl From<Response> for SurveyResponse {
    fn from(row: Response) -> Self {
        let Response { customer_id, customer_name, response, survey_id, at, .. } = row;
        Self {
            customer_id: customer_id.map(|id| id.0),
            customer_name,
            response,
            survey_id,
            created_at: at,
        }
    }
}
