//! The installation as its pages present it, and their page views.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_pool::Pool;
use lealtad_service::{
    analytics::{self, Plausible, Route},
    push::Push,
    wallet::Wallets,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Body, Client},
};
use crate::{
    http::{Limit, Result, parse_fields},
    site,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Site {
    #[serde(flatten)]
    #[schema(inline)]
    installation: site::Site,
    /// What a browser subscribes to pushes with, in base64url.
    push_key: String,
    wallets: OfferedWallets,
}

#[derive(Serialize, ToSchema)]
struct OfferedWallets {
    apple: bool,
    google: bool,
}

#[derive(Deserialize, ToSchema)]
struct PageView {
    /// A pattern such as `/view/:slug`, never an address.
    #[serde(default)]
    #[schema(required)]
    route: String,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_site)).routes(routes!(count_page_view))
}

/// The version, the operator, and what phones can be offered
#[utoipa::path(get, path = "/site", security(()), responses((status = 200, body = Site)))]
async fn get_site(
    State(push): State<Arc<Push>>,
    State(site): State<Arc<site::Site>>,
    State(wallets): State<Arc<Wallets>>,
) -> Json<Site> {
    let wallets = OfferedWallets {
        apple: wallets.working_apple().is_some(),
        google: wallets.google.is_some(),
    };
    Json(Site { installation: (*site).clone(), push_key: push.public_key(), wallets })
}

/// Count a page view
#[utoipa::path(
    post, path = "/page-views", security(()),
    request_body = PageView, responses((status = 204))
)]
async fn count_page_view(
    State(plausible): State<Option<Arc<Plausible>>>,
    State(pool): State<Pool>,
    client: Client,

    Body(body): Body<PageView>,
) -> Result<StatusCode> {
    client.admit(Limit::PageView)?;
    parse_fields! { route = Route::parse(&body.route) }
    if let Some(plausible) = &plausible {
        plausible.forward(route, client.address, client.user_agent().unwrap_or_default());
    }
    analytics::count_page_view(&pool, route).await?;
    Ok(StatusCode::NO_CONTENT)
}
