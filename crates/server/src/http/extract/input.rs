//! Bodies and queries. Here they only get their shape; the domain's types parse the values.

use std::time::Duration;

use axum::{
    body::to_bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
};
use http_body_util::LengthLimitError;
use lealtad_domain::values::Invalid;
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::{Map, Value};
use tokio::time::timeout;

use crate::http::{Problem, Result};

const BODY_BYTES_MAX: usize = 64 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
const QUERY_VALUE_CHARS_MAX: usize = 256;

/// A JSON object. No body at all counts as `{}`, and unknown fields are ignored.
pub struct Body<T>(pub T);

/// Every field of `T` is text. An empty value counts as absent.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = match timeout(BODY_TIMEOUT, to_bytes(request.into_body(), BODY_BYTES_MAX)).await
        {
            Ok(Ok(bytes)) => bytes,
            Ok(Err(error))
                if std::error::Error::source(&error)
                    .is_some_and(|cause| cause.is::<LengthLimitError>()) =>
            {
                let detail = format!("La solicitud pasa de {} kB.", BODY_BYTES_MAX / 1024);
                return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", detail));
            }
            _ => {
                let detail = "La solicitud no llegó completa a tiempo.";
                return Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "incomplete_body", detail));
            }
        };
        let json = if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes[..] };
        let fields = serde_json::from_slice(json).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let detail =
                format!("El cuerpo no es un objeto JSON válido (línea {line}, columna {column}).");
            Problem::new(StatusCode::BAD_REQUEST, "malformed_json", detail)
        })?;
        shape(fields).map(Self)
    }
}

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let mut fields = Map::new();
        for (name, value) in url::form_urlencoded::parse(parts.uri.query().unwrap_or("").as_bytes())
        {
            if value.chars().count() > QUERY_VALUE_CHARS_MAX {
                return Err(Problem::of_field(&name, Invalid::TooLong(QUERY_VALUE_CHARS_MAX)));
            }
            if !value.trim().is_empty() {
                fields.insert(name.into_owned(), value.trim().into());
            }
        }
        shape(fields).map(Self)
    }
}

/// For a text field where `null` clears the value, while leaving it out keeps it.
pub fn null_as_empty<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(field)?.unwrap_or_default()))
}

fn shape<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T> {
    // PostgreSQL cannot hold a NUL, so none gets past this point.
    let has_nul = |value: &Value| value.as_str().is_some_and(|text| text.contains('\0'));
    if let Some((field, _)) = fields.iter().find(|(_, value)| has_nul(value)) {
        return Err(Problem::of_field(field, Invalid::ControlCharacter));
    }
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        Problem::of_field(
            &error.path().to_string(),
            "El valor no es del tipo que este campo espera.",
        )
    })
}
