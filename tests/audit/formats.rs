//! What an earlier version stored must open for ever.

use std::{collections::BTreeSet, fs, path::PathBuf};

use lealtad_domain::Event;
use lealtad_eventlog::Recorded;

use crate::support::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");

fn files_named(name: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(FIXTURES).unwrap().map(|entry| entry.unwrap().path().join(name));
    let files: Vec<PathBuf> = entries.filter(|path| path.is_file()).collect();
    assert!(!files.is_empty());
    files
}

fn exports() -> Vec<PathBuf> {
    [files_named("business.ndjson"), files_named("platform.ndjson")].concat()
}

#[test]
fn every_event_type_has_a_fixture_in_the_shape_that_is_written_today() {
    let mut covered = BTreeSet::new();
    for export in exports() {
        for line in fs::read_to_string(export).unwrap().lines() {
            let recorded: Recorded = serde_json::from_str(line).unwrap();
            let today = lealtad_service::decode(&recorded).unwrap().to_stored();
            if today.version == recorded.version {
                assert_eq!(today.data, serde_json::from_str::<Value>(recorded.data.get()).unwrap());
                covered.insert(today.event_type);
            }
        }
    }
    assert_eq!(covered, Event::all_types().into_iter().collect());
}

#[tokio::test]
async fn the_api_describes_every_type_of_event_with_the_fields_that_it_is_stored_with() {
    let api: Value = serde_json::from_str(&lealtad(&["openapi"]).await.expect_ok()).unwrap();
    let union = api["components"]["schemas"]["EventData"]["oneOf"].as_array().unwrap();
    let described = |event_type: &str| {
        let member =
            union.iter().find(|it| it["properties"]["type"]["enum"] == json!([event_type]));
        let data = &member.unwrap()["properties"]["data"];
        data["$ref"].as_str().map_or(data, |path| api.pointer(&path[1..]).unwrap())
    };
    assert_eq!(union.len(), Event::all_types().len());

    for export in exports() {
        for line in fs::read_to_string(export).unwrap().lines() {
            let stored =
                lealtad_service::decode(&serde_json::from_str(line).unwrap()).unwrap().to_stored();
            let (schema, data) = (described(stored.event_type), stored.data.as_object().unwrap());
            assert!(data.keys().all(|field| schema["properties"].get(field).is_some()), "{line}");
            let mut required = schema["required"].as_array().into_iter().flatten();
            assert!(required.all(|field| data.contains_key(&text(field))), "{line}");
        }
    }
}

#[tokio::test]
async fn every_stored_export_verifies() {
    for export in exports() {
        lealtad(&["audit", "verify", "--file", export.to_str().unwrap()]).await.expect_ok();
    }
}

#[tokio::test]
async fn every_stored_backup_restores_verifies_replays_and_rebuilds() {
    for dump in files_named("database.dump") {
        let database = Database::create().await;
        let run = async |arguments: &[&str]| {
            lealtad(&[arguments, &["--database-url", &database.url]].concat()).await.expect_ok()
        };
        run(&["restore", dump.to_str().unwrap()]).await;
        run(&["audit", "verify"]).await;
        run(&["projections", "rebuild"]).await;
        run(&["audit", "verify"]).await;

        let stored = |name| fs::read_to_string(dump.with_file_name(name)).unwrap();
        let export = stored("business.ndjson");
        let id = text(
            &serde_json::from_str::<Value>(export.lines().next().unwrap()).unwrap()["businessId"],
        );
        assert_eq!(run(&["audit", "export", "--business", &id]).await, export);
        let state: Value =
            serde_json::from_str(&run(&["audit", "replay", "--business", &id]).await).unwrap();
        assert_shows(&state, &serde_json::from_str(&stored("state.json")).unwrap());
    }
}

#[tokio::test]
async fn the_passwords_and_idempotency_keys_of_the_first_format_still_work() {
    let database = Database::create().await;
    lealtad(&[
        "restore",
        &format!("{FIXTURES}/format-1/database.dump"),
        "--database-url",
        &database.url,
    ])
    .await
    .expect_ok();
    let server = Server::on(&database, &[]);
    let shop = Shop::of(&server, &server.log_in("owner@example.com", PASSWORD).await.expect_ok());
    let head = shop.head().await;

    let details = json!({ "name": "María Ejemplo", "phone": "0005550001" });
    let maria = shop.owner.keyed("enrolment").post("/customers", details).await.is(201);
    let maria = format!("/customers/{}", text(&maria["id"]));
    shop.owner
        .keyed("edit")
        .patch(&maria, json!({ "email": "maria@example.com" }))
        .await
        .expect_ok();
    shop.owner
        .keyed("stamps")
        .post(&format!("{maria}/stamps"), json!({ "quantity": 11 }))
        .await
        .expect_ok();
    shop.owner
        .keyed("redemption")
        .post(&format!("{maria}/redemptions"), json!({}))
        .await
        .expect_ok();
    assert_eq!(shop.head().await, head);
    assert_eq!(shop.stamp(&maria, 1).await["stamps"], 15);
}

/// Loaded by PostgreSQL's own program, so that `serve` meets the tables as the release left them.
#[tokio::test]
async fn a_database_of_the_release_is_upgraded_in_place_by_starting_the_server() {
    let database = Database::create().await;
    let mut load = command(&postgres_program("pg_restore"));
    load.args([
        "--no-owner",
        "--dbname",
        &database.url,
        &format!("{FIXTURES}/released/backup.dump"),
    ]);
    process::run(&mut load).await.expect_ok();
    assert_eq!(database.number("select max(version) from _sqlx_migrations").await, 5);
    let history = "select hash::text from events order by business_id, position";
    let cards = "select (ref, stamps, rewards_redeemed)::text from customer_cards order by ref";
    let before = (database.texts(history).await, database.texts(cards).await);
    assert!(!before.1.is_empty());

    let server = Server::on(&database, &[]);
    database
        .comes_to(
            "select count(*) from checkpoints where projection = 'customer_card' and version = 1",
            0,
        )
        .await;
    assert_eq!((database.texts(history).await, database.texts(cards).await), before);
    server.cli(&["audit", "verify"]).await.expect_ok();
}

/// These secrets are worked out and not stored, so only this would show that the way had changed.
#[tokio::test]
async fn the_secrets_that_the_second_format_handed_out_still_work() {
    let (database, folder) = (Database::create().await, format!("{FIXTURES}/format-2"));
    let dump = format!("{folder}/database.dump");
    lealtad(&["restore", &dump, "--database-url", &database.url]).await.expect_ok();
    let server = Server::on(&database, &[]);
    let given: Value =
        serde_json::from_str(&fs::read_to_string(format!("{folder}/secrets.json")).unwrap())
            .unwrap();

    let holder = server.visitor.with("Lealtad-Card-Key", &text(&given["cardKey"]));
    let card = holder.get(&text(&given["card"])).await.expect_ok();
    assert_eq!(card["subscriptionIds"], json!([given["subscriptionId"]]));
    assert_eq!(server.visitor.get("/site").await.expect_ok()["pushKey"], given["pushKey"]);

    let shop = Shop::of(&server, &server.log_in("socia@example.com", PASSWORD).await.expect_ok());
    let pos = shop.owner.signed_in(&json!({ "token": given["apiKey"] }));
    assert_eq!(pos.post("/sales", given["sale"].clone()).await.expect_ok()["stampsGiven"], 2);
    let rotation = format!("/webhooks/{}/secret", text(&given["webhookId"]));
    let repeated = shop.owner.keyed("rotation").post(&rotation, json!({})).await.expect_ok();
    assert_eq!(repeated["secret"], given["webhookSecret"]);

    let app = Authenticator::with_secret(text(&given["totpSecret"]));
    for code in [app.code(1), text(&given["recoveryCode"])] {
        let admin =
            json!({ "email": "admin2@example.com", "password": PASSWORD, "secondFactor": code });
        server.visitor.post("/admin/login", admin).await.expect_ok();
    }
}
