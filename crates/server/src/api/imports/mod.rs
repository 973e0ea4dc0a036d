mod report;

use std::sync::Arc;

use axum::{
    Extension, Json,
    body::Bytes,
    extract::{Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};
use lealtad_domain::{BusinessId, values::Invalid};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use lealtad_service::{
    commands::Commands,
    import::{self, FILE_BYTES_MAX, Options, Plan},
};
use report::ImportReport;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    Routes,
    fields::{NOT_A_SWITCH, parse_optional},
};
use crate::{
    api::extract::{Manage, Query, read_file},
    fairness::{Share, Workloads},
    http::{LongRunning, Presence, Problem, Result, parse_fields},
};

const NOT_A_COLUMN: Invalid = Invalid::Format("Escribe el número de la columna, desde 0.");

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct ImportQuery {
    /// Report what would happen, and write nothing.
    #[param(value_type = Option<bool>)]
    dry_run: Option<String>,
    /// Columns from 0 and their fields, as in `0:name,2:phone`, or `none`. It replaces the guess whole.
    mapping: Option<String>,
    /// The name of a workbook's sheet. It replaces the guess.
    sheet: Option<String>,
    /// Give the file's stamps to enrolled customers who have never had an opening balance.
    #[param(value_type = Option<bool>)]
    balances_for_existing: Option<String>,
    /// A column, from 0. The caller attests that a yes in it is that customer's consent to promotions.
    #[param(value_type = Option<u32>)]
    consent_column: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ImportOutcome {
    created: i32,
    balances_given: i32,
}

/// An answer can be as large as its file, so it keeps the upload's place until it has been read.
struct Answer {
    json: Vec<u8>,
    _place: Share<BusinessId>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_customers)).routes(routes!(get_import_outcome))
}

/// Import customers from the bytes of a CSV, XLSX or vCard file, whatever their content type
#[utoipa::path(
    post, path = "/businesses/{businessId}/imports", params(ImportQuery),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, body = ImportReport))
)]
async fn import_customers(
    State(commands): State<Arc<Commands>>,
    State(log): State<EventLog>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    _: LongRunning,
    Query(query): Query<ImportQuery>,
    Extension(presence): Extension<Presence>,
    request: Request,
) -> Result<impl IntoResponse> {
    // Elsewhere an empty value counts as absent, but here that would turn a preview into an import.
    let pairs = request.uri().query().unwrap_or_default().split('&');
    let is_mentioned = pairs.map(|pair| pair.split('=').next()).any(|name| name == Some("dryRun"));
    parse_fields! {
        dry_run = parse_optional(query.dry_run.as_deref().or(is_mentioned.then_some("")), NOT_A_SWITCH),
        mapping = query.mapping.as_deref().map(str::parse).transpose(),
        balances_for_existing = parse_optional(query.balances_for_existing.as_deref(), NOT_A_SWITCH),
        consent_column = parse_optional(query.consent_column.as_deref(), NOT_A_COLUMN),
    }
    let is_dry_run = dry_run == Some(true);
    let balances_for_existing = balances_for_existing == Some(true);
    let options =
        Options { is_dry_run, mapping, sheet: query.sheet, balances_for_existing, consent_column };
    let place = workloads.uploads.take(Some(caller.business_id))?;
    let file = read_file(request, FILE_BYTES_MAX).await?;

    let reading = async {
        let turn = workloads.files.take(caller.business_id).await?;
        Ok((turn, Plan::read(file, &options).await?))
    };
    let (_turn, plan) = presence.clone().attend(reading).await?;
    let import = import::import(&log, &commands, &caller, plan, options);
    // Once it has begun to write, it goes on without its caller.
    let report = if is_dry_run { presence.attend(import).await? } else { import.await? };
    let answer = Answer { json: ImportReport::from(report).into_json(), _place: place };
    Ok(([(CONTENT_TYPE, "application/json")], Bytes::from_owner(answer)))
}

/// How the import that was sent with this idempotency key went: 202 while it runs, 404 if it has
/// written nothing, and 409 `import_interrupted` if it must be sent again
#[utoipa::path(
    get, path = "/businesses/{businessId}/imports/outcome",
    params(("Idempotency-Key" = String, Header)), responses((status = 200, body = ImportOutcome), (status = 202, body = ImportOutcome))
)]
async fn get_import_outcome(
    State(pool): State<Pool>,
    Manage(caller): Manage,
) -> Result<(StatusCode, Json<ImportOutcome>)> {
    let outcome = import::outcome(&pool, &caller).await?;
    let status = match (outcome.is_finished, outcome.is_stalled) {
        (true, _) => StatusCode::OK,
        (false, false) => StatusCode::ACCEPTED,
        (false, true) => {
            let detail = format!(
                "Se alcanzaron a registrar {} clientes. Importa de nuevo el archivo: sigue donde se quedó.",
                outcome.created
            );
            return Err(Problem::new(StatusCode::CONFLICT, "import_interrupted", detail));
        }
    };
    Ok((
        status,
        Json(ImportOutcome { created: outcome.created, balances_given: outcome.balances_given }),
    ))
}

impl AsRef<[u8]> for Answer {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}
