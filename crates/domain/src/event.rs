//! Every event, and its passage to and from the stored form.

use serde::{
    Deserialize, Serialize,
    de::value::{MapAccessDeserializer, MapDeserializer},
};
use serde_json::{Value, value::RawValue};
use strum::VariantNames;
use uuid::Uuid;

use crate::{
    CustomerRef, Stream, business::BusinessEvent, customer::CustomerEvent, survey::SurveyEvent,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Business(BusinessEvent),
    Survey(SurveyEvent),
    Customer(CustomerRef, CustomerEvent),
    Platform(PlatformEvent),
}

/// What belongs to no business. It holds ids only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, VariantNames)]
#[serde(rename_all_fields = "camelCase")]
pub enum PlatformEvent {
    AdminRegistered {
        account_id: Uuid,
    },
    /// The tombstone of a purged log, with that log's last position and hash.
    BusinessDeleted {
        business_id: Uuid,
        position: i64,
        hash: String,
    },
}

#[derive(Debug)]
pub struct StoredForm {
    pub stream: Stream,
    pub event_type: &'static str,
    pub version: i32,
    pub data: Value,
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

impl Event {
    pub fn all_types() -> Vec<&'static str> {
        [
            BusinessEvent::VARIANTS,
            SurveyEvent::VARIANTS,
            CustomerEvent::VARIANTS,
            PlatformEvent::VARIANTS,
        ]
        .concat()
    }

    pub fn stream(&self) -> Stream {
        match self {
            Self::Business(_) => Stream::Business,
            Self::Survey(_) => Stream::Survey,
            Self::Customer(customer, _) => Stream::Customer(*customer),
            Self::Platform(_) => Stream::Platform,
        }
    }

    pub fn to_stored(&self) -> StoredForm {
        let (event_type, data) = match self {
            Self::Business(event) => untag(event),
            Self::Survey(event) => untag(event),
            Self::Customer(_, event) => untag(event),
            Self::Platform(event) => untag(event),
        };
        StoredForm { stream: self.stream(), event_type, version: self.version(), data }
    }

    /// An event is written at the lowest version that can hold it, so that what reads the older
    /// shape goes on reading all that fits in it.
    fn version(&self) -> i32 {
        match self {
            Self::Customer(_, CustomerEvent::StampsAdded { given_by: Some(_), .. }) => 2,
            _ => 1,
        }
    }

    pub fn from_stored(
        stream: &str,
        event_type: &str,
        version: i32,
        data: &RawValue,
    ) -> Result<Self, UnreadableEvent> {
        let tagged =
            MapAccessDeserializer::new(MapDeserializer::new([(event_type, data)].into_iter()));
        let event = match stream.parse().map_err(|()| UnreadableEvent::Stream(stream.to_owned()))? {
            Stream::Business => Self::Business(BusinessEvent::deserialize(tagged)?),
            Stream::Survey => Self::Survey(SurveyEvent::deserialize(tagged)?),
            Stream::Customer(customer) => {
                Self::Customer(customer, CustomerEvent::deserialize(tagged)?)
            }
            Stream::Platform => Self::Platform(PlatformEvent::deserialize(tagged)?),
        };
        if event.version() == version { Ok(event) } else { Err(UnreadableEvent::Version(version)) }
    }
}

fn untag<'e, E>(event: &'e E) -> (&'static str, Value)
where
    E: Serialize,
    &'e E: Into<&'static str>,
{
    let event_type = event.into();
    let mut tagged = serde_json::to_value(event).expect("events are plain data");
    (event_type, tagged[event_type].take())
}
