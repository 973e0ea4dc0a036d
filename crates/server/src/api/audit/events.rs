use std::collections::HashMap;

use axum::{Json, body::Body, extract::State, response::IntoResponse};
use chrono::{Datelike, NaiveDate};
use futures_util::{TryStreamExt, stream::try_unfold};
use lealtad_domain::{business::DEFAULT_TIME_ZONE, values::Invalid};
use lealtad_eventlog::{Recorded, format_time};
use lealtad_service::audit::EventQuery;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::note::EventNote;
use crate::{
    api::{
        answer::{BAD_CURSOR, attachment, parse_optional},
        vocabulary,
    },
    http::{
        AppState, Result,
        extract::{Audit, Query},
        parse_fields,
    },
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventPage {
    items: Vec<Event>,
    #[schema(required)]
    next_cursor: Option<String>,
    /// For each event, by its position.
    notes: HashMap<String, EventNote>,
    /// The latest name of each member, past and present, by account id.
    actors: HashMap<Uuid, String>,
    /// The names of these events' customers, by ref. Empty for all but the owner.
    customers: HashMap<Uuid, String>,
}

/// An event as first written.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Event {
    business_id: Uuid,
    position: i64,
    stream: String,
    #[serde(rename = "type")]
    event_type: String,
    version: i32,
    #[schema(value_type = HashMap<String, Value>)]
    data: Box<RawValue>,
    actor: Actor,
    #[schema(format = DateTime)]
    at: String,
    hash: String,
}

#[derive(Serialize, ToSchema)]
pub struct Actor {
    #[schema(value_type = vocabulary::ActorKind)]
    kind: String,
    #[schema(required)]
    id: Option<Uuid>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filters {
    /// `oldest`, the default, or `newest`.
    order: Option<String>,
    /// A customer's ref, or its start.
    customer: Option<String>,
    /// An account's id, or a kind of actor.
    actor: Option<String>,
    #[serde(rename = "type")]
    event_type: Option<String>,
    /// The first day, in the business's time zone.
    #[param(format = Date)]
    from: Option<String>,
    /// The last day.
    #[param(format = Date)]
    to: Option<String>,
    cursor: Option<String>,
}

/// The log, a page at a time
#[utoipa::path(
    get, path = "/businesses/{businessId}/events",
    params(Filters), responses((status = 200, body = EventPage))
)]
pub async fn list_events(
    State(app): AppState,
    Audit(grant, _): Audit,
    Query(filters): Query<Filters>,
) -> Result<Json<EventPage>> {
    parse_fields! {
        order = is_newest_first(filters.order.as_deref()),
        from = filters.from.as_deref().map(parse_day).transpose(),
        to = filters.to.as_deref().map(parse_day).transpose(),
        cursor = parse_optional(filters.cursor.as_deref(), BAD_CURSOR),
    }
    let Filters { customer, actor, event_type, .. } = filters;
    let query = EventQuery { customer, actor, event_type, from, to, newest_first: order, cursor };
    let profile = app.reads.profile(grant.business_id).await?.value;
    let zone = profile.map_or(DEFAULT_TIME_ZONE, |profile| profile.business.time_zone);
    let _turn = app.workloads.log_pages.take(grant.business_id).await?;
    let page = app.service.events(&grant, query, zone).await?;
    let positions = page.events.iter().map(|event| event.position.to_string());
    Ok(Json(EventPage {
        notes: positions.zip(page.notes.into_iter().map(Into::into)).collect(),
        items: page.events.into_iter().map(Into::into).collect(),
        next_cursor: page.next.map(|position| position.to_string()),
        actors: page.actor_names,
        customers: page.customer_names,
    }))
}

/// The whole log, one event a line
#[utoipa::path(
    get, path = "/businesses/{businessId}/events.ndjson",
    responses((status = 200, content_type = "application/x-ndjson"))
)]
pub async fn export_events(
    State(app): AppState,
    Audit(grant, _): Audit,
) -> Result<impl IntoResponse> {
    let head = app.service.head(grant.business_id).await?;
    let name = format!("lealtad-{}-{}.ndjson", head.business_id, head.position);
    let headers = attachment("application/x-ndjson", &name);
    // A turn for each page, so that a slow download holds none while it waits for its reader.
    let pages = Box::pin(app.service.export(head));
    let lines = try_unfold((app, pages), move |(app, mut pages)| async move {
        let _turn = app.workloads.log_pages.take(head.business_id).await?;
        let page = pages.try_next().await;
        page.map(|page| page.map(|(lines, _)| (lines, (app, pages))))
    });
    Ok((headers, Body::from_stream(lines)))
}

fn is_newest_first(order: Option<&str>) -> Result<bool, Invalid> {
    match order {
        None | Some("oldest") => Ok(false),
        Some("newest") => Ok(true),
        Some(_) => Err(Invalid::NotOneOf("oldest, newest")),
    }
}

fn parse_day(typed: &str) -> Result<NaiveDate, Invalid> {
    let day = typed.parse().ok().filter(|day: &NaiveDate| (1000..=9999).contains(&day.year()));
    day.ok_or(Invalid::Format("Escribe la fecha como 2026-03-01."))
}

impl From<Recorded> for Event {
    fn from(recorded: Recorded) -> Self {
        let Recorded { business_id, position, stream, event_type, version, data, actor, at, hash } =
            recorded;
        let (actor, at, hash) = (actor.into(), format_time(at), hash.to_string());
        Self { business_id, position, stream, event_type, version, data, actor, at, hash }
    }
}

impl From<lealtad_eventlog::Actor> for Actor {
    fn from(actor: lealtad_eventlog::Actor) -> Self {
        Self { kind: actor.kind.into_owned(), id: actor.id }
    }
}
