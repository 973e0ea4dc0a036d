use std::{collections::HashMap, fmt::Display, hash::Hash};

use serde::Serialize;
use serde_json::Value;

/// More would tell an auditor nothing new.
pub const DIFFERENCES_MAX: usize = 20;

/// A table that is checked against a replay, with the words that an auditor reads for it.
pub struct Table {
    pub name: &'static str,
    pub title: &'static str,
    /// By the name of a field of its rows.
    pub labels: &'static [(&'static str, &'static str)],
}

impl Table {
    /// Describes how the rows found differ from those expected.
    pub fn differences<Key: Eq + Hash + Display, Row: PartialEq + Serialize>(
        &self,
        expected: impl IntoIterator<Item = (Key, Row)>,
        found: impl IntoIterator<Item = (Key, Row)>,
    ) -> Vec<String> {
        let Self { name, title, .. } = self;
        let json = |row: &Row| serde_json::to_value(row).expect("rows are plain data");
        let mut found: HashMap<Key, Row> = found.into_iter().collect();
        let mut described = Vec::new();
        for (key, expected) in expected {
            match found.remove(&key) {
                Some(row) if row == expected => {}
                _ if described.len() == DIFFERENCES_MAX => return described,
                Some(row) => {
                    let fields = self.unlike("", &json(&row), &json(&expected)).join("; ");
                    described.push(format!("{title}. La fila {key} de {name} tiene {fields}."));
                }
                None => described.push(format!("{title}. A {name} le falta la fila {key}.")),
            }
        }
        let spare = found.keys().take(DIFFERENCES_MAX - described.len());
        described.extend(spare.map(|key| format!("{title}. A {name} le sobra la fila {key}.")));
        described
    }

    /// A phrase for each plain value that differs, however deep it lies.
    fn unlike(&self, field: &str, found: &Value, expected: &Value) -> Vec<String> {
        match (found, expected) {
            _ if found == expected => Vec::new(),
            (Value::Object(found), Value::Object(expected)) => {
                let spare = found.keys().filter(|field| !expected.contains_key(*field));
                let unlike = |field: &String| {
                    let [found, expected] =
                        [found, expected].map(|row| row.get(field).unwrap_or(&Value::Null));
                    self.unlike(field, found, expected)
                };
                expected.keys().chain(spare).flat_map(unlike).collect()
            }
            _ => {
                let label = self.labels.iter().find(|(name, _)| *name == field);
                let label = label.map_or(field, |(_, label)| label);
                let (found, expected) = (in_words(found), in_words(expected));
                vec![format!("{found} en «{label}», pero la historia da {expected}")]
            }
        }
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "un vacío".to_owned(),
        Value::Bool(truth) => if *truth { "«sí»" } else { "«no»" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => format!("«{text}»"),
        Value::Array(_) | Value::Object(_) => "varios datos".to_owned(),
    }
}
