use axum::{Json, extract::State};
use lealtad_eventlog::format_time;
use lealtad_service::audit;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    api::{
        answer::{BAD_CURSOR, List, Paging, describe_list, parse_optional},
        vocabulary,
    },
    http::{
        AppState, Result,
        extract::{CustomerId, Query, Serve},
        parse_fields,
    },
};

#[derive(Serialize, ToSchema)]
pub struct HistoryEntry {
    position: i64,
    #[serde(rename = "type")]
    event_type: String,
    #[schema(format = DateTime)]
    at: String,
    actor: NamedActor,
    /// The stamps that it put on the card, or took off it.
    change: i64,
    /// The stamps on the card afterwards.
    balance: i64,
    #[schema(value_type = HashMap<String, Value>)]
    data: Box<RawValue>,
}
describe_list!(HistoryEntryList of HistoryEntry);

#[derive(Serialize, ToSchema)]
struct NamedActor {
    #[schema(value_type = vocabulary::ActorKind)]
    kind: String,
    #[schema(required)]
    id: Option<Uuid>,
    #[schema(required)]
    name: Option<String>,
}

/// What happened to one card, newest first
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers/{customerId}/history",
    params(Paging), responses((status = 200, body = HistoryEntryList))
)]
pub async fn get_history(
    State(app): AppState,
    Serve(grant, _): Serve,
    CustomerId(id): CustomerId,
    Query(paging): Query<Paging>,
) -> Result<Json<List<HistoryEntry>>> {
    parse_fields! { cursor = parse_optional(paging.cursor.as_deref(), BAD_CURSOR) }
    let page = app.service.history(grant.business_id, id, cursor).await?;
    Ok(Json(List::new(page.entries.into_iter().map(Into::into), page.next)))
}

impl From<audit::HistoryEntry> for HistoryEntry {
    fn from(
        audit::HistoryEntry { event, actor_name, change, balance }: audit::HistoryEntry,
    ) -> Self {
        Self {
            position: event.position,
            event_type: event.event_type,
            at: format_time(event.at),
            actor: NamedActor {
                kind: event.actor.kind.into_owned(),
                id: event.actor.id,
                name: actor_name,
            },
            change,
            balance,
            data: event.data,
        }
    }
}
