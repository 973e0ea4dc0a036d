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
