//! Each type of event has a version of its own. It is 1 until the type gets a [`Revision`].

use std::borrow::Cow;

use serde::{
    Serialize,
    de::{
        DeserializeOwned,
        value::{MapAccessDeserializer, MapDeserializer},
    },
};
use serde_json::{Value, value::RawValue};

/// The events of one kind of stream. A variant's name is its stored type.
pub(crate) trait Versioned: Serialize + DeserializeOwned + 'static {
    /// Oldest first. Once released, none is changed or removed.
    const REVISIONS: &[Revision<Self>] = &[];
}

pub(crate) struct Revision<E> {
    pub event_type: &'static str,
    pub version: i32,
    /// Rewrites the data of the version before. `None` if that can be read as it is.
    pub upcast: Option<fn(&mut Value)>,
    /// An event is written at the lowest version that can hold it, so that a program which knows
    /// only the older shape goes on reading all that fits in it.
    pub is_needed_by: fn(&E) -> bool,
}

#[derive(Debug, thiserror::Error)]
pub enum UnreadableEvent {
    #[error("unknown stream `{0}`")]
    Stream(String),
    #[error("unknown version {0}")]
    Version(i32),
    #[error(transparent)]
    Data(#[from] serde_json::Error),
}

/// The type, version and data to store.
pub(crate) fn write<'e, E: Versioned>(event: &'e E) -> (&'static str, i32, Value)
where
    &'e E: Into<&'static str>,
{
    let event_type = event.into();
    let mut tagged = serde_json::to_value(event).expect("events are plain data");
    (event_type, version_needed(event_type, event), tagged[event_type].take())
}

pub(crate) fn read<E: Versioned>(
    event_type: &str,
    version: i32,
    data: &RawValue,
) -> Result<E, UnreadableEvent> {
    let data = upcast::<E>(event_type, version, data)?;
    let tagged = MapDeserializer::new([(event_type, &*data)].into_iter());
    let event = E::deserialize(MapAccessDeserializer::new(tagged))?;
    let was_rewritten = matches!(data, Cow::Owned(_));
    if was_rewritten || version == version_needed(event_type, &event) {
        Ok(event)
    } else {
        Err(UnreadableEvent::Version(version))
    }
}

/// Stored data in the shape that its type has today.
pub(crate) fn upcast<'d, E: Versioned>(
    event_type: &str,
    version: i32,
    data: &'d RawValue,
) -> Result<Cow<'d, RawValue>, UnreadableEvent> {
    if version < 1 {
        return Err(UnreadableEvent::Version(version));
    }
    let later = revisions_of::<E>(event_type).filter(|revision| revision.version > version);
    let mut upcasts = later.filter_map(|revision| revision.upcast).peekable();
    if upcasts.peek().is_none() {
        return Ok(Cow::Borrowed(data));
    }
    let mut fields = serde_json::from_str(data.get())?;
    upcasts.for_each(|upcast| upcast(&mut fields));
    Ok(Cow::Owned(serde_json::value::to_raw_value(&fields)?))
}

fn version_needed<E: Versioned>(event_type: &str, event: &E) -> i32 {
    let needed = revisions_of::<E>(event_type).filter(|revision| (revision.is_needed_by)(event));
    needed.last().map_or(1, |revision| revision.version)
}

fn revisions_of<E: Versioned>(event_type: &str) -> impl Iterator<Item = &'static Revision<E>> {
    E::REVISIONS.iter().filter(move |revision| revision.event_type == event_type)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
    enum Till {
        Paid { centavos: i64, tip: Option<i64> },
        Closed {},
    }

    impl Versioned for Till {
        const REVISIONS: &[Revision<Self>] = &[
            Revision {
                event_type: "Paid",
                version: 2,
                upcast: Some(|data| {
                    data["centavos"] = json!(data["pesos"].as_i64().map(|it| it * 100))
                }),
                is_needed_by: |_| true,
            },
            Revision {
                event_type: "Paid",
                version: 3,
                upcast: None,
                is_needed_by: |event| matches!(event, Self::Paid { tip: Some(_), .. }),
            },
        ];
    }

    fn stored(event_type: &str, version: i32, data: Value) -> Option<Till> {
        read(event_type, version, &serde_json::value::to_raw_value(&data).unwrap()).ok()
    }

    #[test]
    fn every_older_version_reads_as_todays_shape() {
        let paid = Some(Till::Paid { centavos: 300, tip: None });
        assert_eq!(stored("Paid", 1, json!({ "pesos": 3 })), paid);
        assert_eq!(stored("Paid", 2, json!({ "centavos": 300 })), paid);
    }

    #[test]
    fn an_event_is_written_at_the_lowest_version_of_its_own_type_that_holds_it() {
        let paid = |tip| Till::Paid { centavos: 300, tip };
        let events = [Till::Closed {}, paid(None), paid(Some(50))];
        assert_eq!(events.each_ref().map(|event| write(event).1), [1, 2, 3]);
    }

    #[test]
    fn a_version_that_is_unknown_or_cannot_hold_its_data_is_unreadable() {
        assert_eq!(stored("Closed", 2, json!({})), None);
        assert_eq!(stored("Paid", 0, json!({ "pesos": 3 })), None);
        assert_eq!(stored("Paid", 4, json!({ "centavos": 300 })), None);
        assert_eq!(stored("Paid", 2, json!({ "centavos": 300, "tip": 50 })), None);
    }
}
