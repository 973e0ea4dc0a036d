use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_pool::Pool;
use lealtad_service::accounts::{Sessions, sign_ins};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    api::{
        Routes,
        extract::{Account, SignInInPath},
        responses::{List, describe_list},
    },
    http::Result,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct SignIn {
    id: Uuid,
    #[schema(required)]
    user_agent: Option<String>,
    /// Null if version 0.1.0 opened it.
    #[schema(required)]
    signed_in_at: Option<DateTime<Utc>>,
    /// To within 15 minutes.
    last_used_at: DateTime<Utc>,
    is_current: bool,
}
describe_list!(SignInList of SignIn);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_sign_ins, end_other_sign_ins)).routes(routes!(end_sign_in))
}

/// This sign-in, then the account's others by their last use, up to 100
#[utoipa::path(get, path = "/auth/sign-ins", responses((status = 200, body = SignInList)))]
async fn list_sign_ins(
    State(pool): State<Pool>,
    Account(person): Account,
) -> Result<Json<List<SignIn>>> {
    Ok(Json(List::whole(sign_ins::list(&pool, &person).await?.into_iter().map(Into::into))))
}

/// End every sign-in of the account but this one
#[utoipa::path(delete, path = "/auth/sign-ins", responses((status = 204)))]
async fn end_other_sign_ins(
    State(pool): State<Pool>,
    State(sessions): State<Arc<Sessions>>,
    Account(person): Account,
) -> Result<StatusCode> {
    sign_ins::end_others(&pool, &sessions, &person).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End one sign-in of the account, unless it has ended
#[utoipa::path(delete, path = "/auth/sign-ins/{signInId}", responses((status = 204)))]
async fn end_sign_in(
    State(pool): State<Pool>,
    State(sessions): State<Arc<Sessions>>,
    Account(person): Account,
    SignInInPath(id): SignInInPath,
) -> Result<StatusCode> {
    sign_ins::end(&pool, &sessions, &person, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl From<sign_ins::SignIn> for SignIn {
    fn from(sign_in: sign_ins::SignIn) -> Self {
        let sign_ins::SignIn { id, user_agent, signed_in_at, last_used_at, is_current } = sign_in;
        Self { id, user_agent, signed_in_at, last_used_at, is_current }
    }
}
