//! Transferring a business, and closing it.

use std::sync::Arc;

use axum::{Json, extract::State};
use lealtad_domain::values::Password;
use lealtad_service::{
    accounts::{Accounts, Sessions},
    commands::Commands,
    ownership::{self, CancelTransfer, CloseBusiness, Confirmed, OfferTransfer, ReopenBusiness},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    business::Business,
    extract::{Belong, Body, Client, Own},
    fields::{BAD_MEMBER, Nothing},
    responses::Tagged,
};
use crate::http::{Limit, Result, parse_fields};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TransferOffer {
    /// A member who has an account.
    #[serde(default)]
    #[schema(required, value_type = Uuid)]
    member_id: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
}

#[derive(Deserialize, ToSchema)]
struct Closing {
    #[serde(default)]
    #[schema(required)]
    password: String,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(offer_transfer, cancel_transfer))
        .routes(routes!(accept_transfer))
        .routes(routes!(close_business, reopen_business))
}

/// Offer the business to a member, for seven days
#[utoipa::path(
    post, path = "/businesses/{businessId}/transfer", request_body = TransferOffer,
    responses((status = 200, body = Business))
)]
async fn offer_transfer(
    State(accounts): State<Arc<Accounts>>,
    State(commands): State<Arc<Commands>>,
    Own(caller): Own,
    client: Client,
    Body(body): Body<TransferOffer>,
) -> Result<Tagged<Json<Business>>> {
    let address = client.admit(Limit::Credentials)?;
    parse_fields! {
        member_id = body.member_id.trim().parse().map_err(|_| BAD_MEMBER),
        password = Password::parse_attempt(&body.password),
    }
    let confirmed = Confirmed::by(&accounts, &caller, address, password).await?;
    Business::after(&commands, &caller, OfferTransfer { member_id, confirmed }).await
}

/// Take the offer back, or decline it
#[utoipa::path(delete, path = "/businesses/{businessId}/transfer", responses((status = 200, body = Business)))]
async fn cancel_transfer(
    State(commands): State<Arc<Commands>>,
    Belong(caller): Belong,
) -> Result<Tagged<Json<Business>>> {
    Business::after(&commands, &caller, CancelTransfer).await
}

/// Become the owner. The former one becomes a partner
#[utoipa::path(
    post, path = "/businesses/{businessId}/transfer/acceptance", request_body = Nothing,
    responses((status = 200, body = Business))
)]
async fn accept_transfer(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Belong(caller): Belong,
    _: Body<Nothing>,
) -> Result<Tagged<Json<Business>>> {
    Ok(Business::written(&caller, ownership::accept_transfer(&commands, &sessions, &caller).await?))
}

/// Close the business. It is deleted in 30 days unless it is reopened
#[utoipa::path(
    post, path = "/businesses/{businessId}/closure", request_body = Closing,
    responses((status = 200, body = Business))
)]
async fn close_business(
    State(accounts): State<Arc<Accounts>>,
    State(commands): State<Arc<Commands>>,
    Own(caller): Own,
    client: Client,
    Body(body): Body<Closing>,
) -> Result<Tagged<Json<Business>>> {
    let address = client.admit(Limit::Credentials)?;
    parse_fields! { password = Password::parse_attempt(&body.password) }
    let confirmed = Confirmed::by(&accounts, &caller, address, password).await?;
    Business::after(&commands, &caller, CloseBusiness(confirmed)).await
}

/// Reopen a closed business, as it was
#[utoipa::path(delete, path = "/businesses/{businessId}/closure", responses((status = 200, body = Business)))]
async fn reopen_business(
    State(commands): State<Arc<Commands>>,
    Own(caller): Own,
) -> Result<Tagged<Json<Business>>> {
    Business::after(&commands, &caller, ReopenBusiness).await
}
