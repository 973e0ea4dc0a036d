//! Registering, signing in and signing out.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use lealtad_domain::values::{Email, Password, Text};
use lealtad_eventlog::EventLog;
use lealtad_service::{
    Projector,
    access::Principal,
    accounts::{Accounts, Credentials, Device, Sessions},
    admins,
    brand::Trade,
    links::Code,
    registration::{self, NewBusiness},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::api::{
    Routes,
    business::NAME_REQUIRED,
    extract::{Body, Client, Credential},
    session::{Session, SessionAnswer, SetCookies, Welcome},
};
use crate::{
    http::{Result, parse_fields},
    state::DefaultPlan,
};

#[derive(Serialize, ToSchema)]
struct SessionState {
    #[schema(required)]
    session: Option<Session>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Registration {
    #[serde(default)]
    #[schema(required)]
    business_name: String,
    #[serde(default)]
    #[schema(required)]
    email: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
    /// Gives the card a reward, a goal, a colour and a stamp that suit it.
    #[schema(value_type = Option<Trade>)]
    trade: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct AdminRegistration {
    #[serde(default)]
    #[schema(required)]
    email: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
    #[serde(default)]
    #[schema(required)]
    invitation: String,
    /// An authenticator's code or a recovery code, for an account that has a second factor.
    second_factor: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Login {
    #[serde(default)]
    #[schema(required)]
    email: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
    /// An authenticator's code or a recovery code, for an account that has a second factor.
    second_factor: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(register))
        .routes(routes!(register_admin))
        .routes(routes!(log_in))
        .routes(routes!(log_in_as_admin))
        .routes(routes!(log_out))
        .routes(routes!(get_me))
        .routes(routes!(get_session))
}

/// Register a business and its owner
#[utoipa::path(
    post, path = "/auth/register", security(()),
    request_body = Registration, responses((status = 201, body = Session))
)]
async fn register(
    State(accounts): State<Arc<Accounts>>,
    State(log): State<EventLog>,
    State(projector): State<Arc<Projector>>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    State(DefaultPlan(plan)): State<DefaultPlan>,
    client: Client,
    Body(body): Body<Registration>,
) -> Result<SessionAnswer> {
    let device = client.admit_to_sign_in()?;
    parse_fields! {
        business_name = Text::parse_name(&body.business_name, NAME_REQUIRED),
        email = Email::parse(&body.email),
        password = Password::parse_new(&body.password),
        trade = body.trade.as_deref().map(Trade::parse).transpose(),
    }
    let (business, credentials) = (
        NewBusiness { name: business_name, plan, trade },
        Credentials { email, password, second_factor: None, device },
    );
    let (business_id, token) =
        registration::register(&log, &accounts, &sessions, business, &credentials).await?;
    // Spares the admin's list its usual lag. The write stands whether or not this works.
    projector.catch_up(business_id).await.ok();
    welcome.opened(StatusCode::CREATED, token).await
}

/// Register a super admin, with an invitation
#[utoipa::path(
    post, path = "/admin/register", security(()),
    request_body = AdminRegistration, responses((status = 201, body = Session))
)]
async fn register_admin(
    State(accounts): State<Arc<Accounts>>,
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    client: Client,
    Body(body): Body<AdminRegistration>,
) -> Result<SessionAnswer> {
    let device = client.admit_to_sign_in()?;
    parse_fields! { email = Email::parse(&body.email), password = Password::parse_new(&body.password) }
    let credentials = Credentials { email, password, second_factor: body.second_factor, device };
    let token =
        admins::register(&log, &accounts, &sessions, &Code::parse(&body.invitation), &credentials)
            .await?;
    welcome.opened(StatusCode::CREATED, token).await
}

/// Sign in
#[utoipa::path(
    post, path = "/auth/login", security(()),
    request_body = Login, responses((status = 200, body = Session))
)]
async fn log_in(
    State(accounts): State<Arc<Accounts>>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    client: Client,
    Body(body): Body<Login>,
) -> Result<SessionAnswer> {
    let credentials = body.parse(client.admit_to_sign_in()?)?;
    welcome.opened(StatusCode::OK, accounts.sign_in(&sessions, &credentials, false).await?).await
}

/// Sign in, only if the account is a super admin's
#[utoipa::path(
    post, path = "/admin/login", security(()),
    request_body = Login, responses((status = 200, body = Session))
)]
async fn log_in_as_admin(
    State(accounts): State<Arc<Accounts>>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    client: Client,
    Body(body): Body<Login>,
) -> Result<SessionAnswer> {
    let credentials = body.parse(client.admit_to_sign_in()?)?;
    welcome.opened(StatusCode::OK, accounts.sign_in(&sessions, &credentials, true).await?).await
}

/// End this sign-in, or this shift
#[utoipa::path(post, path = "/auth/logout", responses((status = 204)))]
async fn log_out(
    State(welcome): State<Welcome>,
    credential: Credential,
) -> Result<(StatusCode, SetCookies)> {
    Ok((StatusCode::NO_CONTENT, welcome.sign_out(&credential.principal).await?))
}

/// The account that is signed in
#[utoipa::path(get, path = "/auth/me", responses((status = 200, body = Session)))]
async fn get_me(State(welcome): State<Welcome>, credential: Credential) -> Result<SessionAnswer> {
    Ok((
        StatusCode::OK,
        welcome.renewed(&credential),
        Json(welcome.describe(&credential.principal).await?),
    ))
}

/// The same, where being signed out is no error
#[utoipa::path(
    get, path = "/auth/session", security(()),
    responses((status = 200, body = SessionState))
)]
async fn get_session(
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    headers: HeaderMap,
) -> Result<(Option<SetCookies>, Json<SessionState>)> {
    let is_a_sign_in = |principal: &Principal| !matches!(principal, Principal::Key(_));
    let Some(credential) = Credential::of(&headers, &sessions, is_a_sign_in).await? else {
        return Ok((None, Json(SessionState { session: None })));
    };
    let session = Some(welcome.describe(&credential.principal).await?);
    Ok((Some(welcome.renewed(&credential)), Json(SessionState { session })))
}

impl Login {
    fn parse(self, device: Device) -> Result<Credentials> {
        parse_fields! { email = Email::parse(&self.email), password = Password::parse_attempt(&self.password) }
        Ok(Credentials { email, password, second_factor: self.second_factor, device })
    }
}
