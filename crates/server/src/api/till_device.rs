//! What a till asks for itself: to be paired, to change shift, and to be known to be there.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, StatusCode},
};
use lealtad_domain::values::{Invalid, Password};
use lealtad_eventlog::EventLog;
use lealtad_service::{
    accounts::{Accounts, Sessions},
    tills,
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Body, Client, Credential, IdempotencyKey, PairedTill},
    fields::BAD_MEMBER,
    session::{Session, SessionAnswer, Welcome},
};
use crate::http::{Limit, Result, parse_fields};

const BAD_COUNT: Invalid =
    Invalid::Format("Escribe cuántos sellos faltan por enviar, de 0 en adelante.");

#[derive(Deserialize, ToSchema)]
struct TillCode {
    /// However it was typed, or the link that it came in.
    #[serde(default)]
    #[schema(required)]
    code: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewShift {
    #[serde(default)]
    #[schema(required, value_type = Uuid)]
    member_id: String,
    #[serde(default)]
    #[schema(required)]
    pin: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TillContact {
    #[serde(default)]
    #[schema(required)]
    unsent_stamps: i32,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(pair_till))
        .routes(routes!(start_shift))
        .routes(routes!(note_contact))
}

/// Become a till, with the code that its owner shows. It ends the sign-in named in `Lealtad-Account`
#[utoipa::path(
    post, path = "/auth/till", security(()), request_body = TillCode, responses((status = 200, body = Session))
)]
async fn pair_till(
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    IdempotencyKey(key): IdempotencyKey,
    headers: HeaderMap,
    client: Client,
    Body(body): Body<TillCode>,
) -> Result<SessionAnswer> {
    client.admit(Limit::Credentials)?;
    let token = tills::pair(&log, &sessions, &body.code, key.as_deref()).await?;
    // Clearing their cookie is not enough, since an answer on its way to another tab would renew it.
    if let Some(person) = Credential::of_named_person(&headers, &sessions).await? {
        sessions.sign_out(log.pool(), &person.principal).await?;
    }
    welcome.opened(StatusCode::OK, token).await
}

/// Start someone's shift on this till, which ends the one that asks
#[utoipa::path(
    post, path = "/auth/till/shift", request_body = NewShift, responses((status = 200, body = Session))
)]
async fn start_shift(
    State(accounts): State<Arc<Accounts>>,
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    PairedTill(till): PairedTill,
    client: Client,
    Body(body): Body<NewShift>,
) -> Result<SessionAnswer> {
    client.admit(Limit::Shifts)?;
    parse_fields! {
        member_id = body.member_id.trim().parse().map_err(|_| BAD_MEMBER),
        pin = Password::parse_pin(&body.pin),
    }
    welcome
        .opened(
            StatusCode::OK,
            accounts.start_shift(&sessions, &till, member_id, pin, log.now()).await?,
        )
        .await
}

/// Tell the owner that this till is in contact, and how many stamps it has yet to send
#[utoipa::path(post, path = "/auth/till/contact", request_body = TillContact, responses((status = 204)))]
async fn note_contact(
    State(log): State<EventLog>,
    PairedTill(till): PairedTill,
    client: Client,
    Body(body): Body<TillContact>,
) -> Result<StatusCode> {
    client.admit(Limit::Contacts)?;
    parse_fields! { unsent_stamps = Some(body.unsent_stamps).filter(|&count| count >= 0).ok_or(BAD_COUNT) }
    tills::note_contact(&log, &till, unsent_stamps).await?;
    Ok(StatusCode::NO_CONTENT)
}
