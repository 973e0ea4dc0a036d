use lealtad_domain::Event;
use lealtad_eventlog::Recorded;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a column's value as an event's would be read: without today's rules for what is typed in,
/// which what was stored must outlive.
pub(crate) fn decode<T: DeserializeOwned>(
    column: &str,
    value: impl Into<Value>,
) -> sqlx::Result<T> {
    serde_json::from_value(value.into()).map_err(|error| sqlx::Error::ColumnDecode {
        index: format!("{column:?}"),
        source: error.into(),
    })
}

pub(crate) fn event(recorded: &Recorded) -> Result<Event, String> {
    Event::from_stored(&recorded.stream, &recorded.event_type, recorded.version, &recorded.data)
        .map_err(|error| error.to_string())
}
