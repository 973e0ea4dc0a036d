//! Who is asking, and with which right.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use cookie::Cookie;
use lealtad_service::{
    ActorKind, Caller, Error,
    accounts::{Grant, Right, SignedIn},
};

use super::BusinessId;
use crate::http::{App, Problem, Result};

pub const SESSION_COOKIE: &str = "lealtad_session";
/// A till names the account that queued a stamp, since another tab may have changed the cookie.
const EXPECTED_ACCOUNT: &str = "Lealtad-Account";
const IDEMPOTENCY_KEY: &str = "Idempotency-Key";
const IDEMPOTENCY_KEY_BYTES_MAX: usize = 255;

pub struct Account {
    pub signed_in: Arc<SignedIn>,
    pub token: String,
}

pub struct Admin(pub Caller);

pub struct Visitor(pub Caller);

impl FromRequestParts<Arc<App>> for Account {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let expected = parts.headers.get(EXPECTED_ACCOUNT);
        let is_expected = |account: &Self| {
            expected.is_none_or(|id| *id == account.signed_in.account_id.to_string())
        };
        Self::of(&parts.headers, app).await?.filter(is_expected).ok_or(Error::NotSignedIn.into())
    }
}

impl Account {
    pub async fn of(headers: &HeaderMap, app: &App) -> Result<Option<Self>> {
        let Some(token) = token(headers) else { return Ok(None) };
        match app.service.authenticate(&token).await {
            Err(Error::NotSignedIn) => Ok(None),
            outcome => Ok(Some(Self { signed_in: outcome?, token })),
        }
    }
}

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Account { signed_in, .. } = Account::from_request_parts(parts, app).await?;
        keyed(signed_in.as_admin()?, &parts.headers).map(Self)
    }
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self> {
        keyed(Caller::new(ActorKind::Visitor, None), &parts.headers).map(Self)
    }
}

/// Declares, for each [`Right`], an extractor of that name for the business in the path.
macro_rules! rights {
    ($($right:ident),+) => {$(
        #[allow(dead_code, reason = "only writes use the caller")]
        pub struct $right(pub Grant, pub Caller);

        impl FromRequestParts<Arc<App>> for $right {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
                let Account { signed_in, .. } = Account::from_request_parts(parts, app).await?;
                let BusinessId(business_id) = BusinessId::from_request_parts(parts, app).await?;
                let grant = signed_in.grant(business_id, Right::$right)?;
                if !parts.method.is_safe() && Right::$right != Right::Audit {
                    app.limits.admit_write(business_id)?;
                }
                Ok(Self(grant, keyed(grant.caller(), &parts.headers)?))
            }
        }
    )+};
}
rights!(View, Serve, Manage, Audit);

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

fn keyed(caller: Caller, headers: &HeaderMap) -> Result<Caller> {
    let Some(key) = headers.get(IDEMPOTENCY_KEY) else { return Ok(caller) };
    match key.to_str() {
        Ok(key) if (1..=IDEMPOTENCY_KEY_BYTES_MAX).contains(&key.len()) => {
            Ok(Caller { idempotency_key: Some(key.to_owned()), ..caller })
        }
        _ => Err(Problem::of_field(
            IDEMPOTENCY_KEY,
            format!(
                "La clave de idempotencia lleva de 1 a {IDEMPOTENCY_KEY_BYTES_MAX} caracteres ASCII."
            ),
        )),
    }
}
