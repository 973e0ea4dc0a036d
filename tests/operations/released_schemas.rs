//! What a JSON Schema allows, with its references and combinations resolved.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

/// The type of a schema that names none.
pub const ANY: &str = "any";

/// What a schema allows, for each JSON type that it allows at all.
pub type Shape = BTreeMap<String, Form>;

/// What a schema allows of one type. Its inner schemas stay unresolved, since they may recur.
#[derive(Clone)]
pub struct Form {
    pub format: Option<String>,
    /// The values of an enum, as JSON.
    pub values: Option<BTreeSet<String>>,
    pub fields: BTreeMap<String, Value>,
    /// The required fields of each variant.
    pub required: Vec<BTreeSet<String>>,
    /// The items of an array, or the entries of a map.
    pub contents: Option<Value>,
}

pub fn shape_of(schema: &Value, document: &Value) -> Shape {
    let reference = schema["$ref"].as_str().map(|name| {
        let target = document.pointer(name.trim_start_matches('#'));
        target.unwrap_or_else(|| panic!("{name} is not in the document"))
    });
    let resolve = |part| shape_of(part, document);
    let parts = reference.into_iter().chain(items_of(&schema["allOf"])).map(resolve);
    let choices = ["oneOf", "anyOf"]
        .into_iter()
        .filter_map(|keyword| items_of(&schema[keyword]).map(resolve).reduce(either));
    parts.chain(choices).fold(own_shape(schema), both)
}

pub fn items_of(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn entries_of(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn own_shape(schema: &Value) -> Shape {
    let text = |name: &Value| name.as_str().unwrap().to_owned();
    let listed = schema.get("enum").cloned().or(schema.get("const").map(|only| json!([only])));
    let form = Form {
        format: schema.get("format").map(text),
        values: listed.map(|values| items_of(&values).map(Value::to_string).collect()),
        fields: entries_of(&schema["properties"])
            .map(|(name, field)| (name.clone(), field.clone()))
            .collect(),
        required: vec![items_of(&schema["required"]).map(text).collect()],
        contents: schema.get("items").or(schema.get("additionalProperties")).cloned(),
    };
    let types = match &schema["type"] {
        Value::Null => vec![ANY.to_owned()],
        Value::Array(names) => names.iter().map(text).collect(),
        name => vec![text(name)],
    };
    types.into_iter().map(|name| (name, form.clone())).collect()
}

fn both(one: Shape, other: Shape) -> Shape {
    let types = one.keys().chain(other.keys());
    let common_forms = types.filter_map(|name| {
        let [first, second] = [&one, &other].map(|shape| shape.get(name).or(shape.get(ANY)));
        Some((name.clone(), first?.and(second?)))
    });
    common_forms.collect()
}

fn either(mut one: Shape, other: Shape) -> Shape {
    for (name, form) in other {
        one.entry(name).and_modify(|known| *known = known.or(&form)).or_insert(form);
    }
    one
}

impl Form {
    fn and(&self, other: &Self) -> Self {
        let values = match (&self.values, &other.values) {
            (Some(own), Some(others)) => Some(own & others),
            (own, others) => own.clone().or(others.clone()),
        };
        let required = self
            .required
            .iter()
            .flat_map(|own| other.required.iter().map(move |others| own | others));
        Self {
            format: self.format.clone().or(other.format.clone()),
            values,
            required: required.collect(),
            ..self.joined_with(other, "allOf")
        }
    }

    fn or(&self, other: &Self) -> Self {
        Self {
            format: self.format.clone().filter(|_| self.format == other.format),
            values: self
                .values
                .as_ref()
                .zip(other.values.as_ref())
                .map(|(own, others)| own | others),
            required: [self.required.clone(), other.required.clone()].concat(),
            ..self.joined_with(other, "oneOf")
        }
    }

    /// Puts the inner schemas that both forms have under `keyword`.
    fn joined_with(&self, other: &Self, keyword: &str) -> Self {
        let join = |own: Option<&Value>, others: &Value| match own {
            Some(own) => json!({ keyword: [own, others] }),
            None => others.clone(),
        };
        let mut joined = self.clone();
        for (name, field) in &other.fields {
            joined.fields.insert(name.clone(), join(self.fields.get(name), field));
        }
        if let Some(contents) = &other.contents {
            joined.contents = Some(join(self.contents.as_ref(), contents));
        }
        joined
    }
}
