use axum::{Json, extract::State};
use lealtad_eventlog::{EventLog, Recorded, format_time};

use lealtad_service::{audit, holds::HoldOutcome};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{event_data::EventData, events::Actor, note::EventNote};
use crate::{
    api::{
        extract::{CustomerInPath, Find, Query},
        fields::{BAD_CURSOR, Paging, parse_optional},
        responses::{List, describe_list},
    },
    http::{Result, parse_fields},
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    position: i64,
    #[serde(flatten)]
    what: EventData,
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
    /// Of a visit that was held.
    #[schema(required)]
    hold: Option<HoldOutcome>,
    /// By this caller, now.
    can_reverse: bool,
    /// Of a reversal.
    #[schema(required)]
    reason: Option<String>,
}
describe_list!(HistoryEntryList of HistoryEntry);

#[derive(Serialize, ToSchema)]
struct NamedActor {
    #[serde(flatten)]
    actor: Actor,
    #[schema(required)]
    name: Option<String>,
}

/// What happened to one card, newest first
#[utoipa::path(
    get, path = "/businesses/{businessId}/customers/{customerId}/history",
    params(Paging), responses((status = 200, body = HistoryEntryList))
)]
pub async fn get_history(
    State(log): State<EventLog>,
    Find(caller): Find,
    CustomerInPath(id): CustomerInPath,
    Query(paging): Query<Paging>,
) -> Result<Json<List<HistoryEntry>>> {
    parse_fields! { cursor = parse_optional(paging.cursor.as_deref(), BAD_CURSOR) }
    let page = audit::history(&log, &caller, id, cursor).await?;
    Ok(Json(List::new(page.entries.into_iter().map(Into::into), page.next)))
}

impl From<audit::HistoryEntry> for HistoryEntry {
    fn from(entry: audit::HistoryEntry) -> Self {
        let what = EventData::from(&entry.recorded);
        let Recorded { position, at, actor, .. } = entry.recorded;
        Self {
            position,
            what,
            at: format_time(at),
            actor: NamedActor { actor: actor.into(), name: entry.note.actor_name.clone() },
            note: entry.note.into(),
            card: entry.card.0,
            change: entry.event.movement().stamps,
            balance: entry.balance,
            from_merged_card: entry.is_from_merged_card,
            reversed: entry.is_reversed,
            hold: entry.hold,
            can_reverse: entry.can_be_reversed,
            reason: entry.reason,
        }
    }
}
