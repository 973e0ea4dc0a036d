//! Who is asking. The service checks each write's right again, but a route names one here too: it
//! guards the read tables, and turns a stranger away before their body is read.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use cookie::Cookie;
use lealtad_domain::BusinessId;
use lealtad_service::{
    Error,
    access::{Caller, Principal, Right, SignedIn},
    accounts::Sessions,
};

use super::BusinessInPath;
use crate::{
    http::{Problem, Result},
    state::AppState,
};

pub const SESSION_COOKIE: &str = "lealtad_session";
/// A till names the account that queued a stamp, since another tab may have changed the cookie.
const EXPECTED_ACCOUNT: &str = "Lealtad-Account";
const IDEMPOTENCY_KEY: &str = "Idempotency-Key";
const IDEMPOTENCY_KEY_BYTES_MAX: usize = 255;

pub struct Account {
    pub signed_in: Arc<SignedIn>,
    pub token: String,
}

/// A super admin, as a caller of the platform.
pub struct Admin(pub Caller);

pub struct Visitor {
    idempotency_key: Option<String>,
}

impl FromRequestParts<AppState> for Account {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let expected = parts.headers.get(EXPECTED_ACCOUNT);
        let is_expected = |account: &Self| {
            expected.is_none_or(|id| *id == account.signed_in.account_id.to_string())
        };
        Self::of(&parts.headers, &state.0.sessions)
            .await?
            .filter(is_expected)
            .ok_or(Error::NotSignedIn.into())
    }
}

impl Account {
    pub async fn of(headers: &HeaderMap, sessions: &Sessions) -> Result<Option<Self>> {
        let Some(token) = token(headers) else { return Ok(None) };
        match sessions.authenticate(&token).await {
            Err(Error::NotSignedIn) => Ok(None),
            outcome => Ok(Some(Self { signed_in: outcome?, token })),
        }
    }
}

impl FromRequestParts<AppState> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let Account { signed_in, .. } = Account::from_request_parts(parts, state).await?;
        let caller = Caller::new(Principal::Person(signed_in), BusinessId::PLATFORM);
        caller.require(Right::Administer)?;
        Ok(Self(Caller { idempotency_key: idempotency_key(&parts.headers)?, ..caller }))
    }
}

impl FromRequestParts<AppState> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &AppState) -> Result<Self> {
        Ok(Self { idempotency_key: idempotency_key(&parts.headers)? })
    }
}

impl Visitor {
    pub fn at(self, business_id: BusinessId) -> Caller {
        Caller { principal: Principal::Visitor, business_id, idempotency_key: self.idempotency_key }
    }
}

/// Declares, for each [`Right`], an extractor of that name for the business in the path.
macro_rules! rights {
    ($($right:ident),+) => {$(
        pub struct $right(pub Caller);

        impl FromRequestParts<AppState> for $right {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
                holder_of(Right::$right, parts, state).await.map(Self)
            }
        }
    )+};
}

rights!(View, Serve, Manage, Audit);

async fn holder_of(right: Right, parts: &mut Parts, state: &AppState) -> Result<Caller> {
    let Account { signed_in, .. } = Account::from_request_parts(parts, state).await?;
    let BusinessInPath(business_id) = BusinessInPath::from_request_parts(parts, state).await?;
    let caller = Caller::new(Principal::Person(signed_in), business_id);
    caller.require(right)?;
    if !parts.method.is_safe() && right != Right::Audit {
        state.0.limits.admit_write(business_id)?;
    }
    Ok(Caller { idempotency_key: idempotency_key(&parts.headers)?, ..caller })
}

/// A program's bearer token, or else the app's cookie.
fn token(headers: &HeaderMap) -> Option<String> {
    let authorization = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    if let Some((scheme, token)) = authorization.and_then(|value| value.split_once(' '))
        && scheme.eq_ignore_ascii_case("bearer")
    {
        return Some(token.trim().to_owned());
    }
    (headers.get_all(header::COOKIE).into_iter())
        .flat_map(|header| {
            Cookie::split_parse(String::from_utf8_lossy(header.as_bytes())).flatten()
        })
        .find(|cookie| cookie.name() == SESSION_COOKIE)
        .map(|cookie| cookie.value().to_owned())
}

fn idempotency_key(headers: &HeaderMap) -> Result<Option<String>> {
    let Some(key) = headers.get(IDEMPOTENCY_KEY) else { return Ok(None) };
    match key.to_str() {
        Ok(key) if (1..=IDEMPOTENCY_KEY_BYTES_MAX).contains(&key.len()) => Ok(Some(key.to_owned())),
        _ => Err(Problem::of_field(
            IDEMPOTENCY_KEY,
            format!(
                "La clave de idempotencia lleva de 1 a {IDEMPOTENCY_KEY_BYTES_MAX} caracteres ASCII."
            ),
        )),
    }
}
