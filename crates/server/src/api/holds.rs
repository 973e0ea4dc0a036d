//! The visits that passed a cashier's limit, and wait for an owner.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, Utc};
use lealtad_domain::customer::CashierLimit;
use lealtad_pool::Pool;
use lealtad_projections::{
    Holder, Reads,
    customer_card::{self, HeldVisit},
};
use lealtad_service::{
    commands::{Commands, TheBusiness},
    holds::{ApproveHold, CardHeldAt, DeclineHold},
    names::{Names, member_names},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    customer::Customer,
    extract::{Body, HoldInPath, Manage, Query, Report},
    fields::{BAD_CURSOR, Nothing, Paging, parse_optional},
    responses::{List, Projected, describe_list},
};
use crate::http::{Result, parse_fields};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct HeldStamps {
    id: String,
    customer_id: Uuid,
    customer_name: String,
    /// With its bonus.
    quantity: i64,
    #[schema(required)]
    multiplier: Option<i64>,
    #[schema(required)]
    amount_centavos: Option<i64>,
    given_at: DateTime<Utc>,
    #[schema(required)]
    branch_id: Option<Uuid>,
    /// A member or a till.
    given_by: Uuid,
    given_by_name: String,
    /// Who was picked on that till, with no PIN.
    #[schema(required)]
    picked_name: Option<String>,
    #[schema(value_type = CashierLimit)]
    limit: String,
}

describe_list!(HeldStampsList of HeldStamps);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_held_stamps))
        .routes(routes!(approve_held_stamps))
        .routes(routes!(decline_held_stamps))
}

/// The held visits that wait, oldest first
#[utoipa::path(
    get, path = "/businesses/{businessId}/held-stamps", params(Paging),
    responses((status = 200, body = HeldStampsList))
)]
async fn list_held_stamps(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    Report(caller): Report,
    Query(paging): Query<Paging>,
) -> Result<Projected<List<HeldStamps>>> {
    parse_fields! { cursor = parse_optional(paging.cursor.as_deref(), BAD_CURSOR) }
    let page = customer_card::held(&reads, caller.business_id, cursor).await?;
    let names = member_names(&pool, &caller).await?;
    let held = |(visit, holder)| HeldStamps::new(visit, holder, &names);
    Ok(page.map(|page| List::new(page.items.into_iter().map(held), page.next)).into())
}

/// Give a held visit's stamps, with its own quantity, time, branch and cashier
#[utoipa::path(
    post, path = "/businesses/{businessId}/held-stamps/{id}/approval", request_body = Nothing,
    responses((status = 200, body = Customer))
)]
async fn approve_held_stamps(
    State(commands): State<Arc<Commands>>,
    State(pool): State<Pool>,
    Manage(caller): Manage,
    HoldInPath(position): HoldInPath,
    _: Body<Nothing>,
) -> Result<(StatusCode, Json<Customer>)> {
    let applied = commands
        .execute(&caller, ApproveHold { position }, (TheBusiness, CardHeldAt(position)))
        .await?;
    Customer::visited(&pool, &caller, applied).await
}

/// Decline a held visit
#[utoipa::path(delete, path = "/businesses/{businessId}/held-stamps/{id}", responses((status = 204)))]
async fn decline_held_stamps(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    HoldInPath(position): HoldInPath,
) -> Result<StatusCode> {
    commands.execute(&caller, DeclineHold { position }, ()).await?;
    Ok(StatusCode::NO_CONTENT)
}

impl HeldStamps {
    fn new(visit: HeldVisit, holder: Holder, names: &Names) -> Self {
        Self {
            id: visit.position.to_string(),
            customer_id: holder.id.0,
            customer_name: holder.name,
            quantity: visit.quantity,
            multiplier: visit.multiplier,
            amount_centavos: visit.amount_centavos,
            given_at: visit.given_at.unwrap_or(visit.held_at),
            branch_id: visit.branch_id,
            given_by: visit.given_by.0,
            given_by_name: names.at(visit.given_by, visit.position).unwrap_or_default(),
            picked_name: visit.picked_member_id.and_then(|id| names.at(id.into(), visit.position)),
            limit: visit.passed_limit,
        }
    }
}
