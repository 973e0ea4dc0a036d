//! The routes under `/api/v1`. A handler parses its input, calls one use case or query, and shapes
//! the answer. It holds no rule and no SQL.

mod admin;
mod answer;
mod audit;
mod business;
mod corrections;
mod customers;
mod description;
mod exports;
mod imports;
mod insights;
mod passwords;
mod public;
mod sessions;
mod site;
mod streams;
mod survey;
mod team;
mod vocabulary;

use std::sync::Arc;

pub use audit::LedgerState;
use axum::Router;
pub use site::Site;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::http::App;

pub const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<Arc<App>>;

/// A route and its description are declared together, so neither can exist without the other.
pub fn routes() -> (Router<Arc<App>>, OpenApi) {
    let (router, mut api) = Routes::with_openapi(description::base())
        .merge(sessions::routes())
        .merge(passwords::routes())
        .merge(business::routes())
        .merge(customers::routes())
        .merge(corrections::routes())
        .merge(imports::routes())
        .merge(exports::routes())
        .merge(insights::routes())
        .merge(survey::routes())
        .merge(team::routes())
        .merge(audit::routes())
        .merge(public::routes())
        .merge(streams::routes())
        .merge(admin::routes())
        .merge(site::routes())
        .split_for_parts();
    description::complete(&mut api);
    (router, api)
}
