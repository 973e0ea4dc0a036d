use axum::{
    Json,
    extract::{Request, State},
};
use lealtad_domain::values::Invalid;
use lealtad_service::import::{self, Candidate, FILE_BYTES_MAX, Field, Options, Rejection, Row};
use serde::{Deserialize, Serialize, Serializer};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, answer::parse_optional, vocabulary};
use crate::http::{
    AppState, Result,
    extract::{Manage, Query, read_file},
    parse_fields,
};

const NOT_A_SWITCH: Invalid = Invalid::NotOneOf("true, false");

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct ImportQuery {
    /// Report what would happen, and write nothing.
    #[param(value_type = Option<bool>)]
    dry_run: Option<String>,
    /// Columns from 0 and their fields, as in `0:name,2:phone`. It replaces the guess whole.
    mapping: Option<String>,
    /// Give the file's stamps to enrolled customers who have never had an opening balance.
    #[param(value_type = Option<bool>)]
    balances_for_existing: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ImportReport {
    /// An earlier request with this key did the import, and this one did nothing.
    repeated: bool,
    created: u32,
    balances_given: u32,
    existing_without_balance: u32,
    /// Of a workbook: the sheet that was read, and the later ones that were not.
    #[schema(required)]
    sheet: Option<String>,
    other_sheets: Vec<String>,
    #[schema(required)]
    header_row: Option<usize>,
    columns: Vec<ImportColumn>,
    /// Of `name` and `phone`, those that no column gives.
    #[schema(value_type = Vec<vocabulary::ImportField>)]
    missing: Vec<Field>,
    sample: Vec<ImportedRow>,
    rejected: Vec<RejectedRow>,
}

#[derive(Serialize, ToSchema)]
struct ImportColumn {
    index: usize,
    heading: String,
    example: String,
    #[schema(required, value_type = Option<vocabulary::ImportField>)]
    field: Option<Field>,
}

#[derive(Serialize, ToSchema)]
struct ImportedRow {
    row: usize,
    name: String,
    phone: String,
    #[schema(required)]
    email: Option<String>,
    stamps: u32,
}

#[derive(Serialize, ToSchema)]
struct RejectedRow {
    row: usize,
    code: &'static str,
    detail: String,
    #[serde(serialize_with = "cells_of")]
    #[schema(value_type = Vec<String>)]
    cells: Row,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_customers))
}

/// Import customers from the bytes of a CSV or XLSX file, whatever their content type
#[utoipa::path(
    post, path = "/businesses/{businessId}/imports", params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = ImportReport))
)]
async fn import_customers(
    State(app): AppState,
    Manage(grant, caller): Manage,
    Query(query): Query<ImportQuery>,
    request: Request,
) -> Result<Json<ImportReport>> {
    // Elsewhere an empty value counts as absent, but here that would turn a preview into an import.
    let is_mentioned = request.uri().query().is_some_and(|query| query.contains("dryRun"));
    parse_fields! {
        dry_run = parse_optional(query.dry_run.as_deref().or(is_mentioned.then_some("")), NOT_A_SWITCH),
        mapping = query.mapping.as_deref().map(str::parse).transpose(),
        balances_for_existing = parse_optional(query.balances_for_existing.as_deref(), NOT_A_SWITCH),
    }
    let options = Options {
        is_dry_run: dry_run == Some(true),
        mapping,
        balances_for_existing: balances_for_existing == Some(true),
    };
    let _upload = app.workloads.uploads.take(Some(grant.business_id))?;
    let file = read_file(request, FILE_BYTES_MAX).await?;
    let _turn = app.workloads.files.take(grant.business_id).await?;
    Ok(Json(app.service.import(grant.business_id, &caller, file, options).await?.into()))
}

fn cells_of<S: Serializer>(row: &Row, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(&row.cells)
}

impl From<import::Report> for ImportReport {
    fn from(report: import::Report) -> Self {
        let column = |import::Column { index, heading, example, field }| ImportColumn {
            index,
            heading,
            example,
            field,
        };
        let imported = |Candidate { row, details }| ImportedRow {
            row: row.number,
            name: details.name.into(),
            phone: details.phone.into(),
            email: details.email.map(String::from),
            stamps: details.opening_balance.get(),
        };
        let rejected = |Rejection { row, code, detail }| RejectedRow {
            row: row.number,
            code,
            detail,
            cells: row,
        };
        Self {
            repeated: report.is_repeat,
            created: report.created,
            balances_given: report.balances_given,
            existing_without_balance: report.existing_without_balance,
            missing: report.layout.missing(),
            sheet: report.layout.sheet,
            other_sheets: report.layout.other_sheets,
            header_row: report.layout.header_row,
            columns: report.layout.columns.into_iter().map(column).collect(),
            sample: report.sample.into_iter().map(imported).collect(),
            rejected: report.rejected.into_iter().map(rejected).collect(),
        }
    }
}
