//! The idempotency keys, tokens and codes that the release gave out outlive an upgrade.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::released_schemas::{entries_of, items_of};
use crate::support::*;

const BACKUP: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/released/backup.dump");
const WRITES: &str = include_str!("../fixtures/released/keyed-writes.ndjson");
const CREDENTIALS: &str = include_str!("../fixtures/released/credentials.json");
const API: &str = include_str!("../fixtures/released/openapi.json");

/// A request that the release accepted, and what it answered.
#[derive(Deserialize)]
struct KeyedWrite {
    key: String,
    /// The name of a token, or none for a visitor.
    caller: Option<String>,
    method: String,
    path: String,
    /// JSON, the text of a file, or null.
    body: Value,
    status: u16,
    /// The fields of the answer that say what was written.
    answer: Value,
}

#[tokio::test]
async fn every_keyed_write_of_the_release_repeats_its_answer_and_writes_nothing() {
    let server = upgraded_server().await;
    let mut faults = Vec::new();
    for write in keyed_writes() {
        let before = written(&server.database).await;
        let answer = write.repeat(&server).await;
        let is_same = entries_of(&write.answer).all(|(name, first)| answer.body[name] == *first);
        if answer.status != write.status || !is_same {
            faults.push(format!("{}: answered {} {}", write.key, answer.status, answer.text));
        }
        if written(&server.database).await != before {
            faults.push(format!("{}: was taken for a new request", write.key));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    server.cli(&["audit", "verify"]).await.expect_ok();
}

#[tokio::test]
async fn the_tokens_passwords_and_admin_invitation_of_the_release_are_still_accepted() {
    let server = upgraded_server().await;
    for caller in ["owner", "cashier", "admin"] {
        let email = format!("{caller}@example.com");
        let session = signed_in(&server, caller).get("/auth/me").await.expect_ok();
        assert_eq!(session["user"]["email"], email);
        server.log_in(&email, PASSWORD).await.expect_ok();
    }
    let invitation = &credentials()["adminInvitation"];
    let body =
        json!({ "email": "new@example.com", "password": PASSWORD, "invitation": invitation });
    server.visitor.post("/admin/register", body).await.is(201);
}

#[test]
fn the_stored_writes_cover_every_released_route_that_takes_a_key() {
    let (api, writes): (Value, _) = (serde_json::from_str(API).unwrap(), keyed_writes());
    let mut keyed_routes = BTreeSet::new();
    for (pattern, operations) in entries_of(&api["paths"]) {
        for (method, operation) in entries_of(operations) {
            if items_of(&operation["parameters"]).any(|it| it["name"] == "Idempotency-Key") {
                keyed_routes.insert((method.to_uppercase(), pattern));
            }
        }
    }
    assert!(!keyed_routes.is_empty());
    keyed_routes.retain(|(method, pattern)| !writes.iter().any(|it| it.is_to(method, pattern)));
    assert_eq!(keyed_routes, BTreeSet::new());
}

impl KeyedWrite {
    async fn repeat(&self, server: &Server) -> Answer {
        let client = match &self.caller {
            Some(caller) => signed_in(server, caller),
            None => server.visitor.clone(),
        };
        let body = match &self.body {
            Value::Null => String::new(),
            Value::String(file) => file.clone(),
            fields => fields.to_string(),
        };
        client.keyed(&self.key).send(&self.method, &self.path, body).await
    }

    fn is_to(&self, method: &str, pattern: &str) -> bool {
        let (parts, expected) =
            (self.path.split('?').next().unwrap().split('/'), pattern.split('/'));
        self.method == method
            && parts.clone().count() == expected.clone().count()
            && parts.zip(expected).all(|(part, name)| name.starts_with('{') || part == name)
    }
}

async fn upgraded_server() -> Server {
    let database = Database::create().await;
    lealtad(&["restore", BACKUP, "--database-url", &database.url]).await.expect_ok();
    Server::on(&database, &["--no-rate-limits"])
}

/// A write that changes nothing moves no log even when its key is not recognised, but it does store
/// that key again.
async fn written(database: &Database) -> (i64, i64) {
    let events = database.number("select count(*) from events").await;
    (events, database.number("select count(*) from idempotency_keys").await)
}

fn keyed_writes() -> Vec<KeyedWrite> {
    WRITES.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn credentials() -> Value {
    serde_json::from_str(CREDENTIALS).unwrap()
}

fn signed_in(server: &Server, caller: &str) -> Client {
    server.visitor.signed_in(&json!({ "token": credentials()["tokens"][caller] }))
}
