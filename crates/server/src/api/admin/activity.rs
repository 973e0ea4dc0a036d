//! Who changed or deleted what.

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, admin_summary};
use lealtad_service::admins::activity::{self, Action, Cursor};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::businesses;
use crate::{
    api::{
        Routes,
        audit::EventData,
        extract::{Admin, Query},
        fields::BAD_CURSOR,
        responses::{List, describe_list},
    },
    http::{Result, parse_fields},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ActivityQuery {
    /// A business's slug, or the whole address of its card. It finds a deleted one too.
    slug: Option<String>,
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct AdminAction {
    at: DateTime<Utc>,
    /// `admin`; `operator`, at the command line; or `scheduler`, which deletes a business that was closed.
    actor_kind: String,
    #[schema(required)]
    actor_email: Option<String>,
    #[serde(flatten)]
    what: EventData,
    /// Of the account that it is about.
    #[schema(required)]
    subject_email: Option<String>,
    #[schema(required)]
    business: Option<AffectedBusiness>,
}
describe_list!(AdminActionList of AdminAction);

#[derive(Serialize, ToSchema)]
struct AffectedBusiness {
    id: Uuid,
    /// These two are erased with it.
    #[schema(required)]
    name: Option<String>,
    #[schema(required)]
    slug: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_admin_activity))
}

/// What admins and the operator have done, newest first
#[utoipa::path(
    get, path = "/admin/activity",
    params(ActivityQuery), responses((status = 200, body = AdminActionList))
)]
async fn list_admin_activity(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    Admin(caller): Admin,
    Query(query): Query<ActivityQuery>,
) -> Result<Json<List<AdminAction>>> {
    parse_fields! { cursor = query.cursor.map(|text| read_cursor(&text).ok_or(BAD_CURSOR)).transpose() }
    let slug = query.slug.as_deref().and_then(slug_in);
    let (actions, next) = activity::page(&pool, &caller, slug.as_deref(), cursor).await?;
    let ids: Vec<_> = actions.iter().filter_map(|action| action.business_id).collect();
    let names = admin_summary::names_of(&reads, &ids).await?;
    let describe = |Action { event, actor_email, subject_email, business_id }| AdminAction {
        at: event.at,
        what: (&event).into(),
        actor_kind: event.actor.kind.into(),
        actor_email,
        subject_email,
        business: business_id.map(|id| {
            let (name, slug) = names.get(&id).cloned().unzip();
            AffectedBusiness { id: id.0, name, slug }
        }),
    };
    Ok(Json(List::new(actions.into_iter().map(describe), next.map(write_cursor))))
}

/// A name as it is typed gives the slug that it would have been given.
fn slug_in(typed: &str) -> Option<String> {
    let last = typed.split(['#', '?']).next()?.rsplit('/').find(|part| !part.trim().is_empty())?;
    Some(lealtad_domain::values::Slug::from_name(last).into())
}

fn write_cursor(Cursor { at, log_id, position }: Cursor) -> String {
    format!("{}_{position}", businesses::write_cursor((at, log_id)))
}

fn read_cursor(text: &str) -> Option<Cursor> {
    let (start, position) = text.rsplit_once('_')?;
    let (at, log_id) = businesses::read_cursor(start)?;
    Some(Cursor { at, log_id, position: position.parse().ok()? })
}
