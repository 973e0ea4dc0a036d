//! An event's type and data, described as a union that is generated from the domain's own enums.

use heck::ToLowerCamelCase;
use lealtad_domain::{
    Event, PlatformEvent, business::BusinessEvent, customer::CustomerEvent, survey::SurveyEvent,
};
use lealtad_eventlog::Recorded;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, OneOfBuilder, RefOr, Schema, Type},
};

#[derive(Serialize)]
pub struct EventData {
    #[serde(rename = "type")]
    event_type: String,
    data: Box<RawValue>,
}

impl From<&Recorded> for EventData {
    /// One that cannot be read is given as it is stored. Verification is what reports it.
    fn from(Recorded { stream, event_type, version, data, .. }: &Recorded) -> Self {
        let today = Event::upcast(stream, event_type, *version, data);
        Self {
            event_type: event_type.clone(),
            data: today.map_or_else(|_| data.clone(), |data| data.into_owned()),
        }
    }
}

impl PartialSchema for EventData {
    fn schema() -> RefOr<Schema> {
        let enums = [
            BusinessEvent::schema(),
            SurveyEvent::schema(),
            CustomerEvent::schema(),
            PlatformEvent::schema(),
        ];
        let members = enums.into_iter().flat_map(variants).map(|(name, data)| {
            let event_type =
                ObjectBuilder::new().schema_type(Type::String).enum_values(Some([name]));
            ObjectBuilder::new()
                .property("type", event_type)
                .required("type")
                .property("data", in_camel_case(data))
                .required("data")
        });
        let union = OneOfBuilder::new().description(Some("Later versions add types."));
        members.fold(union, OneOfBuilder::item).into()
    }
}

impl ToSchema for EventData {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        BusinessEvent::schemas(schemas);
        SurveyEvent::schemas(schemas);
        CustomerEvent::schemas(schemas);
        PlatformEvent::schemas(schemas);
    }
}

/// An enum is described as a choice of objects, each with its variant's name as its only property.
fn variants(of_an_enum: RefOr<Schema>) -> impl Iterator<Item = (String, RefOr<Schema>)> {
    let RefOr::T(Schema::OneOf(choice)) = of_an_enum else { unreachable!("events are enums") };
    choice.items.into_iter().flat_map(|variant| match variant {
        RefOr::T(Schema::Object(tagged)) => tagged.properties,
        _ => unreachable!("every event has data"),
    })
}

/// The derived description overlooks serde's `rename_all_fields`.
fn in_camel_case(mut data: RefOr<Schema>) -> RefOr<Schema> {
    if let RefOr::T(Schema::Object(object)) = &mut data {
        let fields = std::mem::take(&mut object.properties).into_iter();
        object.properties =
            fields.map(|(name, field)| (name.to_lower_camel_case(), field)).collect();
        object.required.iter_mut().for_each(|name| *name = name.to_lower_camel_case());
    }
    data
}
