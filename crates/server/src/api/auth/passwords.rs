use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::values::{Email, Password};
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_service::{
    accounts::{self, Accounts, Sessions},
    links::{Code, Links},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::api::{
    Routes,
    extract::{Account, Body, Client},
};
use crate::http::{Limit, Result, parse_fields};

#[derive(Deserialize, ToSchema)]
struct ResetRequest {
    #[serde(default)]
    #[schema(required)]
    email: String,
}

#[derive(Deserialize, ToSchema)]
struct ResetCode {
    #[serde(default)]
    #[schema(required)]
    code: String,
}

#[derive(Serialize, ToSchema)]
struct ResetPreview {
    email: String,
}

#[derive(Deserialize, ToSchema)]
struct ResetConfirmation {
    #[serde(default)]
    #[schema(required)]
    code: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PasswordChange {
    #[serde(default)]
    #[schema(required)]
    current_password: String,
    #[serde(default)]
    #[schema(required)]
    new_password: String,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(request_reset))
        .routes(routes!(preview_reset))
        .routes(routes!(confirm_reset))
        .routes(routes!(change_password))
}

/// Mail a reset link, if the account exists
#[utoipa::path(
    post, path = "/auth/password-reset", security(()),
    request_body = ResetRequest, responses((status = 202))
)]
async fn request_reset(
    State(jobs): State<Arc<Queue>>,
    State(links): State<Arc<Links>>,
    State(pool): State<Pool>,
    client: Client,
    Body(body): Body<ResetRequest>,
) -> Result<StatusCode> {
    client.admit(Limit::Credentials)?;
    parse_fields! { email = Email::parse(&body.email) }
    accounts::request_reset(&pool, &links, &jobs, &email).await?;
    Ok(StatusCode::ACCEPTED)
}

/// Whose password a reset code would set, without using it up
#[utoipa::path(
    post, path = "/auth/password-reset/preview", security(()),
    request_body = ResetCode, responses((status = 200, body = ResetPreview))
)]
async fn preview_reset(
    State(pool): State<Pool>,
    client: Client,
    Body(body): Body<ResetCode>,
) -> Result<Json<ResetPreview>> {
    client.admit(Limit::Credentials)?;
    Ok(Json(ResetPreview {
        email: accounts::preview_reset(&pool, &Code::parse(&body.code)).await?,
    }))
}

/// Set a new password with a reset code, which ends every sign-in
#[utoipa::path(
    post, path = "/auth/password-reset/confirm", security(()),
    request_body = ResetConfirmation, responses((status = 204))
)]
async fn confirm_reset(
    State(accounts): State<Arc<Accounts>>,
    State(sessions): State<Arc<Sessions>>,
    client: Client,
    Body(body): Body<ResetConfirmation>,
) -> Result<StatusCode> {
    client.admit(Limit::Credentials)?;
    parse_fields! { password = Password::parse_new(&body.password) }
    accounts::reset_password(&accounts, &sessions, &Code::parse(&body.code), password).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Change the password, which ends every other sign-in
#[utoipa::path(
    post, path = "/auth/password",
    request_body = PasswordChange, responses((status = 204))
)]
async fn change_password(
    State(accounts): State<Arc<Accounts>>,
    State(sessions): State<Arc<Sessions>>,
    Account(signed_in): Account,
    client: Client,
    Body(body): Body<PasswordChange>,
) -> Result<StatusCode> {
    let address = client.admit(Limit::Credentials)?;
    parse_fields! {
        current_password = Password::parse_attempt(&body.current_password),
        new_password = Password::parse_new(&body.new_password),
    }
    accounts::change_password(
        &accounts,
        &sessions,
        &signed_in,
        address,
        current_password,
        new_password,
    )
    .await?;
    Ok(StatusCode::NO_CONTENT)
}
