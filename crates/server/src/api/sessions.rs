//! Registering, signing in and signing out.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Json,
    extract::{FromRef, State},
    http::{HeaderMap, HeaderName, StatusCode, header::SET_COOKIE},
};
use cookie::{Cookie, SameSite, time::Duration};
use lealtad_domain::{
    AccountId,
    values::{Email, Password, Plan, Role, Text},
};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use lealtad_projections::{Reads, business_profile};
use lealtad_service::{
    Projector,
    access::SignedIn,
    accounts::{Accounts, Credentials, SESSION_DAYS, Sessions},
    brand::Trade,
    links::Code,
    registration, team,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    PREFIX, Routes,
    business::NAME_REQUIRED,
    extract::{Account, Body, Client, SESSION_COOKIE},
};
use crate::{
    http::{Limit, Result, parse_fields},
    site::Site,
    state::{AppState, DefaultPlan},
};

type SetCookie = [(HeaderName, String); 1];
pub type SessionAnswer = (StatusCode, SetCookie, Json<Session>);

/// Answers a request that has opened a sign-in.
pub struct Welcome {
    sessions: Arc<Sessions>,
    reads: Reads,
    site: Arc<Site>,
}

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
    role: Role,
    display_name: String,
}

#[derive(Serialize, ToSchema)]
struct OwnedBusiness {
    id: Uuid,
    name: String,
    slug: String,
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
    /// Gives the card a reward, a goal, a colour and a stamp that suit it.
    #[schema(value_type = Option<Trade>)]
    trade: Option<String>,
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
    State(accounts): State<Arc<Accounts>>,
    State(log): State<EventLog>,
    State(projector): State<Arc<Projector>>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    State(DefaultPlan(plan)): State<DefaultPlan>,
    client: Client,
    Body(body): Body<Registration>,
) -> Result<SessionAnswer> {
    let address = client.admit(Limit::Credentials)?;
    parse_fields! {
        business_name = Text::parse_name(&body.business_name, NAME_REQUIRED),
        email = Email::parse(&body.email),
        password = Password::parse_new(&body.password),
        trade = body.trade.as_deref().map(Trade::parse).transpose(),
    }
    let registration = registration::Registration {
        name: business_name,
        plan,
        trade,
        credentials: Credentials { email, password, address },
    };
    let (business_id, token) =
        registration::register(&log, &accounts, &sessions, registration).await?;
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
    let address = client.admit(Limit::Credentials)?;
    parse_fields! { email = Email::parse(&body.email), password = Password::parse_new(&body.password) }
    let credentials = Credentials { email, password, address };
    let token = team::register_admin(
        &log,
        &accounts,
        &sessions,
        &Code::parse(&body.invitation),
        &credentials,
    )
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
    let credentials = body.parse(client.admit(Limit::Credentials)?)?;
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
    let credentials = body.parse(client.admit(Limit::Credentials)?)?;
    welcome.opened(StatusCode::OK, accounts.sign_in(&sessions, &credentials, true).await?).await
}

/// End this sign-in
#[utoipa::path(post, path = "/auth/logout", responses((status = 204)))]
async fn log_out(
    State(pool): State<Pool>,
    State(sessions): State<Arc<Sessions>>,
    State(site): State<Arc<Site>>,
    account: Account,
) -> Result<(StatusCode, SetCookie)> {
    sessions.sign_out(&pool, &account.signed_in).await?;
    Ok((StatusCode::NO_CONTENT, cookie(&site, "", Duration::ZERO)))
}

/// The account that is signed in
#[utoipa::path(get, path = "/auth/me", responses((status = 200, body = Session)))]
async fn get_me(
    State(reads): State<Reads>,
    State(site): State<Arc<Site>>,
    account: Account,
) -> Result<SessionAnswer> {
    let session = describe(&reads, &account.signed_in).await?;
    Ok((StatusCode::OK, renewed_cookie(&site, &account.token), Json(session)))
}

/// The same, where being signed out is no error
#[utoipa::path(
    get, path = "/auth/session", security(()),
    responses((status = 200, body = SessionState))
)]
async fn get_session(
    State(reads): State<Reads>,
    State(sessions): State<Arc<Sessions>>,
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
) -> Result<(Option<SetCookie>, Json<SessionState>)> {
    let Some(account) = Account::of(&headers, &sessions).await? else {
        return Ok((None, Json(SessionState { session: None })));
    };
    let session = Some(describe(&reads, &account.signed_in).await?);
    Ok((Some(renewed_cookie(&site, &account.token)), Json(SessionState { session })))
}

impl FromRef<AppState> for Welcome {
    fn from_ref(state: &AppState) -> Self {
        Self {
            sessions: FromRef::from_ref(state),
            reads: FromRef::from_ref(state),
            site: FromRef::from_ref(state),
        }
    }
}

impl Welcome {
    pub async fn opened(&self, status: StatusCode, token: String) -> Result<SessionAnswer> {
        let session = describe(&self.reads, &*self.sessions.authenticate(&token).await?).await?;
        Ok((
            status,
            renewed_cookie(&self.site, &token),
            Json(Session { token: Some(token), ..session }),
        ))
    }
}

async fn describe(reads: &Reads, signed_in: &SignedIn) -> Result<Session> {
    let SignedIn { account_id: AccountId(id), is_super_admin, ref email, .. } = *signed_in;
    let user = User { id, email: email.clone(), is_super_admin };
    let mut session = Session { token: None, user, memberships: Vec::new(), business: None };
    for held in &signed_in.memberships {
        let Some(profile) = business_profile::find(reads, held.business_id).await?.value else {
            continue;
        };
        let (business, name) =
            (&profile.business, String::from(profile.business.card.name.clone()));
        if held.role == Role::Owner {
            let slug = business.slug.clone();
            session.business =
                Some(OwnedBusiness { id, name: name.clone(), slug, plan: business.plan });
        }
        session.memberships.push(Membership {
            business_id: held.business_id.0,
            name,
            role: held.role,
            display_name: held.display_name.clone(),
        });
    }
    Ok(session)
}

fn renewed_cookie(site: &Site, token: &str) -> SetCookie {
    cookie(site, token, Duration::days(SESSION_DAYS.into()))
}

fn cookie(site: &Site, token: &str, life: Duration) -> SetCookie {
    let is_https = site.public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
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
