//! The members who have an account.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_domain::values::{Role, Text};
use lealtad_pool::Pool;
use lealtad_service::{
    accounts::Sessions,
    commands::Commands,
    team::{self, Removal},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    extract::{Belong, Body, Govern, MemberInPath, Query},
    fields::{NOT_A_SWITCH, parse_optional},
    responses::{List, describe_list},
    vocabulary,
};
use crate::http::{Result, parse_fields};

pub const NAME_REQUIRED: &str = "El nombre es requerido.";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    id: Uuid,
    name: String,
    email: String,
    role: vocabulary::Role,
    is_partner: bool,
    joined_at: DateTime<Utc>,
}

describe_list!(MemberList of Member);

#[derive(Deserialize, ToSchema)]
struct RoleChange {
    #[serde(default)]
    #[schema(required, value_type = vocabulary::GivenRole)]
    role: String,
}

#[derive(Deserialize, ToSchema)]
struct OwnName {
    #[serde(default)]
    #[schema(required)]
    name: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct RemovalOptions {
    /// Also revokes the tills whose `createdBy` they are.
    #[param(value_type = Option<bool>)]
    revoke_tills: Option<String>,
    /// Also revokes the API keys and removes the webhooks whose `createdBy` they are.
    #[param(value_type = Option<bool>)]
    revoke_integrations: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_members))
        .routes(routes!(change_role, remove_member))
        .routes(routes!(rename_oneself))
}

/// The members, the owner first
#[utoipa::path(get, path = "/businesses/{businessId}/members", responses((status = 200, body = MemberList)))]
async fn list_members(
    State(pool): State<Pool>,
    Govern(caller): Govern,
) -> Result<Json<List<Member>>> {
    Ok(Json(List::whole(team::members(&pool, &caller).await?.into_iter().map(Into::into))))
}

/// Give a member another role
#[utoipa::path(
    patch, path = "/businesses/{businessId}/members/{memberId}", request_body = RoleChange,
    responses((status = 200, body = Member))
)]
async fn change_role(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    MemberInPath(id): MemberInPath,
    Body(body): Body<RoleChange>,
) -> Result<Json<Member>> {
    parse_fields! { role = Role::parse_invited(&body.role) }
    Ok(Json(team::change_role(&commands, &sessions, &caller, id, role).await?.into()))
}

/// Take a member's role away. History keeps their name
#[utoipa::path(
    delete, path = "/businesses/{businessId}/members/{memberId}", params(RemovalOptions),
    responses((status = 204))
)]
async fn remove_member(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Govern(caller): Govern,
    MemberInPath(member_id): MemberInPath,
    Query(options): Query<RemovalOptions>,
) -> Result<StatusCode> {
    parse_fields! {
        revoke_tills = parse_optional(options.revoke_tills.as_deref(), NOT_A_SWITCH),
        revoke_integrations = parse_optional(options.revoke_integrations.as_deref(), NOT_A_SWITCH),
    }
    let removal = Removal {
        member_id,
        revokes_tills: revoke_tills.unwrap_or(false),
        revokes_integrations: revoke_integrations.unwrap_or(false),
    };
    team::remove_member(&commands, &sessions, &caller, removal).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Change one's own name in this business. What was done under the former one keeps it
#[utoipa::path(
    patch, path = "/businesses/{businessId}/membership", request_body = OwnName, responses((status = 204))
)]
async fn rename_oneself(
    State(commands): State<Arc<Commands>>,
    State(sessions): State<Arc<Sessions>>,
    Belong(caller): Belong,
    Body(body): Body<OwnName>,
) -> Result<StatusCode> {
    parse_fields! { name = Text::parse_name(&body.name, NAME_REQUIRED) }
    team::rename_oneself(&commands, &sessions, &caller, name).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl From<team::Member> for Member {
    fn from(
        team::Member { account_id, display_name, email, role, joined_at }: team::Member,
    ) -> Self {
        Self {
            id: account_id.0,
            name: display_name,
            email,
            role: role.into(),
            is_partner: role == Role::Partner,
            joined_at,
        }
    }
}
