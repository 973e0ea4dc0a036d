//! The super admins, and their invitations.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use lealtad_service::{
    accounts::Sessions,
    admins::{self, invitations},
    links::Links,
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    api::{
        Routes,
        extract::{Admin, AdminInPath, Body, InvitationInPath},
        fields::Nothing,
        invitations::Invitation,
        responses::{List, describe_list},
    },
    http::Result,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SuperAdmin {
    id: Uuid,
    email: String,
    has_second_factor: bool,
    /// Null when they are signed in nowhere.
    #[schema(required)]
    last_used_at: Option<DateTime<Utc>>,
}
describe_list!(SuperAdminList of SuperAdmin);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct AdminInvitation {
    id: Uuid,
    /// An admin's e-mail. Null for the server and its command line.
    #[schema(required)]
    issued_by: Option<String>,
    expires_at: DateTime<Utc>,
}
describe_list!(AdminInvitationList of AdminInvitation);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_admins))
        .routes(routes!(remove_admin))
        .routes(routes!(list_admin_invitations, invite_admin))
        .routes(routes!(revoke_admin_invitation))
}

/// The super admins, by e-mail
#[utoipa::path(get, path = "/admin/admins", responses((status = 200, body = SuperAdminList)))]
async fn list_admins(
    State(pool): State<Pool>,
    Admin(caller): Admin,
) -> Result<Json<List<SuperAdmin>>> {
    let all = admins::list(&pool, &caller).await?.into_iter();
    Ok(Json(List::whole(all.map(
        |admins::Admin { id, email, has_second_factor, last_used_at }| SuperAdmin {
            id: id.0,
            email,
            has_second_factor,
            last_used_at,
        },
    ))))
}

/// Take away someone's rights as a super admin, and the invitations that they issued
#[utoipa::path(delete, path = "/admin/admins/{adminId}", responses((status = 204)))]
async fn remove_admin(
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    Admin(caller): Admin,
    AdminInPath(id): AdminInPath,
) -> Result<StatusCode> {
    admins::remove(&log, &sessions, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The invitations that can still make a super admin, the latest first
#[utoipa::path(get, path = "/admin/invitations", responses((status = 200, body = AdminInvitationList)))]
async fn list_admin_invitations(
    State(pool): State<Pool>,
    Admin(caller): Admin,
) -> Result<Json<List<AdminInvitation>>> {
    let pending = invitations::pending(&pool, &caller).await?.into_iter();
    Ok(Json(List::whole(pending.map(|invitations::Pending { id, issued_by, expires_at }| {
        AdminInvitation { id, issued_by, expires_at }
    }))))
}

/// Invite another super admin
#[utoipa::path(
    post, path = "/admin/invitations",
    request_body = Nothing, responses((status = 201, body = Invitation))
)]
async fn invite_admin(
    State(links): State<Arc<Links>>,
    State(log): State<EventLog>,
    Admin(caller): Admin,
    _: Body<Nothing>,
) -> Result<(StatusCode, Json<Invitation>)> {
    Ok((StatusCode::CREATED, Json(invitations::issue(&log, &links, &caller).await?.into())))
}

/// Cancel a super admin's invitation
#[utoipa::path(delete, path = "/admin/invitations/{invitationId}", responses((status = 204)))]
async fn revoke_admin_invitation(
    State(log): State<EventLog>,
    Admin(caller): Admin,
    InvitationInPath(id): InvitationInPath,
) -> Result<StatusCode> {
    invitations::revoke(&log, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
