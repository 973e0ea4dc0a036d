//! The one shape of every error (RFC 9457), and the status and code of each.

use std::collections::BTreeMap;

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use heck::ToLowerCamelCase;
use lealtad_domain::values::Invalid;
use lealtad_service::{Error, Refusal, RefusalKind};
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

const UNAVAILABLE_RETRY_SECONDS: u64 = 2;

#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    status: u16,
    title: &'static str,
    /// Stable, for programs.
    code: &'static str,
    /// In Spanish, for people.
    detail: String,
    /// A message for each field at fault.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    errors: BTreeMap<String, String>,
    /// Of `log_damaged`: the first event that the chain does not vouch for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<i64>,
    #[serde(skip)]
    aside: Option<Box<Aside>>,
}

/// What goes with a problem but not in its body.
#[derive(Debug)]
struct Aside {
    retry_seconds: Option<u64>,
    cause: Option<String>,
}

/// Why the server failed, attached to the response for the log.
#[derive(Clone)]
pub struct Cause(pub String);

/// Binds each name to its parsed value, or returns a 422 that lists every field that failed.
macro_rules! parse_fields {
    ($($name:ident = $parsed:expr),+ $(,)?) => {
        let ($($name,)+) = match ($($parsed,)+) {
            ($(Ok($name),)+) => ($($name,)+),
            ($($name,)+) => {
                return Err($crate::http::Problem::of_fields(&[$((stringify!($name), $name.err())),+]));
            }
        };
    };
}
pub(crate) use parse_fields;

impl Problem {
    pub fn new(status: StatusCode, code: &'static str, detail: impl ToString) -> Self {
        Self {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default(),
            code,
            detail: detail.to_string(),
            errors: BTreeMap::new(),
            position: None,
            aside: None,
        }
    }

    pub fn of_field(field: &str, message: impl ToString) -> Self {
        Self::invalid([(field.to_owned(), message.to_string())].into())
    }

    /// Takes the names as Rust spells them.
    pub fn of_fields(fields: &[(&str, Option<Invalid>)]) -> Self {
        let failed = fields.iter().filter_map(|&(name, invalid)| Some((name, invalid?)));
        Self::invalid(
            failed.map(|(name, why)| (name.to_lower_camel_case(), why.to_string())).collect(),
        )
    }

    pub fn saying(self, detail: &str) -> Self {
        Self { detail: detail.to_owned(), ..self }
    }

    pub fn method_not_allowed() -> Self {
        let detail = "Esta dirección no admite ese método.";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
    }

    /// The slug exists, but the read table that describes its business cannot be read.
    pub fn profile_unavailable() -> Self {
        let detail = "No se pudo encontrar la configuración para este negocio.";
        let cause = "a profile is missing or unreadable; see `lealtad projections status`";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "profile_unavailable", detail)
            .with(Some(UNAVAILABLE_RETRY_SECONDS), Some(cause.to_owned()))
    }

    fn invalid(errors: BTreeMap<String, String>) -> Self {
        let detail = errors.values().map(String::as_str).collect::<Vec<_>>().join(" ");
        Self { errors, ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid_fields", detail) }
    }

    fn about(mut self, field: &str) -> Self {
        self.errors.insert(field.to_owned(), self.detail.clone());
        self
    }

    fn with(self, retry_seconds: Option<u64>, cause: Option<String>) -> Self {
        Self { aside: Some(Box::new(Aside { retry_seconds, cause })), ..self }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        use StatusCode as Status;

        let plain = |status, code| Self::new(status, code, &error);
        match error {
            Error::Refused(refusal) => refusal.into(),
            Error::Field(field, invalid) => Self::of_field(field, invalid),
            Error::File { code, .. } => plain(Status::UNPROCESSABLE_ENTITY, code),
            Error::PhoneTaken => plain(Status::CONFLICT, "phone_taken").about("phone"),
            Error::EmailTaken => plain(Status::CONFLICT, "email_taken").about("email"),
            Error::KeyReused => plain(Status::UNPROCESSABLE_ENTITY, "idempotency_key_reused"),
            Error::ChangedMeanwhile => plain(Status::PRECONDITION_FAILED, "changed_meanwhile"),
            Error::LogDamaged(position) => {
                Self { position: Some(position), ..plain(Status::CONFLICT, "log_damaged") }
            }
            Error::BusinessNotFound => plain(Status::NOT_FOUND, "business_not_found"),
            Error::NotFound => plain(Status::NOT_FOUND, "not_found"),
            Error::InvalidCredentials => plain(Status::UNAUTHORIZED, "invalid_credentials"),
            Error::SecondFactorRequired(_) => {
                plain(Status::UNAUTHORIZED, "second_factor_required").about("secondFactor")
            }
            Error::NotSignedIn => plain(Status::UNAUTHORIZED, "not_signed_in"),
            Error::Forbidden => plain(Status::FORBIDDEN, "forbidden"),
            Error::InvalidInvitation => plain(Status::FORBIDDEN, "invalid_invitation"),
            Error::InvalidResetCode => plain(Status::FORBIDDEN, "invalid_reset_code"),
            Error::WalletUnavailable => plain(Status::BAD_GATEWAY, "wallet_unavailable"),
            Error::RateLimited(wait) | Error::CodesMustWait(wait) => {
                plain(Status::TOO_MANY_REQUESTS, "rate_limited")
                    .with(Some(wait.as_secs() + 1), None)
            }
            Error::Unavailable(cause) => {
                let detail = "El servicio no está disponible por ahora. Inténtalo de nuevo.";
                Self::new(Status::SERVICE_UNAVAILABLE, "unavailable", detail)
                    .with(Some(UNAVAILABLE_RETRY_SECONDS), Some(cause))
            }
            Error::Internal(cause) => {
                let detail = "Ocurrió un error. Inténtalo de nuevo.";
                Self::new(Status::INTERNAL_SERVER_ERROR, "internal", detail).with(None, Some(cause))
            }
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let problem = |status| Self::new(status, refusal.code, refusal.message);
        match &refusal.kind {
            RefusalKind::Conflict => problem(StatusCode::CONFLICT),
            RefusalKind::Taken(field) => problem(StatusCode::CONFLICT).about(field),
            RefusalKind::Denied(field) => {
                field.iter().copied().fold(problem(StatusCode::FORBIDDEN), Self::about)
            }
            RefusalKind::NotFound => problem(StatusCode::NOT_FOUND),
            RefusalKind::Fields(fields) => {
                fields.iter().copied().fold(problem(StatusCode::UNPROCESSABLE_ENTITY), Self::about)
            }
        }
    }
}

impl From<sqlx::Error> for Problem {
    fn from(error: sqlx::Error) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("it was made from a status");
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (status, content_type, Json(&self)).into_response();
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if let Some(aside) = self.aside {
            let retry = aside.retry_seconds.map(|seconds| (header::RETRY_AFTER, seconds.into()));
            response.headers_mut().extend(retry);
            aside.cause.map(|cause| response.extensions_mut().insert(Cause(cause)));
        }
        response
    }
}
