use axum::{Json, extract::State};
use lealtad_eventlog::{Recorded, format_time};
use lealtad_service::audit;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::note::EventNote;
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
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    position: i64,
    #[serde(rename = "type")]
    event_type: String,
    #[schema(format = DateTime)]
    at: String,
    actor: NamedActor,
    note: EventNote,
    /// The ref of the card that it is about.
    card: Uuid,
    /// The stamps that it put on the card, or took off it.
    change: i64,
    /// The stamps on the card afterwards.
    balance: i64,
    /// The entry and its balance are those of a card that was merged into this one.
    from_merged_card: bool,
    reversed: bool,
    /// By this caller, now.
    can_reverse: bool,
    /// Of a reversal.
    #[schema(required)]
    reason: Option<String>,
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
    let page = app.service.history(&grant, id, cursor).await?;
    Ok(Json(List::new(page.entries.into_iter().map(Into::into), page.next)))
}

impl From<audit::HistoryEntry> for HistoryEntry {
    fn from(entry: audit::HistoryEntry) -> Self {
        let Recorded { position, event_type, at, actor, data, .. } = entry.recorded;
        Self {
            position,
            event_type,
            at: format_time(at),
            actor: NamedActor {
                kind: actor.kind.into_owned(),
                id: actor.id,
                name: entry.note.actor_name.clone(),
            },
            note: entry.note.into(),
            card: entry.card.0,
            change: entry.event.movement().stamps,
            balance: entry.balance,
            from_merged_card: entry.is_from_merged_card,
            reversed: entry.is_reversed,
            can_reverse: entry.can_be_reversed,
            reason: entry.reason,
            data,
        }
    }
}
