//! Mending mistakes at the counter.

use axum::{Json, extract::State};
use lealtad_domain::{Refusal, limits::SENTENCE_MAX_CHARS, values::Text};
use lealtad_service::commands::Intent;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    answer::{REQUIRED, required},
    customers::{Customer, execute},
};
use crate::http::{
    AppState, Result,
    extract::{Body, CustomerId, Manage, Serve},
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
    request_body = Merge, responses((status = 200, body = Customer))
)]
async fn merge_cards(
    State(app): AppState,
    Manage(grant, caller): Manage,
    CustomerId(customer_id): CustomerId,
    Body(body): Body<Merge>,
) -> Result<Json<Customer>> {
    parse_fields! { source_id = required(&body.source_id) }
    let source_id = source_id.parse().map_err(|_| Refusal::CustomerNotFound)?;
    execute(&app, grant, caller, Intent::Merge { customer_id, source_id }).await
}
