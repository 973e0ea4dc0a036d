//! The super admin's view of the whole platform.

use axum::{Json, extract::State, http::StatusCode};
use chrono::{DateTime, NaiveDate};
use lealtad_domain::values::Plan;
use lealtad_projections::admin_summary::{Cursor, ListedBusiness};
use lealtad_service::analytics::DAYS_SHOWN;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    answer::{BAD_CURSOR, List, Search, Tagged, describe_list},
    business::Business,
    customers::Nothing,
    team::Invitation,
    vocabulary,
};
use crate::http::{
    AppState, Result,
    extract::{Admin, Body, BusinessId, Query},
    parse_fields,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BusinessSummary {
    id: Uuid,
    name: String,
    slug: String,
    email: String,
    #[schema(value_type = vocabulary::Plan)]
    plan: String,
    customer_count: i64,
    total_stamps: i64,
    total_rewards: i64,
}
describe_list!(BusinessSummaryList of BusinessSummary);

#[derive(Deserialize, ToSchema)]
struct PlanChange {
    #[serde(default)]
    #[schema(required, value_type = vocabulary::Plan)]
    plan: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Overview {
    totals: PlatformTotals,
    mail: MailStatus,
    paused_projections: Vec<PausedProjection>,
    page_views: PageViews,
}

#[derive(Serialize, ToSchema)]
struct PlatformTotals {
    businesses: i64,
    customers: i64,
    stamps: i64,
    rewards: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct MailStatus {
    transport: MailTransport,
    waiting: i64,
    failing: i64,
    #[schema(required)]
    last_error: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum MailTransport {
    Smtp,
    Files,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PausedProjection {
    business_id: Uuid,
    projection: String,
    /// The last event that it could apply.
    position: i64,
    reason: String,
}

#[derive(Serialize, ToSchema)]
struct PageViews {
    days: u64,
    routes: Vec<RouteViews>,
    daily: Vec<DayViews>,
}

#[derive(Serialize, ToSchema)]
struct RouteViews {
    route: String,
    views: i64,
}

#[derive(Serialize, ToSchema)]
struct DayViews {
    day: NaiveDate,
    views: i64,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_businesses))
        .routes(routes!(change_plan))
        .routes(routes!(delete_business))
        .routes(routes!(get_overview))
        .routes(routes!(invite_admin))
}

/// The businesses whose name, slug or owner's e-mail contains `q`, newest first
#[utoipa::path(
    get, path = "/admin/businesses",
    params(Search), responses((status = 200, body = BusinessSummaryList))
)]
async fn list_businesses(
    State(app): AppState,
    _: Admin,
    Query(search): Query<Search>,
) -> Result<Json<List<BusinessSummary>>> {
    parse_fields! { cursor = search.cursor.map(|text| read_cursor(&text).ok_or(BAD_CURSOR)).transpose() }
    let page = app.reads.businesses(&search.q.unwrap_or_default(), cursor).await?;
    Ok(Json(List::new(page.items.into_iter().map(Into::into), page.next.map(write_cursor))))
}

/// Put a business on a plan
#[utoipa::path(
    put, path = "/admin/businesses/{businessId}/plan",
    request_body = PlanChange, responses((status = 200, body = Business))
)]
async fn change_plan(
    State(app): AppState,
    Admin(caller): Admin,
    BusinessId(id): BusinessId,
    Body(body): Body<PlanChange>,
) -> Result<Tagged<Json<Business>>> {
    parse_fields! { plan = body.plan.parse::<Plan>() }
    Business::written(&app, id, app.service.change_plan(id, caller, plan).await?).await
}

/// Delete a business and all that it holds, for good
#[utoipa::path(delete, path = "/admin/businesses/{businessId}", responses((status = 204)))]
async fn delete_business(
    State(app): AppState,
    Admin(caller): Admin,
    BusinessId(id): BusinessId,
) -> Result<StatusCode> {
    app.service.delete_business(id, &caller).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The platform's totals, health and page views
#[utoipa::path(get, path = "/admin/overview", responses((status = 200, body = Overview)))]
async fn get_overview(State(app): AppState, _: Admin) -> Result<Json<Overview>> {
    let totals = app.reads.platform_totals().await?;
    let mail = app.service.mail_status().await?;
    let views = app.service.page_views().await?;
    let paused = app.projector.paused().await?.into_iter().map(|paused| PausedProjection {
        business_id: paused.business_id,
        projection: paused.projection,
        position: paused.position,
        reason: paused.paused_reason.unwrap_or_default(),
    });
    Ok(Json(Overview {
        totals: PlatformTotals {
            businesses: totals.businesses,
            customers: totals.customers,
            stamps: totals.stamps,
            rewards: totals.rewards,
        },
        mail: MailStatus {
            transport: if app.sends_mail { MailTransport::Smtp } else { MailTransport::Files },
            waiting: mail.waiting,
            failing: mail.failing,
            last_error: mail.last_error,
        },
        paused_projections: paused.collect(),
        page_views: PageViews {
            days: DAYS_SHOWN,
            routes: views
                .by_route
                .into_iter()
                .map(|(route, views)| RouteViews { route, views })
                .collect(),
            daily: views.by_day.into_iter().map(|(day, views)| DayViews { day, views }).collect(),
        },
    }))
}

/// Invite another super admin
#[utoipa::path(
    post, path = "/admin/invitations",
    request_body = Nothing, responses((status = 201, body = Invitation))
)]
async fn invite_admin(
    State(app): AppState,
    Admin(caller): Admin,
    _: Body<Nothing>,
) -> Result<(StatusCode, Json<Invitation>)> {
    Ok((StatusCode::CREATED, Json(app.service.invite_admin(&caller).await?.into())))
}

fn write_cursor((registered_at, id): Cursor) -> String {
    format!("{}_{id}", registered_at.timestamp_millis())
}

fn read_cursor(text: &str) -> Option<Cursor> {
    let (millis, id) = text.split_once('_')?;
    let millis = millis.parse().ok().filter(|&millis| millis >= 0)?;
    Some((DateTime::from_timestamp_millis(millis)?, id.parse().ok()?))
}

impl From<ListedBusiness> for BusinessSummary {
    fn from(ListedBusiness { summary, email }: ListedBusiness) -> Self {
        Self {
            id: summary.business_id,
            name: summary.name,
            slug: summary.slug,
            email,
            plan: summary.plan,
            customer_count: summary.customer_count,
            total_stamps: summary.total_stamps,
            total_rewards: summary.total_rewards,
        }
    }
}
