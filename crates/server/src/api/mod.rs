//! The routes under `/api/v1`. A handler parses its input, calls one use case or query, and shapes
//! the answer. It holds no rule and no SQL.

mod admin;

mod audit;
mod business;
mod card_settings;
mod corrections;
mod customer;
mod customers;
mod description;
mod exports;
mod extract;
mod imports;
mod insights;
mod overview;
mod passwords;
mod pictures;
mod program;
mod program_rules;
mod public;
mod responses;
mod sessions;
mod shop_pages;
mod site;
mod streams;
mod survey;
mod team;
mod vocabulary;

pub use audit::LedgerState;
use axum::Router;
pub use shop_pages::shop_pages;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::state::AppState;

pub const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<AppState>;

/// A route and its description are declared together, so neither can exist without the other.
pub fn routes() -> (Router<AppState>, OpenApi) {
    let (router, mut api) = Routes::with_openapi(description::base())
        .merge(sessions::routes())
        .merge(passwords::routes())
        .merge(business::routes())
        .merge(pictures::routes())
        .merge(program::routes())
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
        .merge(overview::routes())
        .merge(site::routes())
        .split_for_parts();
    description::complete(&mut api);
    (router, api)
}
