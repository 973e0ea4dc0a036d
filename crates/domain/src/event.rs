//! Every event, and its passage to and from the stored form.

use std::borrow::Cow;

use lealtad_ids::CustomerRef;
use serde_json::{Value, value::RawValue};
use strum::VariantNames;

use crate::{
    PlatformEvent, Stream, UnreadableEvent,
    business::BusinessEvent,
    customer::CustomerEvent,
    survey::SurveyEvent,
    versions::{read, upcast, write},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Business(BusinessEvent),
    Survey(SurveyEvent),
    Customer(CustomerRef, CustomerEvent),
    Platform(PlatformEvent),
}

#[derive(Debug)]
pub struct StoredForm {
    pub stream: Stream,
    pub event_type: &'static str,
    pub version: i32,
    pub data: Value,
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
        let (event_type, version, data) = match self {
            Self::Business(event) => write(event),
            Self::Survey(event) => write(event),
            Self::Customer(_, event) => write(event),
            Self::Platform(event) => write(event),
        };
        StoredForm { stream: self.stream(), event_type, version, data }
    }

    pub fn from_stored(
        stream: &str,
        event_type: &str,
        version: i32,
        data: &RawValue,
    ) -> Result<Self, UnreadableEvent> {
        match parse_stream(stream)? {
            Stream::Business => read(event_type, version, data).map(Self::Business),
            Stream::Survey => read(event_type, version, data).map(Self::Survey),
            Stream::Customer(customer) => {
                read(event_type, version, data).map(|event| Self::Customer(customer, event))
            }
            Stream::Platform => read(event_type, version, data).map(Self::Platform),
        }
    }

    /// Stored data in the shape that its type has today.
    pub fn upcast<'d>(
        stream: &str,
        event_type: &str,
        version: i32,
        data: &'d RawValue,
    ) -> Result<Cow<'d, RawValue>, UnreadableEvent> {
        match parse_stream(stream)? {
            Stream::Business => upcast::<BusinessEvent>(event_type, version, data),
            Stream::Survey => upcast::<SurveyEvent>(event_type, version, data),
            Stream::Customer(_) => upcast::<CustomerEvent>(event_type, version, data),
            Stream::Platform => upcast::<PlatformEvent>(event_type, version, data),
        }
    }
}

fn parse_stream(name: &str) -> Result<Stream, UnreadableEvent> {
    name.parse().map_err(|()| UnreadableEvent::Stream(name.to_owned()))
}
