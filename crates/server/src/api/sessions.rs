//! Registering, signing in and signing out.

use std::net::IpAddr;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, header::SET_COOKIE},
};
use cookie::{Cookie, SameSite, time::Duration};
use lealtad_domain::values::{Email, Password, Plan, Role, Text};
use lealtad_service::{
    Code,
    accounts::{Credentials, SESSION_DAYS, SignedIn},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{PREFIX, Routes, business::NAME_REQUIRED, vocabulary};
use crate::http::{
    App, AppState, Limit, Result,
    extract::{Account, Body, Client, SESSION_COOKIE},
    parse_fields,
};

type SetCookie = [(HeaderName, String); 1];
pub type SessionAnswer = (StatusCode, SetCookie, Json<Session>);

#[derive(Serialize, ToSchema)]
pub struct Session {
    /// Only in the answer that opens the sign-in, so that a script cannot read it out of the cookie.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    token: Option<String>,
    user: User,
    /// The latest joined first.
    memberships: Vec<Membership>,
    #[schema(required)]
    business: Option<OwnedBusiness>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct User {
    id: Uuid,
    email: String,
    is_super_admin: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Membership {
    business_id: Uuid,
    name: String,
    #[schema(value_type = vocabulary::Role)]
    role: Role,
    display_name: String,
}

#[derive(Serialize, ToSchema)]
struct OwnedBusiness {
    id: Uuid,
    name: String,
    slug: String,
    #[schema(value_type = vocabulary::Plan)]
    plan: Plan,
}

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
}

#[derive(Deserialize, ToSchema)]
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
}

#[derive(Deserialize, ToSchema)]
struct Login {
    #[serde(default)]
    #[schema(required)]
    email: String,
    #[serde(default)]
    #[schema(required)]
    password: String,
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
    State(app): AppState,
    client: Client,
    Body(body): Body<Registration>,
) -> Result<SessionAnswer> {
    let address = client.admit(&app, Limit::Credentials)?;
    parse_fields! {
        business_name = Text::parse_name(&body.business_name, NAME_REQUIRED),
        email = Email::parse(&body.email),
        password = Password::parse_new(&body.password),
    }
    let token =
        app.service.register(business_name, &Credentials { email, password, address }).await?;
    opened(&app, StatusCode::CREATED, token).await
}

/// Register a super admin, with an invitation
#[utoipa::path(
    post, path = "/admin/register", security(()),
    request_body = AdminRegistration, responses((status = 201, body = Session))
)]
async fn register_admin(
    State(app): AppState,
    client: Client,
    Body(body): Body<AdminRegistration>,
) -> Result<SessionAnswer> {
    let address = client.admit(&app, Limit::Credentials)?;
    parse_fields! { email = Email::parse(&body.email), password = Password::parse_new(&body.password) }
    let credentials = Credentials { email, password, address };
    let token = app.service.register_admin(&Code::parse(&body.invitation), &credentials).await?;
    opened(&app, StatusCode::CREATED, token).await
}

/// Sign in
#[utoipa::path(
    post, path = "/auth/login", security(()),
    request_body = Login, responses((status = 200, body = Session))
)]
async fn log_in(
    State(app): AppState,
    client: Client,
    Body(body): Body<Login>,
) -> Result<SessionAnswer> {
    let credentials = body.parse(client.admit(&app, Limit::Credentials)?)?;
    opened(&app, StatusCode::OK, app.service.sign_in(&credentials, false).await?).await
}

/// Sign in, only if the account is a super admin's
#[utoipa::path(
    post, path = "/admin/login", security(()),
    request_body = Login, responses((status = 200, body = Session))
)]
async fn log_in_as_admin(
    State(app): AppState,
    client: Client,
    Body(body): Body<Login>,
) -> Result<SessionAnswer> {
    let credentials = body.parse(client.admit(&app, Limit::Credentials)?)?;
    opened(&app, StatusCode::OK, app.service.sign_in(&credentials, true).await?).await
}

/// End this sign-in
#[utoipa::path(post, path = "/auth/logout", responses((status = 204)))]
async fn log_out(State(app): AppState, account: Account) -> Result<(StatusCode, SetCookie)> {
    app.service.sign_out(&account.signed_in).await?;
    Ok((StatusCode::NO_CONTENT, cookie(&app, "", Duration::ZERO)))
}

/// The account that is signed in
#[utoipa::path(get, path = "/auth/me", responses((status = 200, body = Session)))]
async fn get_me(State(app): AppState, account: Account) -> Result<SessionAnswer> {
    let session = describe(&app, &account.signed_in).await?;
    Ok((StatusCode::OK, renewed_cookie(&app, &account.token), Json(session)))
}

/// The same, where being signed out is no error
#[utoipa::path(
    get, path = "/auth/session", security(()),
    responses((status = 200, body = SessionState))
)]
async fn get_session(
    State(app): AppState,
    headers: HeaderMap,
) -> Result<(Option<SetCookie>, Json<SessionState>)> {
    let Some(account) = Account::of(&headers, &app).await? else {
        return Ok((None, Json(SessionState { session: None })));
    };
    let session = Some(describe(&app, &account.signed_in).await?);
    Ok((Some(renewed_cookie(&app, &account.token)), Json(SessionState { session })))
}

pub async fn opened(app: &App, status: StatusCode, token: String) -> Result<SessionAnswer> {
    let session = describe(app, &*app.service.authenticate(&token).await?).await?;
    Ok((status, renewed_cookie(app, &token), Json(Session { token: Some(token), ..session })))
}

async fn describe(app: &App, signed_in: &SignedIn) -> Result<Session> {
    let SignedIn { account_id: id, is_super_admin, ref email, .. } = *signed_in;
    let user = User { id, email: email.clone(), is_super_admin };
    let mut session = Session { token: None, user, memberships: Vec::new(), business: None };
    for held in &signed_in.memberships {
        let Some(profile) = app.reads.profile(held.business_id).await?.value else { continue };
        let (business, name) =
            (&profile.business, String::from(profile.business.card.name.clone()));
        if held.role == Role::Owner {
            let slug = business.slug.clone().into();
            session.business =
                Some(OwnedBusiness { id, name: name.clone(), slug, plan: business.plan });
        }
        session.memberships.push(Membership {
            business_id: held.business_id,
            name,
            role: held.role,
            display_name: held.display_name.clone(),
        });
    }
    Ok(session)
}

fn renewed_cookie(app: &App, token: &str) -> SetCookie {
    cookie(app, token, Duration::days(SESSION_DAYS.into()))
}

fn cookie(app: &App, token: &str, life: Duration) -> SetCookie {
    let is_https = app.site.public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
    let cookie = Cookie::build((SESSION_COOKIE, token))
        .path(PREFIX)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_https)
        .max_age(life);
    [(SET_COOKIE, cookie.to_string())]
}

impl Login {
    fn parse(&self, address: Option<IpAddr>) -> Result<Credentials> {
        parse_fields! { email = Email::parse(&self.email), password = Password::parse_attempt(&self.password) }
        Ok(Credentials { email, password, address })
    }
}
