use std::{collections::HashMap, sync::Arc};

use axum::{Json, body::Body, extract::State, response::IntoResponse};

use futures_util::{TryStreamExt, stream::try_unfold};
use lealtad_domain::{AccountId, CustomerRef, business::DEFAULT_TIME_ZONE, values::Invalid};
use lealtad_eventlog::{Recorded, format_time};
use lealtad_pool::Pool;
use lealtad_projections::{Reads, business_profile};
use lealtad_service::{
    access::ActorKind,
    audit::{self, EventQuery},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{event_data::EventData, note::EventNote};
use crate::{
    api::{
        extract::{Audit, Query},
        fields::{BAD_CURSOR, parse_day, parse_optional},
        responses::attachment,
        vocabulary,
    },
    fairness::Workloads,
    http::{Result, parse_fields},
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
    actors: HashMap<AccountId, String>,
    /// The names of these events' customers, by ref. Empty for all but owners.
    customers: HashMap<CustomerRef, String>,
}

/// An event, with its data in today's shape. The export has it as first written.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Event {
    business_id: Uuid,
    position: i64,
    stream: String,
    #[serde(flatten)]
    what: EventData,
    /// The version that it was written at.
    version: i32,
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
    /// Present when the server did it by itself, as when stamps lapse.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    automatic: bool,
    /// Present for an owner who is a partner.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partner: bool,
    /// Present for a cashier who gave a PIN on a till.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    staff: bool,
    /// Present for a till on which nobody had. The id is the till's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    till: bool,
    /// Present for an API key, whatever its access. The id is the key's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    key: bool,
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
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Audit(caller): Audit,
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
    let profile = business_profile::find(&reads, caller.business_id).await?.value;
    let zone = profile.map_or(DEFAULT_TIME_ZONE, |profile| profile.business.time_zone);
    let _turn = workloads.log_pages.take(caller.business_id).await?;
    let page = audit::events(&pool, &caller, query, zone).await?;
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
    State(pool): State<Pool>,
    State(workloads): State<Arc<Workloads>>,
    Audit(caller): Audit,
) -> Result<impl IntoResponse> {
    let (head, pages) = audit::export(&pool, &caller).await?;
    let name = format!("lealtad-{}-{}.ndjson", head.business_id, head.position);
    let headers = attachment("application/x-ndjson", &name);
    // A turn for each page, so that a slow download holds none while it waits for its reader.

    let lines =
        try_unfold((workloads, Box::pin(pages)), move |(workloads, mut pages)| async move {
            let _turn = workloads.log_pages.take(head.business_id).await?;
            let page = pages.try_next().await;
            page.map(|page| page.map(|(lines, _)| (lines, (workloads, pages))))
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

impl From<Recorded> for Event {
    fn from(recorded: Recorded) -> Self {
        let what = EventData::from(&recorded);
        let Recorded { business_id, position, stream, version, actor, at, hash, .. } = recorded;
        let (actor, at, hash) = (actor.into(), format_time(at), hash.to_string());
        Self { business_id: business_id.0, position, stream, what, version, actor, at, hash }
    }
}

impl From<lealtad_eventlog::Actor> for Actor {
    fn from(actor: lealtad_eventlog::Actor) -> Self {
        // The released kinds are a closed set.
        let stored = ActorKind::of(&actor);
        let released = stored.map(|kind| match kind {
            ActorKind::Scheduler => ActorKind::Operator,
            ActorKind::Partner => ActorKind::Owner,
            ActorKind::Staff | ActorKind::Till | ActorKind::Key => ActorKind::Cashier,
            other => other,
        });
        Self {
            kind: released.map_or(&*actor.kind, |kind| kind.into()).to_owned(),
            id: actor.id.map(|id| id.0),
            automatic: stored == Some(ActorKind::Scheduler),
            partner: stored == Some(ActorKind::Partner),
            staff: stored == Some(ActorKind::Staff),
            till: stored == Some(ActorKind::Till),
            key: stored == Some(ActorKind::Key),
        }
    }
}
