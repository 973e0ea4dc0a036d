//! The routes under `/api/v1`. A handler parses its input, calls one use case or query, and shapes
//! the answer. It holds no rule and no SQL.

mod admin;
mod api_keys;
mod apple_service;
mod archive;
mod audit;
mod auth;
mod billing;
mod branches;
mod business;
mod card_key;
mod card_settings;
mod corrections;
mod customer;
mod customers;
mod description;
mod exports;
mod extract;
mod feed;
mod fields;
mod holds;
mod home_screen;
mod imports;
mod insights;
mod invitations;
mod members;
mod own_card;
mod ownership;
mod passes;
mod pictures;
mod program;
mod program_rules;
mod promotions;
mod public;
mod public_card;
mod responses;
mod sales;
mod session;
mod shop_pages;
mod site;
mod staff;
mod streams;
mod survey;
mod till_device;
mod tills;
mod vocabulary;
mod webhooks;

pub use apple_service::apple_service;
pub use audit::LedgerState;
use axum::Router;
pub use fields::parse_day;
pub use shop_pages::shop_pages;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::state::AppState;

pub const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<AppState>;

/// A route and its description are declared together, so neither can exist without the other.
pub fn routes() -> (Router<AppState>, OpenApi) {
    let (router, mut api) = Routes::with_openapi(description::base())
        .merge(auth::routes())
        .merge(till_device::routes())
        .merge(business::routes())
        .merge(billing::routes())
        .merge(ownership::routes())
        .merge(archive::routes())
        .merge(branches::routes())
        .merge(tills::routes())
        .merge(staff::routes())
        .merge(pictures::routes())
        .merge(program::routes())
        .merge(customers::routes())
        .merge(corrections::routes())
        .merge(holds::routes())
        .merge(card_key::routes())
        .merge(promotions::routes())
        .merge(sales::routes())
        .merge(feed::routes())
        .merge(webhooks::routes())
        .merge(api_keys::routes())
        .merge(imports::routes())
        .merge(exports::routes())
        .merge(insights::routes())
        .merge(survey::routes())
        .merge(members::routes())
        .merge(invitations::routes())
        .merge(audit::routes())
        .merge(public::routes())
        .merge(own_card::routes())
        .merge(home_screen::routes())
        .merge(passes::routes())
        .merge(streams::routes())
        .merge(admin::routes())
        .merge(site::routes())
        .split_for_parts();
    description::complete(&mut api);
    (router, api)
}
