//! Mending mistakes at the counter.

use axum::{Json, extract::State};
use lealtad_domain::{Refusal, limits::SENTENCE_MAX_CHARS, values::Text};
use lealtad_service::commands::{Expected, Intent};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    answer::{REQUIRED, required},
    customers::{Customer, execute, execute_if},
};
use crate::http::{
    AppState, Result,
    extract::{Body, CustomerId, IfMatch, Manage, Serve, editions},
    parse_fields,
};

#[derive(Deserialize, ToSchema)]
struct Reversal {
    /// Of the stamps or the redemption to undo.
    #[schema(required, value_type = i64)]
    position: Option<i64>,
    reason: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Merge {
    /// The card that disappears into this one.
    #[serde(default)]
    #[schema(required)]
    source_id: String,
    /// An `ETag` of that card, which is to it what `If-Match` is to this one.
    source_if_match: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(reverse_entry)).routes(routes!(merge_cards))
}

/// Undo stamps or a redemption, with a new event
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/reversals",
    request_body = Reversal, responses((status = 200, body = Customer))
)]
async fn reverse_entry(
    State(app): AppState,
    Serve(grant, caller): Serve,
    CustomerId(customer_id): CustomerId,
    Body(body): Body<Reversal>,
) -> Result<Json<Customer>> {
    parse_fields! {
        position = body.position.ok_or(REQUIRED),
        reason = Text::parse(&body.reason.unwrap_or_default(), SENTENCE_MAX_CHARS),
    }
    execute(&app, grant, caller, Intent::Reverse { customer_id, position, reason }).await
}

/// Merge a duplicate card into this one
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/merges",
    params(IfMatch), request_body = Merge, responses((status = 200, body = Customer))
)]
async fn merge_cards(
    State(app): AppState,
    Manage(grant, caller): Manage,
    CustomerId(customer_id): CustomerId,
    IfMatch(expected): IfMatch,
    Body(body): Body<Merge>,
) -> Result<Json<Customer>> {
    parse_fields! { source_id = required(&body.source_id) }
    let source_id = source_id.parse().map_err(|_| Refusal::CustomerNotFound)?;
    let expected =
        Expected { source: body.source_if_match.as_deref().and_then(editions), ..expected };
    execute_if(&app, grant, caller, Intent::Merge { customer_id, source_id }, expected).await
}
