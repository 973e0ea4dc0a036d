use std::borrow::Cow;

use chrono::{DateTime, SecondsFormat, Utc};
use lealtad_ids::{AccountId, BusinessId};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use crate::Hash;

/// An event that has no place in a log yet. Its data holds no floats, no integer past 2^53, and only
/// ASCII in the names of its fields.
#[derive(Debug)]
pub struct Draft {
    pub stream: String,
    pub event_type: &'static str,
    pub version: i32,
    pub data: Value,
}

/// An event as first written. Serializing it gives one line of an export.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Recorded {
    pub business_id: BusinessId,
    pub position: i64,
    pub stream: String,
    #[serde(rename = "type")]
    pub event_type: String,
    pub version: i32,
    pub data: Box<RawValue>,
    pub actor: Actor,
    #[serde(serialize_with = "serialize_time")]
    pub at: DateTime<Utc>,
    pub hash: Hash,
}

/// Its fields are in the order of RFC 8785.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub id: Option<AccountId>,
    pub kind: Cow<'static, str>,
}

impl Recorded {
    /// The RFC 8785 form of the event without its hash. The data is stored in that form already,
    /// so writing the other fields in key order is enough, and several times cheaper than sorting.
    pub fn canonical(&self) -> Vec<u8> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct InKeyOrder<'a> {
            actor: &'a Actor,
            at: String,
            business_id: BusinessId,
            data: &'a RawValue,
            position: i64,
            stream: &'a str,
            r#type: &'a str,
            version: i32,
        }

        let Self {
            business_id,
            position,
            version,
            ref stream,
            ref event_type,
            ref data,
            ref actor,
            at,
            ..
        } = *self;
        let fields = InKeyOrder {
            actor,
            at: format_time(at),
            business_id,
            data,
            position,
            stream,
            r#type: event_type,
            version,
        };
        serde_json::to_vec(&fields).expect("events are plain data")
    }

    /// Reads one line of an export, with its canonical form whatever its spacing and key order.
    pub fn from_export_line(line: &str) -> serde_json::Result<(Self, Vec<u8>)> {
        let mut fields: serde_json::Map<String, Value> = serde_json::from_str(line)?;
        fields.remove("hash");
        Ok((serde_json::from_str(line)?, serde_json_canonicalizer::to_vec(&fields)?))
    }
}

/// UTC with three decimals and `Z`.
pub fn format_time(at: DateTime<Utc>) -> String {
    at.to_rfc3339_opts(SecondsFormat::Millis, true)
}

/// For the data of a [`Draft`], the compact form with sorted names is that of RFC 8785.
pub(crate) fn canonical_data(mut data: Value) -> Box<RawValue> {
    data.sort_all_objects();
    to_raw_value(&data).expect("a JSON value is JSON")
}

fn serialize_time<S: Serializer>(at: &DateTime<Utc>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&format_time(*at))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use uuid::Uuid;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8785), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_quick_canonical_form_equals_that_of_rfc_8785(
            (stream, key, text) in ("(?s).{0,8}", "[\\x00-\\x7f]{0,4}", "(?s).{0,12}"),
            (position, millis) in (1..1_i64 << 53, 0..4_000_000_000_000_i64),
            actor_id in proptest::option::of(any::<u128>()),
        ) {
            let event = Recorded {
                business_id: BusinessId(Uuid::from_u128(7)),
                position,
                stream,
                event_type: "Noted".to_owned(),
                version: 1,
                data: canonical_data(serde_json::json!({ "z": [position, null], key: text, "E": { "b": 1, "a": true } })),
                actor: Actor { kind: "owner".into(), id: actor_id.map(Uuid::from_u128).map(AccountId) },
                at: DateTime::from_timestamp_millis(millis).unwrap(),
                hash: Hash::default(),
            };
            let (_, by_the_book) = Recorded::from_export_line(&serde_json::to_string(&event).unwrap()).unwrap();
            prop_assert_eq!(event.canonical(), by_the_book);
        }
    }
}
