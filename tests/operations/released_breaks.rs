//! The ways in which one OpenAPI document breaks a client that was written against another.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::released_schemas::{ANY, Form, entries_of, items_of, shape_of};

/// A request may come to allow more than it did, and an answer to promise more.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Request,
    Answer,
}

struct Comparison<'a> {
    released: &'a Value,
    current: &'a Value,
    breaks: BTreeSet<String>,
}

/// A line for each break, which says where it is.
pub fn breaks_between(released: &Value, current: &Value) -> Vec<String> {
    let mut comparison = Comparison { released, current, breaks: BTreeSet::new() };
    if released["servers"][0]["url"] != current["servers"][0]["url"] {
        comparison.report("the API", "has moved");
    }
    for (path, operations) in entries_of(&released["paths"]) {
        for (method, old) in entries_of(operations) {
            let place = format!("{} {path}", method.to_uppercase());
            match current["paths"][path].get(method) {
                Some(new) => comparison.operations(&place, old, new),
                None => comparison.report(&place, "is gone"),
            }
        }
    }
    comparison.breaks.into_iter().collect()
}

impl Comparison<'_> {
    fn operations(&mut self, place: &str, old: &Value, new: &Value) {
        let accepted = ways_to_sign_in(new, self.current);
        for way in ways_to_sign_in(old, self.released) {
            if !accepted.contains(&way) && !accepted.contains(&json!({})) {
                self.report(place, &format!("no longer accepts the credentials {way}"));
            }
        }
        self.parameters(place, &old["parameters"], &new["parameters"]);

        let (old_body, new_body) = (&old["requestBody"], &new["requestBody"]);
        let body = format!("{place} body");
        if new_body["required"] == true && old_body["required"] != true {
            self.report(&body, "has become required");
        }
        self.media_types(&body, Side::Request, old_body, new_body);

        for (status, old_answer) in entries_of(&old["responses"]) {
            let place = format!("{place} {status}");
            match new["responses"].get(status) {
                Some(new_answer) => self.media_types(&place, Side::Answer, old_answer, new_answer),
                None => self.report(&place, "is gone"),
            }
        }
    }

    fn parameters(&mut self, place: &str, old: &Value, new: &Value) {
        let place_of = |parameter: &Value| format!("{place} {}", parameter["name"]);
        for parameter in items_of(old) {
            let place = place_of(parameter);
            match counterpart(parameter, new) {
                Some(now) => {
                    self.schemas(&place, Side::Request, &parameter["schema"], &now["schema"]);
                }
                None => self.report(&place, "is gone"),
            }
        }
        for parameter in items_of(new).filter(|parameter| parameter["required"] == true) {
            if counterpart(parameter, old).is_none_or(|before| before["required"] != true) {
                self.report(&place_of(parameter), "has become required");
            }
        }
    }

    fn media_types(&mut self, place: &str, side: Side, old: &Value, new: &Value) {
        for (media_type, before) in entries_of(&old["content"]) {
            match new["content"].get(media_type) {
                Some(now) => self.schemas(place, side, &before["schema"], &now["schema"]),
                None => self.report(place, &format!("is no longer {media_type}")),
            }
        }
    }

    fn schemas(&mut self, place: &str, side: Side, old: &Value, new: &Value) {
        let (old, new) = (shape_of(old, self.released), shape_of(new, self.current));
        let (sent, understood, complaint) = match side {
            Side::Request => (&old, &new, "can no longer be"),
            Side::Answer => (&new, &old, "can now be"),
        };
        for name in sent.keys() {
            if !understood.contains_key(name) && !understood.contains_key(ANY) {
                self.report(place, &format!("{complaint} {name}"));
            }
        }
        if side == Side::Answer && new.keys().eq(["null"]) && !old.keys().eq(["null"]) {
            self.report(place, "is always null");
        }
        for (name, before) in &old {
            let Some(now) = new.get(name) else { continue };
            match name.as_str() {
                "null" => continue,
                "string" => self.formats(place, side, before, now),
                "object" => self.fields(place, side, before, now),
                _ => {}
            }
            self.values(place, side, before, now);
            if let Some(contents) = &before.contents {
                self.schemas(&format!("{place}[]"), side, contents, &contents_of(now, before));
            }
        }
    }

    fn formats(&mut self, place: &str, side: Side, old: &Form, new: &Form) {
        let expected = if side == Side::Request { &new.format } else { &old.format };
        if expected.is_some() && old.format != new.format {
            self.report(place, "has another format");
        }
    }

    fn values(&mut self, place: &str, side: Side, old: &Form, new: &Form) {
        match (&old.values, &new.values, side) {
            (Some(before), Some(now), _) => {
                for value in before - now {
                    self.report(place, &format!("has lost the value {value}"));
                }
                for value in now.difference(before).filter(|_| side == Side::Answer) {
                    self.report(place, &format!("has gained the value {value}"));
                }
            }
            (Some(_), None, Side::Answer) => self.report(place, "is no longer an enum"),
            (None, Some(_), Side::Request) => self.report(place, "has become an enum"),
            _ => {}
        }
    }

    fn fields(&mut self, place: &str, side: Side, old: &Form, new: &Form) {
        let is_always_in =
            |form: &Form, name| form.required.iter().all(|variant| variant.contains(name));
        for (name, before) in &old.fields {
            let place = format!("{place}.{name}");
            let Some(now) = new.fields.get(name) else {
                self.report(&place, "is gone");
                continue;
            };
            if side == Side::Answer && is_always_in(old, name) && !is_always_in(new, name) {
                self.report(&place, "has become optional");
            }
            self.schemas(&place, side, before, now);
        }
        for sent in old.required.iter().filter(|_| side == Side::Request) {
            let missing = new.required.iter().map(|variant| variant - sent);
            for name in missing.min_by_key(BTreeSet::len).unwrap_or_default() {
                self.report(&format!("{place}.{name}"), "has become required");
            }
        }
    }

    fn report(&mut self, place: &str, what: &str) {
        self.breaks.insert(format!("{place} {what}"));
    }
}

/// An empty object stands for no credentials.
fn ways_to_sign_in(operation: &Value, document: &Value) -> Vec<Value> {
    let ways = operation.get("security").unwrap_or(&document["security"]);
    let ways: Vec<Value> = items_of(ways).cloned().collect();
    if ways.is_empty() { vec![json!({})] } else { ways }
}

fn counterpart<'a>(parameter: &Value, others: &'a Value) -> Option<&'a Value> {
    items_of(others)
        .find(|other| other["name"] == parameter["name"] && other["in"] == parameter["in"])
}

/// To a client that knew an object as a map, the fields that it has gained are entries too.
fn contents_of(new: &Form, old: &Form) -> Value {
    let gained = new.fields.iter().filter(|(name, _)| !old.fields.contains_key(*name));
    let schemas: Vec<&Value> = gained.map(|(_, field)| field).chain(&new.contents).collect();
    json!({ "oneOf": schemas })
}
