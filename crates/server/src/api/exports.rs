//! Taking data out: all the customers, or all that is held on one.

use std::sync::Arc;

use axum::{Json, extract::State, response::IntoResponse};
use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, customer::CustomerEvent, program::Balance, survey::Choice};
use lealtad_eventlog::EventLog;
use lealtad_projections::{
    Reads,
    business_profile::BusinessProfile,
    customer_card::{self, CustomerRow},
    survey_tally,
};
use lealtad_service::{
    Error, Refusal, audit,
    spreadsheet::{self, Line},
};
use serde::Serialize;
use tokio::task::spawn_blocking;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    audit::HistoryEntry,
    business::profile,
    customer::Customer,
    extract::{CustomerInPath, Report},
    responses::{attachment, found},
};
use crate::{
    fairness::Workloads,
    http::{LongRunning, Result},
    read_side::fresh,
};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct CustomerData {
    business_name: String,
    customer: Customer,
    survey_answers: Vec<SurveyAnswer>,
    /// Newest first.
    history: Vec<HistoryEntry>,
}

#[derive(Serialize, ToSchema)]
struct SurveyAnswer {
    question: String,
    answer: String,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(export_csv))
        .routes(routes!(export_xlsx))
        .routes(routes!(export_customer))
}

/// The customers as CSV
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers.csv",
    responses((status = 200, content_type = "text/csv"))
)]
async fn export_csv(
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Report(caller): Report,
    _: LongRunning,
) -> Result<impl IntoResponse> {
    let file =
        write(&reads, &workloads, caller.business_id, |lines| spreadsheet::csv(lines)).await?;
    Ok((attachment("text/csv; charset=utf-8", "clientes.csv"), file))
}

/// The customers as a workbook
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers.xlsx",
    responses((status = 200, content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"))
)]
async fn export_xlsx(
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Report(caller): Report,
    _: LongRunning,
) -> Result<impl IntoResponse> {
    let file =
        write(&reads, &workloads, caller.business_id, |lines| spreadsheet::xlsx(lines)).await?;
    Ok((attachment(XLSX, "clientes.xlsx"), file))
}

/// All that is held on one customer, for their right of access
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers/{customerId}/data",
    responses((status = 200, body = CustomerData))
)]
async fn export_customer(
    State(log): State<EventLog>,
    State(reads): State<Reads>,
    Report(caller): Report,
    CustomerInPath(id): CustomerInPath,
) -> Result<impl IntoResponse> {
    let business = profile(&reads, caller.business_id).await?.value.business;
    let row = fresh(found(
        customer_card::find(&reads, caller.business_id, id).await?,
        Refusal::CUSTOMER_NOT_FOUND,
    )?)?;
    let history = audit::whole_history(&log, &caller, id).await?;
    let rounds = fresh(survey_tally::rounds(&reads, caller.business_id).await?)?;
    let survey_answers = history.iter().filter_map(|entry| {
        let CustomerEvent::VoteCast { survey_id, option } = entry.event else { return None };
        let round = rounds.iter().find(|round| round.survey_id == survey_id.to_string())?;
        let answer = if option == Choice::First { &round.option1 } else { &round.option2 };
        Some(SurveyAnswer { question: round.question.clone(), answer: answer.clone() })
    });
    let data = CustomerData {
        customer: Customer::read(&reads, caller.business_id, &business, row).await?,
        business_name: business.card.name.into(),
        survey_answers: survey_answers.collect(),
        history: history.into_iter().map(Into::into).collect(),
    };
    Ok((attachment("application/json", "datos-del-cliente.json"), Json(data)))
}

type Format = fn(&mut dyn Iterator<Item = Line>) -> lealtad_service::Result<Vec<u8>>;

async fn write(
    reads: &Reads,
    workloads: &Workloads,
    business_id: BusinessId,
    format: Format,
) -> Result<Vec<u8>> {
    let turn = workloads.files.take(business_id).await?;
    let business = profile(reads, business_id).await?.value.business;
    let rows = fresh(customer_card::all(reads, business_id).await?)?;
    let now = reads.now();
    let line = move |row| line(row, &business, now);
    let file = spawn_blocking(move || {
        let _held_to_the_end = turn;
        format(&mut rows.into_iter().map(line))
    })
    .await;
    Ok(file.map_err(|error| Error::Internal(error.to_string()))??)
}

pub fn line(row: CustomerRow, business: &BusinessProfile, now: DateTime<Utc>) -> Line {
    Line {
        enrolled_on: row.enrollment_date(business),
        name: row.name,
        phone: row.phone,
        email: row.email,
        stamps: Balance::new(row.stamps, row.active_at, business.expiry(), now).stamps,
        rewards_redeemed: row.rewards_redeemed,
        accepts_promotions: row.accepts_promotions,
        birthday: row.birthday,
    }
}
