use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::values::Password;
use lealtad_pool::Pool;
use lealtad_service::accounts::{
    Accounts, Sessions,
    second_factor::{self, Offer, Proof},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    api::{
        Routes,
        extract::{Account, Body, Client, IdempotencyKey},
    },
    http::{Limit, Result, parse_fields},
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SecondFactor {
    is_enabled: bool,
    /// The operator can require one of admins.
    is_required: bool,
    recovery_codes_left: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SecondFactorProof {
    #[serde(default)]
    #[schema(required)]
    password: String,
    /// An authenticator's code or a recovery code, while the account has a second factor.
    second_factor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SecondFactorOffer {
    /// In base32.
    secret: String,
    /// The same as `otpauth://`, for a QR.
    uri: String,
}

#[derive(Deserialize, ToSchema)]
struct SecondFactorConfirmation {
    #[serde(default)]
    #[schema(required)]
    code: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct RecoveryCodes {
    /// Each signs in once. They are not shown again.
    recovery_codes: Vec<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_second_factor, offer_second_factor))
        .routes(routes!(confirm_second_factor))
        .routes(routes!(replace_recovery_codes))
        .routes(routes!(remove_second_factor))
}

/// Whether the account has a second factor
#[utoipa::path(get, path = "/auth/second-factor", responses((status = 200, body = SecondFactor)))]
async fn get_second_factor(
    State(pool): State<Pool>,
    Account(person): Account,
) -> Result<Json<SecondFactor>> {
    Ok(Json(SecondFactor {
        is_enabled: person.has_second_factor,
        is_required: person.needs_second_factor,
        recovery_codes_left: second_factor::recovery_codes_left(&pool, &person).await?,
    }))
}

/// Get a secret for an authenticator, which counts once it is confirmed
#[utoipa::path(
    post, path = "/auth/second-factor",
    request_body = SecondFactorProof, responses((status = 200, body = SecondFactorOffer))
)]
async fn offer_second_factor(
    State(accounts): State<Arc<Accounts>>,
    Account(person): Account,
    client: Client,
    Body(body): Body<SecondFactorProof>,
) -> Result<Json<SecondFactorOffer>> {
    let Offer { secret, uri } =
        second_factor::offer(&accounts, &person, body.parse(&client)?).await?;
    Ok(Json(SecondFactorOffer { secret, uri }))
}

/// Put that secret in force with one of its codes, which ends every other sign-in
#[utoipa::path(
    post, path = "/auth/second-factor/confirm",
    request_body = SecondFactorConfirmation, responses((status = 200, body = RecoveryCodes))
)]
async fn confirm_second_factor(
    State(pool): State<Pool>,
    State(sessions): State<Arc<Sessions>>,
    Account(person): Account,
    IdempotencyKey(key): IdempotencyKey,
    client: Client,
    Body(body): Body<SecondFactorConfirmation>,
) -> Result<Json<RecoveryCodes>> {
    client.admit(Limit::Credentials)?;
    let recovery_codes =
        second_factor::confirm(&pool, &sessions, &person, &body.code, key.as_deref()).await?;
    Ok(Json(RecoveryCodes { recovery_codes }))
}

/// Replace all the recovery codes
#[utoipa::path(
    post, path = "/auth/second-factor/recovery-codes",
    request_body = SecondFactorProof, responses((status = 200, body = RecoveryCodes))
)]
async fn replace_recovery_codes(
    State(accounts): State<Arc<Accounts>>,
    Account(person): Account,
    IdempotencyKey(key): IdempotencyKey,
    client: Client,
    Body(body): Body<SecondFactorProof>,
) -> Result<Json<RecoveryCodes>> {
    let proof = body.parse(&client)?;
    let recovery_codes =
        second_factor::replace_recovery_codes(&accounts, &person, proof, key.as_deref()).await?;
    Ok(Json(RecoveryCodes { recovery_codes }))
}

/// Turn the second factor off
#[utoipa::path(
    post, path = "/auth/second-factor/removal",
    request_body = SecondFactorProof, responses((status = 204))
)]
async fn remove_second_factor(
    State(accounts): State<Arc<Accounts>>,
    State(sessions): State<Arc<Sessions>>,
    Account(person): Account,
    client: Client,
    Body(body): Body<SecondFactorProof>,
) -> Result<StatusCode> {
    second_factor::turn_off(&accounts, &sessions, &person, body.parse(&client)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl SecondFactorProof {
    fn parse(self, client: &Client) -> Result<Proof> {
        let address = client.admit(Limit::Credentials)?;
        parse_fields! { password = Password::parse_attempt(&self.password) }
        Ok(Proof { password, second_factor: self.second_factor, address })
    }
}
