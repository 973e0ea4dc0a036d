//! A business's members, and the invitations by which they join.

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_domain::{
    limits::NAME_MAX_CHARS,
    values::{Email, Password, Role, Text},
};
use lealtad_service::{
    Code,
    team::{self, Acceptance},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    answer::{List, describe_list},
    business::profile,
    sessions::{Session, SessionAnswer, opened},
    vocabulary,
};
use crate::http::{
    AppState, Limit, Result,
    extract::{Body, Client, InvitationId, Manage, MemberId},
    parse_fields,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Member {
    id: Uuid,
    name: String,
    email: String,
    #[schema(value_type = vocabulary::Role)]
    role: Role,
    joined_at: DateTime<Utc>,
}
describe_list!(MemberList of Member);

#[derive(Deserialize, ToSchema)]
struct NewInvitation {
    /// When given, the invitation is mailed there and is good for that account alone.
    email: Option<String>,
    #[serde(default)]
    #[schema(required, value_type = vocabulary::InvitedRole)]
    role: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    id: Uuid,
    code: String,
    link: String,
    expires_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PendingInvitation {
    id: Uuid,
    #[schema(required)]
    email: Option<String>,
    #[schema(value_type = vocabulary::InvitedRole)]
    role: Role,
    expires_at: DateTime<Utc>,
    /// In Spanish: why its mail will never arrive.
    #[schema(required)]
    mail_failure: Option<String>,
}
describe_list!(PendingInvitationList of PendingInvitation);

#[derive(Deserialize, ToSchema)]
struct InvitationCode {
    #[serde(default)]
    #[schema(required)]
    code: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InvitationPreview {
    business_name: String,
    #[schema(value_type = vocabulary::InvitedRole)]
    role: Role,
    #[schema(required)]
    email: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct InvitationAcceptance {
    #[serde(default)]
    #[schema(required)]
    code: String,
    /// An existing account's own password, or a new account's.
    #[serde(default)]
    #[schema(required)]
    password: String,
    /// What history will call this member.
    name: Option<String>,
    /// Needed when the invitation names none.
    email: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_members))
        .routes(routes!(remove_member))
        .routes(routes!(list_invitations, invite_member))
        .routes(routes!(revoke_invitation))
        .routes(routes!(preview_invitation))
        .routes(routes!(accept_invitation))
}

/// The members, the owner first
#[utoipa::path(
    get, path = "/businesses/{businessId}/members",
    responses((status = 200, body = MemberList))
)]
async fn list_members(
    State(app): AppState,
    Manage(grant, _): Manage,
) -> Result<Json<List<Member>>> {
    let members = app.service.members(grant.business_id).await?.into_iter().map(|member| Member {
        id: member.account_id,
        name: member.display_name,
        email: member.email,
        role: member.role,
        joined_at: member.joined_at,
    });
    Ok(Json(List::whole(members)))
}

/// Take a member's role away. History keeps their name
#[utoipa::path(
    delete, path = "/businesses/{businessId}/members/{memberId}",
    responses((status = 204))
)]
async fn remove_member(
    State(app): AppState,
    Manage(grant, caller): Manage,
    MemberId(id): MemberId,
) -> Result<StatusCode> {
    app.service.remove_member(grant.business_id, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The invitations that can still be accepted
#[utoipa::path(
    get, path = "/businesses/{businessId}/invitations",
    responses((status = 200, body = PendingInvitationList))
)]
async fn list_invitations(
    State(app): AppState,
    Manage(grant, _): Manage,
) -> Result<Json<List<PendingInvitation>>> {
    let pending = app.service.pending_invitations(grant.business_id).await?.into_iter();
    Ok(Json(List::whole(pending.map(Into::into))))
}

/// Invite a cashier or an auditor
#[utoipa::path(
    post, path = "/businesses/{businessId}/invitations",
    request_body = NewInvitation, responses((status = 201, body = Invitation))
)]
async fn invite_member(
    State(app): AppState,
    Manage(grant, caller): Manage,
    Body(body): Body<NewInvitation>,
) -> Result<(StatusCode, Json<Invitation>)> {
    parse_fields! {
        email = Email::parse_optional(&body.email.unwrap_or_default()),
        role = Role::parse_invited(&body.role),
    }
    let invitation =
        app.service.invite_member(grant.business_id, &caller, role, email.as_ref()).await?;
    Ok((StatusCode::CREATED, Json(invitation.into())))
}

/// Cancel an invitation
#[utoipa::path(
    delete, path = "/businesses/{businessId}/invitations/{invitationId}",
    responses((status = 204))
)]
async fn revoke_invitation(
    State(app): AppState,
    Manage(grant, caller): Manage,
    InvitationId(id): InvitationId,
) -> Result<StatusCode> {
    app.service.revoke_invitation(grant.business_id, &caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What an invitation offers, without using it up
#[utoipa::path(
    post, path = "/auth/invitation/preview", security(()),
    request_body = InvitationCode, responses((status = 200, body = InvitationPreview))
)]
async fn preview_invitation(
    State(app): AppState,
    client: Client,
    Body(body): Body<InvitationCode>,
) -> Result<Json<InvitationPreview>> {
    client.admit(&app, Limit::Credentials)?;
    let offer = app.service.preview_invitation(&Code::parse(&body.code)).await?;
    let business_name = profile(&app, offer.business_id).await?.value.business.card.name.into();
    Ok(Json(InvitationPreview { business_name, role: offer.role, email: offer.email }))
}

/// Join a business, with a new account or an existing one
#[utoipa::path(
    post, path = "/auth/invitation", security(()),
    request_body = InvitationAcceptance, responses((status = 201, body = Session))
)]
async fn accept_invitation(
    State(app): AppState,
    client: Client,
    Body(body): Body<InvitationAcceptance>,
) -> Result<SessionAnswer> {
    let address = client.admit(&app, Limit::Credentials)?;
    parse_fields! {
        password = Password::parse_new(&body.password),
        name = Text::parse(&body.name.unwrap_or_default(), NAME_MAX_CHARS),
        email = Email::parse_optional(&body.email.unwrap_or_default()),
    }
    let name = Some(name).filter(|name| !name.is_empty());
    let acceptance = Acceptance { code: Code::parse(&body.code), password, name, email, address };
    opened(&app, StatusCode::CREATED, app.service.accept_invitation(acceptance).await?).await
}

impl From<team::Invitation> for Invitation {
    fn from(team::Invitation { id, code, link, expires_at }: team::Invitation) -> Self {
        Self { id, code: code.as_str().to_owned(), link, expires_at }
    }
}

impl From<team::PendingInvitation> for PendingInvitation {
    fn from(pending: team::PendingInvitation) -> Self {
        let team::PendingInvitation { id, email, role, expires_at, mail_refusal } = pending;
        let mail_failure = mail_refusal.map(|code| {
            format!(
                "El correo fue rechazado (error {code}). Revisa la dirección e invita de nuevo."
            )
        });
        Self { id, email, role, expires_at, mail_failure }
    }
}
