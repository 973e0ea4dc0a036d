//! The installation as its pages present it, and their page views.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header::USER_AGENT},
};
use lealtad_service::analytics::Route;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::http::{
    AppState, Limit, Result,
    extract::{Body, Client},
    parse_fields,
};

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    pub version: &'static str,
    #[schema(required)]
    pub operator_name: Option<String>,
    #[schema(required)]
    pub operator_email: Option<String>,
    pub preview: bool,
    /// Its businesses are fictional.
    pub demo: bool,
    /// With no slash at the end. Null when none is set.
    #[schema(required)]
    pub public_url: Option<String>,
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

/// The version and the operator
#[utoipa::path(get, path = "/site", security(()), responses((status = 200, body = Site)))]
async fn get_site(State(app): AppState) -> Json<Site> {
    Json(app.site.clone())
}

/// Count a page view
#[utoipa::path(
    post, path = "/page-views", security(()),
    request_body = PageView, responses((status = 204))
)]
async fn count_page_view(
    State(app): AppState,
    client: Client,
    headers: HeaderMap,
    Body(body): Body<PageView>,
) -> Result<StatusCode> {
    client.admit(&app, Limit::PageView)?;
    parse_fields! { route = Route::parse(&body.route) }
    if let Some(plausible) = &app.plausible {
        let browser = headers.get(USER_AGENT).and_then(|value| value.to_str().ok());
        plausible.forward(route, client.0, browser.unwrap_or_default());
    }
    app.service.count_page_view(route).await?;
    Ok(StatusCode::NO_CONTENT)
}
