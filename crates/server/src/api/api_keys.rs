use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use lealtad_domain::{
    ApiKeyId, BranchId, BusinessId,
    values::{KeyAccess, Text},
};
use lealtad_pool::Pool;
use lealtad_service::{
    Error,
    access::Principal,
    accounts::Sessions,
    api_keys::{self, ApiKey, NewKey},
    commands::Commands,
    links::Links,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Body, Credential, Govern, KeyInPath},
    fields::parse_branch,
    responses::{List, describe_list},
};
use crate::http::{Result, parse_fields};

describe_list!(ApiKeyList of ApiKey);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct NewApiKey {
    /// History names the key by it.
    #[serde(default)]
    #[schema(required)]
    name: String,
    #[serde(default)]
    #[schema(required, value_type = KeyAccess)]
    access: String,
    /// Its sales, stamps and redemptions are then all of that branch.
    #[schema(value_type = Option<Uuid>)]
    branch_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct CreatedApiKey {
    #[serde(flatten)]
    about: ApiKey,
    /// The bearer token. It is not shown again.
    key: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct OwnKey {
    business_id: BusinessId,
    id: ApiKeyId,
    name: String,
    access: KeyAccess,
    #[schema(required)]
    branch_id: Option<BranchId>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_api_keys, create_api_key))
        .routes(routes!(revoke_api_key))
        .routes(routes!(get_own_key))
}

/// The API keys that are not revoked, oldest first
#[utoipa::path(get, path = "/businesses/{businessId}/api-keys", responses((status = 200, body = ApiKeyList)))]
async fn list_api_keys(
    State(pool): State<Pool>,
    Govern(caller): Govern,
) -> Result<Json<List<ApiKey>>> {
    Ok(Json(List::whole(api_keys::api_keys(&pool, &caller).await?)))
}

/// Make an API key. No key can
#[utoipa::path(
    post, path = "/businesses/{businessId}/api-keys", request_body = NewApiKey,
    responses((status = 201, body = CreatedApiKey))
)]
async fn create_api_key(
    State(commands): State<Arc<Commands>>,
    State(links): State<Arc<Links>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    Body(body): Body<NewApiKey>,
) -> Result<(StatusCode, Json<CreatedApiKey>)> {
    parse_fields! {
        name = Text::parse_name(&body.name, "El nombre de la clave es requerido."),
        access = KeyAccess::parse(&body.access),
        branch_id = parse_branch(body.branch_id.as_deref()),
    }
    let (about, key) = api_keys::create_key(
        &commands,
        &sessions,
        &links,
        &caller,
        NewKey { name, access, branch_id },
    )
    .await?;
    Ok((StatusCode::CREATED, Json(CreatedApiKey { about, key })))
}

/// Revoke an API key, and switch off the webhooks whose `createdBy` it is
#[utoipa::path(delete, path = "/businesses/{businessId}/api-keys/{keyId}", responses((status = 204)))]
async fn revoke_api_key(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    KeyInPath(id): KeyInPath,
) -> Result<StatusCode> {
    api_keys::revoke_key(&commands, &sessions, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The API key that is asking, and its business
#[utoipa::path(get, path = "/auth/key", responses((status = 200, body = OwnKey)))]
async fn get_own_key(credential: Credential) -> Result<Json<OwnKey>> {
    let Principal::Key(key) = credential.principal else { return Err(Error::Forbidden.into()) };
    Ok(Json(OwnKey {
        business_id: key.business_id,
        id: key.id,
        name: key.name.clone(),
        access: key.access,
        branch_id: key.branch_id,
    }))
}
