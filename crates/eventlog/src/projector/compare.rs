use std::{collections::HashMap, fmt::Display, hash::Hash};

use serde::Serialize;

/// More would tell an auditor nothing new.
const DIFFERENCES_MAX: usize = 20;

/// Describes, in the auditor's language, how the rows found differ from those expected.
pub fn differences<Key: Eq + Hash + Display, Row: PartialEq + Serialize>(
    table: &str,
    expected: impl IntoIterator<Item = (Key, Row)>,
    found: impl IntoIterator<Item = (Key, Row)>,
) -> Vec<String> {
    let json = |row: &Row| serde_json::to_string(row).expect("rows are plain data");
    let mut found: HashMap<Key, Row> = found.into_iter().collect();
    let mut described = Vec::new();
    for (key, expected) in expected {
        match found.remove(&key) {
            Some(row) if row == expected => {}
            _ if described.len() == DIFFERENCES_MAX => return described,
            Some(row) => described.push(format!(
                "La fila {key} de {table} dice {}, pero la historia da {}.",
                json(&row),
                json(&expected)
            )),
            None => described.push(format!("A {table} le falta la fila {key}.")),
        }
    }
    let room = DIFFERENCES_MAX - described.len();
    described
        .extend(found.keys().take(room).map(|key| format!("A {table} le sobra la fila {key}.")));
    described
}
