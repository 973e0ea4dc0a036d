//! The installation as its pages present it, and their page views.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header::USER_AGENT},
};
use lealtad_pool::Pool;
use lealtad_service::analytics::{self, Plausible, Route};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Body, Client},
};
use crate::{
    http::{Limit, Result, parse_fields},
    site::Site,
};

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

/// The version and the operator
#[utoipa::path(get, path = "/site", security(()), responses((status = 200, body = Site)))]
async fn get_site(State(site): State<Arc<Site>>) -> Json<Site> {
    Json(Site::clone(&site))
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
    headers: HeaderMap,
    Body(body): Body<PageView>,
) -> Result<StatusCode> {
    client.admit(Limit::PageView)?;
    parse_fields! { route = Route::parse(&body.route) }
    if let Some(plausible) = &plausible {
        let browser = headers.get(USER_AGENT).and_then(|value| value.to_str().ok());
        plausible.forward(route, client.address, browser.unwrap_or_default());
    }
    analytics::count_page_view(&pool, route).await?;
    Ok(StatusCode::NO_CONTENT)
}
