//! Who learns a customer's birthday and gifts.

use super::stage::Stage;
use crate::support::*;

const BIRTHDAY: &str = "03-27";

/// The birthday as a value of its own: its digits also occur in dates and ids.
fn holds_birthday(text: &str) -> bool {
    let is_part = |character: char| character.is_ascii_alphanumeric() || character == '-';
    text.split(|character| !is_part(character)).any(|word| word == BIRTHDAY)
}

#[tokio::test]
async fn a_birthday_is_in_the_contact_alone_and_goes_with_it() {
    let clock = Clock::at("2090-01-02 10:00");
    let server = Server::private(&["--log", "trace", "--clock-file", &clock.file()]);
    let stage = Stage { shop: server.shop().await, server, clock };
    let (shop, database) = (&stage.shop, &stage.server.database);
    stage.change(json!({ "birthdayGift": "Pastel" })).await;
    let details = json!({ "name": "Ana", "phone": nth_phone(1), "birthday": BIRTHDAY });
    let card = shop.public.keyed("enrol").post("/customers", details).await.is(201);
    let (duplicate, ana) =
        (format!("/customers/{}", text(&card["customerId"])), stage.enrol(2, None).await);
    shop.stamp(&duplicate, 1).await;
    shop.merge(&duplicate, &ana).await.expect_ok();
    stage.run_daily_work_at("2090-03-01 00:01").await;

    let download = shop.owner.get(&format!("{ana}/data")).await.expect_ok();
    assert_shows(
        &download["customer"],
        &json!({ "birthday": BIRTHDAY, "gifts": [{ "reward": "Pastel" }] }),
    );
    assert_shows(
        &download["history"][0],
        &json!({ "type": "GiftGranted", "actor": { "automatic": true } }),
    );
    let auditor = shop.member("auditor").await;
    for path in ["/events", "/events.ndjson", "/state"] {
        let answer = auditor.get(path).await;
        assert_eq!((answer.status, holds_birthday(&answer.text)), (200, false), "{path}");
    }
    let tables = "select tablename::text from pg_tables where schemaname = 'public'";
    let holders = async || {
        let mut holders = Vec::new();
        for table in database.texts(tables).await {
            let rows = database.texts(&format!("select to_jsonb(t)::text from {table} t")).await;
            holders.extend(holds_birthday(&rows.concat()).then_some(table));
        }
        holders
    };
    assert_eq!(holders().await, ["contacts"]);

    shop.owner.delete(&ana).await.is(204);
    assert_eq!(holders().await, [""; 0]);
    assert!(!holds_birthday(&stage.server.process.log()));
    assert!(!holds_birthday(&std::fs::read_to_string(stage.server.file("postgres.log")).unwrap()));
    shop.assert_verifies().await;
}

#[tokio::test]
async fn the_public_card_counts_gifts_and_shows_a_last_day_only_when_it_is_near() {
    let stage = Stage::with(json!({ "welcomeGift": "Té", "expiryMonths": 3 })).await;
    let (shop, ana) = (&stage.shop, stage.enrol(1, Some(BIRTHDAY)).await);
    let by_id = format!("/cards/{}", id_of(&ana));
    shop.stamp(&ana, 2).await;
    for (now, stamps, last_day) in [
        ("2090-03-03 23:59", 2, None),
        ("2090-03-04 00:00", 2, Some("2090-04-02")),
        ("2090-04-03 00:00", 0, None),
    ] {
        stage.clock.set(now);
        let expected = json!({
            "customerId": id_of(&ana), "name": "Ana", "stamps": stamps, "hasVoted": false,
            "acceptsPromotions": false, "rewardsReady": 0, "giftsWaiting": 1, "stampsExpireOn": last_day,
        });
        assert_eq!(
            shop.public.post("/lookup", json!({ "phone": nth_phone(1) })).await.expect_ok(),
            expected
        );
        assert_eq!(shop.public.get(&by_id).await.expect_ok(), expected);
        assert_eq!(
            shop.public.events(&format!("{by_id}/stream")).await.next().await.unwrap(),
            expected
        );
        assert_eq!(shop.public.delete(&format!("{by_id}/consent")).await.expect_ok(), expected);
    }
}
