//! The invitations by which members join.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_domain::{
    limits::NAME_MAX_CHARS,
    values::{Email, Password, Role, Text},
};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use lealtad_projections::Reads;
use lealtad_service::{
    accounts::{Accounts, Sessions},
    links::Code,
    team::{self, Acceptance, Invitations},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    business::profile,
    extract::{Body, Client, Govern, InvitationInPath},
    responses::{List, describe_list},
    session::{Session, SessionAnswer, Welcome},
    vocabulary,
};
use crate::http::{Limit, Result, parse_fields};

#[derive(Deserialize, ToSchema)]
struct NewInvitation {
    /// When given, the invitation is mailed there and is good for that account alone.
    email: Option<String>,
    #[serde(default)]
    #[schema(required, value_type = vocabulary::GivenRole)]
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
    role: vocabulary::InvitedRole,
    is_partner: bool,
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
    role: vocabulary::InvitedRole,
    is_partner: bool,
    #[schema(required)]
    email: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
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
    /// An authenticator's code or a recovery code, for an account that has a second factor.
    second_factor: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_invitations, invite_member))
        .routes(routes!(revoke_invitation))
        .routes(routes!(preview_invitation))
        .routes(routes!(accept_invitation))
}

/// The invitations that can still be accepted
#[utoipa::path(
    get, path = "/businesses/{businessId}/invitations",
    responses((status = 200, body = PendingInvitationList))
)]
async fn list_invitations(
    State(invitations): State<Arc<Invitations>>,
    Govern(caller): Govern,
) -> Result<Json<List<PendingInvitation>>> {
    let pending = invitations.pending(&caller).await?.into_iter();
    Ok(Json(List::whole(pending.map(Into::into))))
}

/// Invite a partner, a cashier or an auditor
#[utoipa::path(
    post, path = "/businesses/{businessId}/invitations",
    request_body = NewInvitation, responses((status = 201, body = Invitation))
)]
async fn invite_member(
    State(invitations): State<Arc<Invitations>>,
    Govern(caller): Govern,
    Body(body): Body<NewInvitation>,
) -> Result<(StatusCode, Json<Invitation>)> {
    parse_fields! {
        email = Email::parse_optional(&body.email.unwrap_or_default()),
        role = Role::parse_invited(&body.role),
    }
    let invitation = invitations.invite_member(&caller, role, email.as_ref()).await?;
    Ok((StatusCode::CREATED, Json(invitation.into())))
}

/// Cancel an invitation
#[utoipa::path(
    delete, path = "/businesses/{businessId}/invitations/{invitationId}",
    responses((status = 204))
)]
async fn revoke_invitation(
    State(invitations): State<Arc<Invitations>>,
    Govern(caller): Govern,
    InvitationInPath(id): InvitationInPath,
) -> Result<StatusCode> {
    invitations.revoke(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// What an invitation offers, without using it up
#[utoipa::path(
    post, path = "/auth/invitation/preview", security(()),
    request_body = InvitationCode, responses((status = 200, body = InvitationPreview))
)]
async fn preview_invitation(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    client: Client,
    Body(body): Body<InvitationCode>,
) -> Result<Json<InvitationPreview>> {
    client.admit(Limit::Credentials)?;
    let offer = team::preview_invitation(&pool, &Code::parse(&body.code)).await?;
    let business_name = profile(&reads, offer.business_id).await?.value.business.card.name.into();
    Ok(Json(InvitationPreview {
        business_name,
        role: offer.role.into(),
        is_partner: offer.role == Role::Partner,
        email: offer.email,
    }))
}

/// Join a business, with a new account or an existing one
#[utoipa::path(
    post, path = "/auth/invitation", security(()),
    request_body = InvitationAcceptance, responses((status = 201, body = Session))
)]
async fn accept_invitation(
    State(accounts): State<Arc<Accounts>>,
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    State(welcome): State<Welcome>,
    client: Client,
    Body(body): Body<InvitationAcceptance>,
) -> Result<SessionAnswer> {
    let device = client.admit_to_sign_in()?;
    parse_fields! {
        password = Password::parse_new(&body.password),
        name = Text::parse(&body.name.unwrap_or_default(), NAME_MAX_CHARS),
        email = Email::parse_optional(&body.email.unwrap_or_default()),
    }
    let name = Some(name).filter(|name| !name.is_empty());
    let acceptance = Acceptance {
        code: Code::parse(&body.code),
        password,
        name,
        email,
        second_factor: body.second_factor,
        device,
    };
    welcome
        .opened(
            StatusCode::CREATED,
            team::accept_invitation(&log, &accounts, &sessions, acceptance).await?,
        )
        .await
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
        Self {
            id,
            email,
            role: role.into(),
            is_partner: role == Role::Partner,
            expires_at,
            mail_failure,
        }
    }
}
