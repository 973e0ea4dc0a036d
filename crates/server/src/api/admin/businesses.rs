//! The super admin's list of businesses, and what they do to them.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{business::BillingState, values::Plan};
use lealtad_eventlog::EventLog;
use lealtad_projections::{
    Reads,
    admin_summary::{self, Cursor, Filter, ListedBusiness},
};
use lealtad_service::{
    Projector, access::Caller, accounts::Sessions, billing::ChangePlan, commands::Commands,
    deletion,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::api::{
    Routes,
    business::Business,
    extract::{Admin, Body, BusinessInPath, Query, null_as_none},
    fields::{BAD_CURSOR, NOT_A_SWITCH, parse_day, parse_optional},
    responses::{List, Tagged, describe_list},
};
use crate::http::{Result, parse_fields};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BusinessSummary {
    id: Uuid,
    name: String,
    slug: String,
    email: String,
    #[schema(value_type = Plan)]
    plan: String,
    customer_count: i64,
    total_stamps: i64,
    total_rewards: i64,
    #[schema(required)]
    paid_until: Option<NaiveDate>,
    is_overdue: bool,
    /// Of its latest enrolment, stamp or redemption.
    #[schema(required)]
    last_activity_at: Option<DateTime<Utc>>,
}
describe_list!(BusinessSummaryList of BusinessSummary);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct BusinessSearch {
    q: Option<String>,
    /// Only those whose paid-until date has passed.
    #[param(value_type = Option<bool>)]
    overdue: Option<String>,
    cursor: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PlanChange {
    #[serde(default)]
    #[schema(required, value_type = Plan)]
    plan: String,
    /// The last day that is paid for. Null clears it, as the free plan does. Left out, it stays.
    #[serde(default, deserialize_with = "null_as_none")]
    #[schema(value_type = Option<NaiveDate>)]
    paid_until: Option<Option<String>>,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_businesses))
        .routes(routes!(change_plan))
        .routes(routes!(delete_business))
}

/// The businesses whose name, slug or owner's e-mail contains `q`, newest first
#[utoipa::path(
    get, path = "/admin/businesses",
    params(BusinessSearch), responses((status = 200, body = BusinessSummaryList))
)]
async fn list_businesses(
    State(reads): State<Reads>,
    _: Admin,
    Query(search): Query<BusinessSearch>,
) -> Result<Json<List<BusinessSummary>>> {
    parse_fields! {
        cursor = search.cursor.map(|text| read_cursor(&text).ok_or(BAD_CURSOR)).transpose(),
        overdue = parse_optional(search.overdue.as_deref(), NOT_A_SWITCH),
    }
    let filter =
        Filter { typed: &search.q.unwrap_or_default(), only_overdue: overdue == Some(true) };
    let page = admin_summary::list(&reads, filter, cursor).await?;
    let items = page.items.into_iter().map(|listed| BusinessSummary::new(listed, reads.now()));
    Ok(Json(List::new(items, page.next.map(write_cursor))))
}

/// Put a business on a plan, and say until when it is paid
#[utoipa::path(
    put, path = "/admin/businesses/{businessId}/plan",
    request_body = PlanChange, responses((status = 200, body = Business))
)]
async fn change_plan(
    State(commands): State<Arc<Commands>>,
    State(projector): State<Arc<Projector>>,
    Admin(caller): Admin,
    BusinessInPath(id): BusinessInPath,
    Body(body): Body<PlanChange>,
) -> Result<Tagged<Json<Business>>> {
    let day = |typed: Option<String>| typed.as_deref().map(parse_day).transpose();
    parse_fields! { plan = body.plan.parse::<Plan>(), paid_until = body.paid_until.map(day).transpose() }
    let business = Business::after(
        &commands,
        &Caller { business_id: id, ..caller },
        ChangePlan { plan, paid_until },
    )
    .await?;
    // Spares the admin's list its usual lag. The write stands whether or not this works.
    projector.catch_up(id).await.ok();
    Ok(business)
}

/// Delete a business and all that it holds, for good
#[utoipa::path(delete, path = "/admin/businesses/{businessId}", responses((status = 204)))]
async fn delete_business(
    State(log): State<EventLog>,
    State(sessions): State<Arc<Sessions>>,
    Admin(caller): Admin,
    BusinessInPath(id): BusinessInPath,
) -> Result<StatusCode> {
    deletion::delete_business(&log, &sessions, &Caller { business_id: id, ..caller }).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) fn write_cursor((registered_at, id): Cursor) -> String {
    format!("{}_{id}", registered_at.timestamp_millis())
}

pub(super) fn read_cursor(text: &str) -> Option<Cursor> {
    let (millis, id) = text.split_once('_')?;
    let millis = millis.parse().ok().filter(|&millis| millis >= 0)?;
    Some((DateTime::from_timestamp_millis(millis)?, id.parse().ok()?))
}

impl BusinessSummary {
    fn new(ListedBusiness { summary, email }: ListedBusiness, now: DateTime<Utc>) -> Self {
        Self {
            id: summary.business_id.0,
            name: summary.name,
            slug: summary.slug,
            email,
            plan: summary.plan,
            customer_count: summary.customer_count,
            total_stamps: summary.total_stamps,
            total_rewards: summary.total_rewards,
            paid_until: summary.paid_until,
            is_overdue: BillingState::of(summary.paid_until, now) == BillingState::Overdue,
            last_activity_at: summary.last_activity_at,
        }
    }
}
