//! Adding a card to Apple Wallet or Google Wallet.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, LAST_MODIFIED},
    response::{IntoResponse, Response},
};
use lealtad_service::wallet::{SignedPass, Wallets};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{
    PREFIX, Routes,
    extract::{CardHolder, CardVisitor, Query, SlugInPath},
};
use crate::http::Result;

#[derive(Serialize, ToSchema)]
struct PassLink {
    url: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PassQuery {
    /// In place of the key. It comes in the link from `passes/apple`.
    ticket: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_apple_pass))
        .routes(routes!(get_apple_link))
        .routes(routes!(get_google_link))
}

/// The card as a pass for Apple Wallet
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}/pass.pkpass", security(("cardKey" = [])),
    params(PassQuery), responses((status = 200, content_type = "application/vnd.apple.pkpass"))
)]
async fn get_apple_pass(
    State(wallets): State<Arc<Wallets>>,
    visitor: CardVisitor,
    Query(query): Query<PassQuery>,
) -> Result<Response> {
    let CardHolder(caller, card) = visitor.holder(query.ticket)?;
    Ok(pkpass(wallets.apple_pass(&caller, card).await?))
}

/// A link to that pass which needs no header, and works for 10 minutes
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}/passes/apple", security(("cardKey" = [])),
    responses((status = 200, body = PassLink))
)]
async fn get_apple_link(
    State(wallets): State<Arc<Wallets>>,
    SlugInPath(slug): SlugInPath,
    CardHolder(caller, card): CardHolder,
) -> Result<Json<PassLink>> {
    let (id, ticket) = (card.customer_id, wallets.apple_ticket(&caller, card).await?);
    let path = format!("{PREFIX}/public/{slug}/cards/{id}/pass.pkpass?ticket={ticket}");
    Ok(Json(PassLink { url: wallets.links.absolute(&path) }))
}

/// The link that saves the card to Google Wallet
#[utoipa::path(
    get, path = "/public/{slug}/cards/{customerId}/passes/google", security(("cardKey" = [])),
    responses((status = 200, body = PassLink))
)]
async fn get_google_link(
    State(wallets): State<Arc<Wallets>>,
    CardHolder(caller, card): CardHolder,
) -> Result<Json<PassLink>> {
    Ok(Json(PassLink { url: wallets.google_link(&caller, card).await? }))
}

pub fn pkpass(pass: SignedPass) -> Response {
    let kind = [
        (CONTENT_TYPE, "application/vnd.apple.pkpass"),
        (CONTENT_DISPOSITION, "inline; filename=\"tarjeta.pkpass\""),
    ];
    (kind, [(LAST_MODIFIED, httpdate::fmt_http_date(pass.modified_at.into()))], pass.bytes)
        .into_response()
}
