//! What someone does with their own account.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::values::{Email, Password, Text};
use lealtad_eventlog::EventLog;
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_service::{
    accounts::{self, Accounts, Sessions},
    brand::Trade,
    links::{Code, Links},
    registration,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::api::{
    Routes,
    business::NAME_REQUIRED,
    extract::{Account, Body, Client, Credential, IdempotencyKey},
    session::{Session, Welcome},
};
use crate::{
    http::{Limit, Result, parse_fields},
    state::DefaultPlan,
};

#[derive(Deserialize, ToSchema)]
struct EmailChange {
    #[serde(default)]
    #[schema(required)]
    email: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
}

#[derive(Deserialize, ToSchema)]
struct EmailCode {
    #[serde(default)]
    #[schema(required)]
    code: String,
}

#[derive(Serialize, ToSchema)]
struct ConfirmedEmail {
    email: String,
}

#[derive(Deserialize, ToSchema)]
struct NewBusiness {
    #[serde(default)]
    #[schema(required)]
    name: String,
    #[schema(value_type = Option<Trade>)]
    trade: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct OpenedBusiness {
    id: Uuid,
    session: Session,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(change_email))
        .routes(routes!(confirm_email))
        .routes(routes!(open_business))
}

/// Mail a link that changes the account's e-mail to this one
#[utoipa::path(post, path = "/auth/email", request_body = EmailChange, responses((status = 202)))]
async fn change_email(
    State(accounts): State<Arc<Accounts>>,
    State(jobs): State<Arc<Queue>>,
    State(links): State<Arc<Links>>,
    Account(signed_in): Account,
    IdempotencyKey(idempotency_key): IdempotencyKey,
    client: Client,
    Body(body): Body<EmailChange>,
) -> Result<StatusCode> {
    let address = client.admit(Limit::Credentials)?;
    parse_fields! { email = Email::parse(&body.email), password = Password::parse_attempt(&body.password) }
    let change = accounts::EmailChange { email, password, address, idempotency_key };
    accounts::request_email_change(&accounts, &links, &jobs, &signed_in, change).await?;
    Ok(StatusCode::ACCEPTED)
}

/// Change the e-mail, with the code that was mailed to it
#[utoipa::path(
    post, path = "/auth/email/confirm", security(()), request_body = EmailCode,
    responses((status = 200, body = ConfirmedEmail))
)]
async fn confirm_email(
    State(pool): State<Pool>,
    State(sessions): State<Arc<Sessions>>,
    client: Client,
    Body(body): Body<EmailCode>,
) -> Result<Json<ConfirmedEmail>> {
    client.admit(Limit::Credentials)?;
    let email = accounts::confirm_email_change(&pool, &sessions, &Code::parse(&body.code)).await?;
    Ok(Json(ConfirmedEmail { email }))
}

/// Open a business that this account will own
#[utoipa::path(
    post, path = "/businesses", request_body = NewBusiness, responses((status = 201, body = OpenedBusiness))
)]
async fn open_business(
    State(log): State<EventLog>,

    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    State(DefaultPlan(plan)): State<DefaultPlan>,
    Account(signed_in): Account,
    Credential { token, .. }: Credential,
    IdempotencyKey(key): IdempotencyKey,
    client: Client,
    Body(body): Body<NewBusiness>,
) -> Result<(StatusCode, Json<OpenedBusiness>)> {
    client.admit(Limit::Credentials)?;
    parse_fields! {
        name = Text::parse_name(&body.name, NAME_REQUIRED),
        trade = body.trade.as_deref().map(Trade::parse).transpose(),
    }
    let business = registration::NewBusiness { name, plan, trade };
    let id = registration::open_business(&log, &sessions, &signed_in, key, business).await?;

    let session = welcome.describe(&sessions.authenticate(&token).await?).await?;
    Ok((StatusCode::CREATED, Json(OpenedBusiness { id: id.0, session })))
}
