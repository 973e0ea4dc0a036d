use std::sync::Arc;

use axum::{Extension, Json, extract::State};
use lealtad_domain::values::Invalid;
use lealtad_pool::Pool;
use lealtad_service::{
    Projector,
    audit::{self, Finding, FindingKind, Timelines},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    api::{
        extract::{Audit, Body},
        fields::parse_optional,
    },
    fairness::Workloads,
    http::{LongRunning, Presence, Result, parse_fields},
};

const BAD_RECEIPT: Invalid =
    Invalid::Format("Un recibo es una posición, dos puntos y un hash de 64 caracteres.");

#[derive(Deserialize, ToSchema)]
pub struct VerificationRequest {
    /// An earlier receipt, as `POSITION:HASH`, that the log must still agree with.
    expect: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Verification {
    ok: bool,
    /// The last event that the chain vouches for.
    position: i64,
    hash: String,
    receipt: String,
    problems: Vec<VerificationProblem>,
}

#[derive(Serialize, ToSchema)]
struct VerificationProblem {
    kind: FindingKind,
    #[schema(required)]
    position: Option<i64>,
    detail: String,
}

/// Check the chain, the rules, and every read table against a replay
#[utoipa::path(
    post, path = "/businesses/{businessId}/verifications",
    request_body = VerificationRequest, responses((status = 200, body = Verification))
)]
pub async fn verify(
    State(pool): State<Pool>,
    State(projector): State<Arc<Projector>>,
    State(timelines): State<Arc<Timelines>>,
    State(workloads): State<Arc<Workloads>>,
    Audit(caller): Audit,
    _: LongRunning,
    Extension(presence): Extension<Presence>,
    Body(body): Body<VerificationRequest>,
) -> Result<Json<Verification>> {
    let typed = body.expect.as_deref().filter(|typed| !typed.trim().is_empty());
    parse_fields! { expect = parse_optional(typed, BAD_RECEIPT) }
    let verification = async {
        let _turn = workloads.replays.take(caller.business_id).await?;
        audit::verify(&pool, &projector, &timelines, &caller, expect, &|_| ()).await
    };
    let outcome = presence.attend(verification).await?;
    let problem =
        |Finding { kind, position, detail }| VerificationProblem { kind, position, detail };
    Ok(Json(Verification {
        ok: outcome.is_ok(),
        position: outcome.receipt.position,
        hash: outcome.receipt.hash.to_string(),
        receipt: outcome.receipt.to_string(),
        problems: outcome.findings.into_iter().map(problem).collect(),
    }))
}
