use std::sync::Arc;

use axum::{Json, extract::State};
use lealtad_domain::{
    survey::Round,
    values::{Invalid, Plan},
};
use lealtad_eventlog::format_time;
use lealtad_pool::Pool;
use lealtad_service::audit::{self, CustomerFilter, PastCustomer, PastState, Point, Timelines};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    api::{
        card_settings::CardSettings,
        extract::{Audit, Query},
        fields::{BAD_TIME, parse_optional},
        program_rules::Program,
        survey::SurveyResults,
    },
    fairness::Workloads,
    http::{LongRunning, Problem, Result, parse_fields},
};

const BAD_NUMBER: Invalid = Invalid::Format("Escribe un número entero, de 0 en adelante.");

/// A business after one event of its log. Before the first, its parts are null.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LedgerState {
    position: i64,
    #[schema(required, format = DateTime)]
    at: Option<String>,
    hash: String,
    head_position: i64,
    #[schema(required)]
    plan: Option<Plan>,
    #[schema(required)]
    time_zone: Option<&'static str>,
    #[schema(required)]
    card_settings: Option<CardSettings>,
    #[schema(required)]
    program: Option<Program>,
    #[schema(required)]
    survey: Option<PastSurvey>,
    totals: LedgerTotals,
    customers: Vec<LedgerCustomer>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PastSurvey {
    is_enabled: bool,
    question: String,
    #[serde(flatten)]
    results: SurveyResults,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct LedgerTotals {
    customers: i64,
    stamps_given: i64,
    stamps_outstanding: i64,
    rewards_redeemed: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct LedgerCustomer {
    #[serde(rename = "ref")]
    customer_ref: Uuid,
    stamps: i64,
    stamps_given: i64,
    rewards_redeemed: i64,
    /// With any whose last day had passed.
    gifts_unredeemed: i32,
    /// Only for the owner, and only while the customer exists.
    #[schema(required)]
    name: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct StateQuery {
    #[param(value_type = Option<i64>)]
    position: Option<String>,
    #[param(format = DateTime)]
    at: Option<String>,
    /// Only the customers whose ref starts with this. The totals still count all.
    customer: Option<String>,
    #[param(value_type = Option<u32>)]
    customer_limit: Option<String>,
}

/// The business at a position or a time, by replay. With neither, as it is now
#[utoipa::path(
    get, path = "/businesses/{businessId}/state",
    params(StateQuery), responses((status = 200, body = LedgerState))
)]
pub async fn get_state(
    State(pool): State<Pool>,
    State(timelines): State<Arc<Timelines>>,
    State(workloads): State<Arc<Workloads>>,
    Audit(caller): Audit,
    _: LongRunning,
    Query(query): Query<StateQuery>,
) -> Result<Json<LedgerState>> {
    parse_fields! {
        position = parse_optional(query.position.as_deref(), BAD_NUMBER),
        at = parse_optional(query.at.as_deref(), BAD_TIME),
        customer_limit = parse_optional(query.customer_limit.as_deref(), BAD_NUMBER),
    }
    let point = match (position, at) {
        (Some(_), Some(_)) => return Err(Problem::of_field("at", "Usa position o at, no ambos.")),
        (Some(position), None) => Point::Position(position),
        (None, at) => at.map_or(Point::End, Point::Time),
    };
    let _turn = workloads.replays.take(caller.business_id).await?;
    let past = audit::replay(&pool, &timelines, &caller, point, &|_| ()).await?;
    let ref_prefix = query.customer.unwrap_or_default().to_lowercase();
    let mut customers = past.customers(&CustomerFilter { ref_prefix, limit: customer_limit });
    audit::name_customers(&pool, &caller, &mut customers).await?;
    Ok(Json(LedgerState::new(&past, customers)))
}

impl LedgerState {
    pub fn new(past: &PastState, customers: Vec<PastCustomer>) -> Self {
        let standing = &past.standing;
        let business = standing.business.registered.map(|_| &standing.business);
        let (survey, totals) = (&standing.survey, standing.totals());
        Self {
            position: past.reached.position,
            at: past.at.map(format_time),
            hash: past.reached.hash.to_string(),
            head_position: past.head_position,
            plan: business.map(|business| business.plan),
            time_zone: business.map(|business| business.time_zone.name()),
            card_settings: business.map(|business| CardSettings::from(&business.into())),
            program: business
                .map(|business| Program::new(business.card.stamps_per_reward, &business.program)),
            survey: survey
                .round
                .clone()
                .map(|round| PastSurvey::new(round, standing.votes, survey.is_enabled)),
            totals: LedgerTotals {
                customers: totals.customers,
                stamps_given: totals.stamps_given,
                stamps_outstanding: totals.stamps_outstanding,
                rewards_redeemed: totals.rewards_redeemed,
            },
            customers: customers.into_iter().map(Into::into).collect(),
        }
    }
}

impl PastSurvey {
    fn new(round: Round, [first, second]: [i64; 2], is_enabled: bool) -> Self {
        let votes = [(round.option1.into(), first), (round.option2.into(), second)];
        let results = SurveyResults::new(round.survey_id.into(), votes);
        Self { is_enabled, question: round.question.into(), results }
    }
}

impl From<PastCustomer> for LedgerCustomer {
    fn from(PastCustomer { customer_ref, card, name }: PastCustomer) -> Self {
        Self {
            customer_ref: customer_ref.0,
            stamps: card.stamps,
            stamps_given: card.stamps_given,
            rewards_redeemed: card.rewards_redeemed,
            gifts_unredeemed: card.gifts_unredeemed,
            name,
        }
    }
}
