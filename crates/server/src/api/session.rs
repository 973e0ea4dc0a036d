//! What a sign-in is told of itself, and its cookies.

use std::sync::Arc;

use axum::{
    Json,
    extract::FromRef,
    http::{HeaderName, StatusCode, header::SET_COOKIE},
    response::AppendHeaders,
};
use cookie::{Cookie, SameSite, time::Duration};
use lealtad_domain::{
    BusinessId,
    values::{Plan, Role},
};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, business_profile};
use lealtad_service::{
    Error,
    access::{AtTill, Principal, SignedIn},
    accounts::{SESSION_DAYS, Sessions},
    team,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    PREFIX,
    business::profile,
    extract::{Credential, SESSION_COOKIE, TILL_COOKIE},
    vocabulary,
};
use crate::{http::Result, site::Site, state::AppState};

/// The longest that browsers keep a cookie.
const TILL_COOKIE_LIFE: Duration = Duration::days(400);

pub type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;
pub type SessionAnswer = (StatusCode, SetCookies, Json<Session>);

/// Answers the requests that open, describe or end a sign-in.
pub struct Welcome {
    pool: Pool,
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
    /// On a till, whoever is on shift or else the till, with an empty e-mail.
    user: User,
    /// The latest joined first.
    memberships: Vec<Membership>,
    /// Of those that the account owns, the one that it joined first.
    #[schema(required)]
    business: Option<OwnedBusiness>,
    #[schema(required)]
    till: Option<TillSession>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct User {
    id: Uuid,
    email: String,
    is_super_admin: bool,
    /// For an admin of whom the operator requires one. Until then, their rights as an admin are withheld.
    must_set_up_second_factor: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Membership {
    business_id: Uuid,
    name: String,
    role: vocabulary::Role,
    is_partner: bool,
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
#[serde(rename_all = "camelCase")]
struct TillSession {
    id: Uuid,
    name: String,
    #[schema(required)]
    branch_id: Option<Uuid>,
    /// Those who can start a shift, by name.
    staff: Vec<StaffName>,
    /// Who is on shift.
    #[schema(required)]
    member_id: Option<Uuid>,
}

#[derive(Serialize, ToSchema)]
struct StaffName {
    id: Uuid,
    name: String,
}

impl FromRef<AppState> for Welcome {
    fn from_ref(state: &AppState) -> Self {
        Self {
            pool: FromRef::from_ref(state),
            sessions: FromRef::from_ref(state),
            reads: FromRef::from_ref(state),
            site: FromRef::from_ref(state),
        }
    }
}

impl Welcome {
    pub async fn opened(&self, status: StatusCode, token: String) -> Result<SessionAnswer> {
        let principal = self.sessions.authenticate(&token).await?;
        let cookies = if is_bare_till(&principal) {
            // Whoever paired it must not stay signed in on it.
            vec![
                self.cookie(TILL_COOKIE, &token, TILL_COOKIE_LIFE),
                self.cookie(SESSION_COOKIE, "", Duration::ZERO),
            ]
        } else {
            vec![self.session_cookie(&token)]
        };
        Ok((
            status,
            AppendHeaders(cookies),
            Json(Session { token: Some(token), ..self.describe(&principal).await? }),
        ))
    }

    /// A shift's is left alone, or a slow answer could overwrite the next person's.
    pub fn renewed(&self, Credential { principal, token }: &Credential) -> SetCookies {
        AppendHeaders(match principal {
            Principal::Person(_) => vec![self.session_cookie(token)],
            _ if is_bare_till(principal) => vec![self.cookie(TILL_COOKIE, token, TILL_COOKIE_LIFE)],
            _ => vec![],
        })
    }

    pub async fn sign_out(&self, principal: &Principal) -> Result<SetCookies> {
        self.sessions.sign_out(&self.pool, principal).await?;
        let cleared =
            (!is_bare_till(principal)).then(|| self.cookie(SESSION_COOKIE, "", Duration::ZERO));
        Ok(AppendHeaders(cleared.into_iter().collect()))
    }

    pub async fn describe(&self, principal: &Principal) -> Result<Session> {
        match principal {
            Principal::Person(signed_in) => self.describe_person(signed_in).await,
            Principal::Till(till) => self.describe_till(till).await,
            Principal::Key(_) => Err(Error::Forbidden.into()),
            Principal::Visitor | Principal::Operator | Principal::Scheduler => {
                Err(Error::NotSignedIn.into())
            }
        }
    }

    async fn describe_person(&self, signed_in: &SignedIn) -> Result<Session> {
        let user = User {
            id: signed_in.account_id.0,
            email: signed_in.email.clone(),
            is_super_admin: signed_in.is_super_admin,
            must_set_up_second_factor: signed_in.must_set_up_second_factor(),
        };
        let mut session =
            Session { token: None, user, memberships: Vec::new(), business: None, till: None };
        for held in &signed_in.memberships {
            let Some(profile) = business_profile::find(&self.reads, held.business_id).await?.value
            else {
                continue;
            };
            let (business, name) =
                (profile.business.clone(), String::from(profile.business.card.name));
            if held.role == Role::Owner {
                session.business = Some(OwnedBusiness {
                    id: held.business_id.0,
                    name: name.clone(),
                    slug: business.slug,
                    plan: business.plan,
                });
            }
            session.memberships.push(Membership::new(
                held.business_id,
                name,
                held.role,
                &held.display_name,
            ));
        }
        Ok(session)
    }

    async fn describe_till(&self, till: &AtTill) -> Result<Session> {
        let business_name =
            profile(&self.reads, till.business_id).await?.value.business.card.name.into();
        let staff = team::staff_of_till(&self.pool, till).await?.into_iter();
        let display_name = till.shift.as_ref().map_or(&till.name, |shift| &shift.name);
        Ok(Session {
            token: None,
            user: User {
                id: till.actor_id().0,
                email: String::new(),
                is_super_admin: false,
                must_set_up_second_factor: false,
            },
            memberships: vec![Membership::new(
                till.business_id,
                business_name,
                Role::Cashier,
                display_name,
            )],
            business: None,
            till: Some(TillSession {
                id: till.id.0,
                name: till.name.clone(),
                branch_id: till.placement.branch_id.map(|id| id.0),
                staff: staff.map(|one| StaffName { id: one.id.0, name: one.name }).collect(),
                member_id: till.shift.as_ref().map(|shift| shift.member_id.0),
            }),
        })
    }

    fn session_cookie(&self, token: &str) -> (HeaderName, String) {
        self.cookie(SESSION_COOKIE, token, Duration::days(SESSION_DAYS.into()))
    }

    fn cookie(&self, name: &str, token: &str, life: Duration) -> (HeaderName, String) {
        let is_https = self.site.public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
        let cookie = Cookie::build((name, token))
            .path(PREFIX)
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_https)
            .max_age(life);
        (SET_COOKIE, cookie.to_string())
    }
}

impl Membership {
    fn new(business_id: BusinessId, name: String, role: Role, display_name: &str) -> Self {
        Self {
            business_id: business_id.0,
            name,
            role: role.into(),
            is_partner: role == Role::Partner,
            display_name: display_name.to_owned(),
        }
    }
}

fn is_bare_till(principal: &Principal) -> bool {
    matches!(principal, Principal::Till(till) if till.shift.is_none())
}
