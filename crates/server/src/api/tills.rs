//! A business's tills, as its owner sees them.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_domain::values::Text;
use lealtad_pool::Pool;
use lealtad_service::{
    accounts::Sessions,
    commands::Commands,
    links::Links,
    tills::{self, EditTill, Pairing},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    extract::{Body, Govern, TillInPath, null_as_empty, null_as_none},
    fields::{Nothing, parse_branch},
    responses::{List, describe_list},
};
use crate::http::{Result, parse_fields};

const NAME_REQUIRED: &str = "El nombre de la caja es requerido.";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Till {
    id: Uuid,
    name: String,
    #[schema(required)]
    branch_id: Option<Uuid>,
    /// The member who issued its latest code.
    created_by: Uuid,
    is_paired: bool,
    #[schema(required)]
    paired_at: Option<DateTime<Utc>>,
    #[schema(required)]
    last_contact_at: Option<DateTime<Utc>>,
    /// As of its last contact.
    unsent_stamps: i32,
}

describe_list!(TillList of Till);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TillPairing {
    #[serde(flatten)]
    till: Till,
    /// It is good once, and is not shown again.
    code: String,
    link: String,
    expires_at: DateTime<Utc>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewTill {
    #[serde(default)]
    #[schema(required)]
    name: String,
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct TillChanges {
    #[serde(default, deserialize_with = "null_as_empty")]
    name: Option<String>,
    #[serde(default, deserialize_with = "null_as_none")]
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<Option<String>>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tills, add_till))
        .routes(routes!(edit_till, revoke_till))
        .routes(routes!(issue_till_code))
}

/// The tills that are not revoked, oldest first
#[utoipa::path(get, path = "/businesses/{businessId}/tills", responses((status = 200, body = TillList)))]
async fn list_tills(State(pool): State<Pool>, Govern(caller): Govern) -> Result<Json<List<Till>>> {
    Ok(Json(List::whole(tills::tills(&pool, &caller).await?.into_iter().map(Into::into))))
}

/// Add a till, and get the code that pairs a device as it
#[utoipa::path(
    post, path = "/businesses/{businessId}/tills", request_body = NewTill,
    responses((status = 201, body = TillPairing))
)]
async fn add_till(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    Govern(caller): Govern,
    Body(body): Body<NewTill>,
) -> Result<(StatusCode, Json<TillPairing>)> {
    parse_fields! {
        name = Text::parse_name(&body.name, NAME_REQUIRED),
        branch_id = parse_branch(body.branch_id.as_deref()),
    }
    Ok((
        StatusCode::CREATED,
        Json(tills::add_till(&commands, &links, &caller, name, branch_id).await?.into()),
    ))
}

/// Get a new code for a till. Using it cuts off the device that was paired
#[utoipa::path(
    post, path = "/businesses/{businessId}/tills/{tillId}/code", request_body = Nothing,
    responses((status = 201, body = TillPairing))
)]
async fn issue_till_code(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    Govern(caller): Govern,
    TillInPath(id): TillInPath,
    _: Body<Nothing>,
) -> Result<(StatusCode, Json<TillPairing>)> {
    Ok((StatusCode::CREATED, Json(tills::issue_code(&commands, &links, &caller, id).await?.into())))
}

/// Rename a till, or move it to another branch
#[utoipa::path(
    patch, path = "/businesses/{businessId}/tills/{tillId}", request_body = TillChanges,
    responses((status = 200, body = Till))
)]
async fn edit_till(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    TillInPath(id): TillInPath,
    Body(body): Body<TillChanges>,
) -> Result<Json<Till>> {
    parse_fields! {
        name = body.name.map(|name| Text::parse_name(&name, NAME_REQUIRED)).transpose(),
        branch_id = body.branch_id.map(|typed| parse_branch(typed.as_deref())).transpose(),
    }
    Ok(Json(
        tills::edit_till(&commands, &sessions, &caller, EditTill { id, name, branch_id })
            .await?
            .into(),
    ))
}

/// Revoke a till, with every shift on it
#[utoipa::path(delete, path = "/businesses/{businessId}/tills/{tillId}", responses((status = 204)))]
async fn revoke_till(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    TillInPath(id): TillInPath,
) -> Result<StatusCode> {
    tills::revoke_till(&commands, &sessions, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl From<tills::Till> for Till {
    fn from(till: tills::Till) -> Self {
        Self {
            id: till.id.0,
            name: till.name,
            branch_id: till.branch_id.map(|id| id.0),
            created_by: till.created_by.0,
            is_paired: till.paired_at.is_some(),
            paired_at: till.paired_at,
            last_contact_at: till.last_contact_at,
            unsent_stamps: till.unsent_stamps,
        }
    }
}

impl From<Pairing> for TillPairing {
    fn from(Pairing { till, code, link }: Pairing) -> Self {
        Self { expires_at: till.code_expires_at, till: till.into(), code, link }
    }
}
