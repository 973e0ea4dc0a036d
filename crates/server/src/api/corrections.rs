//! Mending mistakes at the counter.

use std::sync::Arc;

use axum::{Json, extract::State};
use lealtad_domain::{limits::SENTENCE_MAX_CHARS, values::Text};
use lealtad_service::{
    Refusal,
    commands::Commands,
    customers::{MergeCards, ReverseEntry},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    customer::Customer,
    extract::{Body, CustomerInPath, IfMatch, Manage, Serve, editions},
    fields::{REQUIRED, required},
};
use crate::http::{Result, parse_fields};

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
    State(commands): State<Arc<Commands>>,
    Serve(caller): Serve,
    CustomerInPath(customer_id): CustomerInPath,
    Body(body): Body<Reversal>,
) -> Result<Json<Customer>> {
    parse_fields! {
        position = body.position.ok_or(REQUIRED),
        reason = Text::parse(&body.reason.unwrap_or_default(), SENTENCE_MAX_CHARS),
    }
    Customer::after(&commands, &caller, customer_id, ReverseEntry { customer_id, position, reason })
        .await
}

/// Merge a duplicate card into this one
#[utoipa::path(
    post, path = "/businesses/{businessId}/customers/{customerId}/merges",
    params(IfMatch), request_body = Merge, responses((status = 200, body = Customer))
)]
async fn merge_cards(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    CustomerInPath(customer_id): CustomerInPath,
    IfMatch(if_match): IfMatch,
    Body(body): Body<Merge>,
) -> Result<Json<Customer>> {
    parse_fields! { source_id = required(&body.source_id) }
    let source_id = source_id.parse().map_err(|_| Refusal::CUSTOMER_NOT_FOUND)?;
    let source_if_match = editions(&body.source_if_match.unwrap_or_default());
    let merge = MergeCards {
        survivor_id: customer_id,
        survivor_if_match: if_match,
        source_id,
        source_if_match,
    };
    Customer::after(&commands, &caller, customer_id, merge).await
}
