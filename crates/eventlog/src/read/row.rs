use lealtad_ids::AccountId;
use serde_json::value::RawValue;
use uuid::Uuid;

use crate::{Actor, Hash, Recorded, StoredTime};

/// A row of `events`.
#[derive(sqlx::FromRow)]
pub(super) struct EventRow {
    pub business_id: Uuid,
    pub position: i64,
    pub stream: String,
    pub r#type: String,
    pub version: i32,
    pub data: Box<RawValue>,
    pub actor_kind: String,
    pub actor_id: Option<Uuid>,
    pub at: StoredTime,
    pub hash: Hash,
}

impl From<EventRow> for Recorded {
    fn from(row: EventRow) -> Self {
        Self {
            business_id: row.business_id.into(),
            position: row.position,
            stream: row.stream,
            event_type: row.r#type,
            version: row.version,
            data: row.data,
            actor: Actor { kind: row.actor_kind.into(), id: row.actor_id.map(AccountId) },
            at: row.at.into(),
            hash: row.hash,
        }
    }
}
