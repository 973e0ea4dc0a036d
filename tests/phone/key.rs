//! What the card's key opens, and what ends it.

use super::stage::*;
use crate::support::{outside::*, *};

const PRIVATE_FIELDS: [&str; 4] = ["gifts", "birthday", "subscriptionIds", "cardKey"];

#[track_caller]
fn assert_public(card: &Value) {
    assert!(card["stamps"].is_number(), "{card}");
    assert!(PRIVATE_FIELDS.iter().all(|field| card.get(field).is_none()), "{card}");
}

async fn assert_opens_nothing(stage: &Stage, card: &Client) {
    assert_public(&card.get("").await.expect_ok());
    for answer in [
        card.get("/history").await,
        card.put("/birthday", json!({ "birthday": "03-27" })).await,
        card.put("/consent", json!({})).await,
        card.post("/subscriptions", stage.push.subscribe(&stage.push_key).subscription()).await,
    ] {
        answer.refused(403, "invalid_card_key");
    }
}

#[tokio::test]
async fn only_its_own_key_opens_more_of_a_card_than_a_phone_number_does() {
    let stage = Stage::start().await;
    let shop = &stage.shop;
    stage.server.change_programme(shop, json!({ "welcomeGift": "Té", "expiryMonths": 12 })).await;
    let (ana, bea) = (stage.enrol("Ana").await, stage.enrol("Bea").await);
    assert!(ana.key.len() == 32 && hex::decode(&ana.key).is_ok() && ana.key != bea.key);
    shop.stamp(&ana.path, 2).await;

    let born = ana.card.put("/birthday", json!({ "birthday": "03-27" })).await.expect_ok();
    let keyed = json!({
        "gifts": [{ "kind": "welcome", "reward": "Té", "expiresOn": null }], "birthday": "03-27",
        "subscriptionIds": [], "stampsExpireOn": "2091-01-02",
    });
    assert_shows(&born, &keyed);
    let opened = ana.card.get("").await;
    assert_eq!((opened.header("cache-control"), &opened.body), ("no-store", &born));
    assert_eq!(stage.read(&ana.path).await["birthday"], "03-27");
    for body in [json!({ "birthday": "02-30" }), json!({ "birthdate": "03-27" })] {
        ana.card.put("/birthday", body).await.invalid("birthday");
    }

    let head = shop.head().await;
    assert_opens_nothing(&stage, &ana.keyless).await;
    for wrong in [&bea.key, "", "zz", &ana.key[..30], &ana.id.replace('-', "")] {
        assert_opens_nothing(&stage, &ana.keyless.with(KEY_HEADER, wrong)).await;
    }
    assert_eq!(shop.head().await, head);
    assert_eq!(ana.keyless.get("").await.body["stampsExpireOn"], Value::Null);
    assert_public(&ana.card.events("/stream").await.next().await.unwrap());
    let by_phone = json!({ "phone": ana.phone });
    assert_public(&shop.public.with(KEY_HEADER, &ana.key).post("/lookup", by_phone).await.body);
    let stranger = json!({ "name": "Otra", "phone": ana.phone });
    let refusal = shop.public.post("/customers", stranger).await;
    assert!(refusal.status == 409 && !refusal.text.contains(&ana.key), "{refusal:?}");
    for path in ["/events", "/events.ndjson", "/state", "/customers", "/customers.csv"] {
        let answer = shop.owner.get(path).await;
        assert!(answer.status == 200 && !answer.text.contains(&ana.key), "{path}");
    }

    let cleared = ana.card.put("/birthday", json!({ "birthday": null })).await.expect_ok();
    assert_eq!(cleared.get("birthday"), Some(&Value::Null));
    assert_eq!(stage.events("BirthdayChanged").await.len(), 2);
    shop.owner.delete(&ana.path).await.is(204);
    ana.card.get("/history").await.refused(404, "customer_not_found");
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_key_ends_with_its_subscriptions_when_replaced_or_its_phone_changes_or_it_is_merged_away()
{
    let stage = Stage::start().await;
    let (shop, cashier) = (&stage.shop, stage.shop.member("cashier").await);
    let details = json!({ "name": "Ana", "phone": "3312345678" });
    let enrol =
        async || shop.public.keyed("once").post("/customers", details.clone()).await.is(201);
    let enrolment = enrol().await;
    let first = Customer::at_till(shop, &text(&enrolment["customerId"])).await;
    let (at_till, mut browsers) = (format!("{}/card-key", first.path), Vec::new());
    let link = format!("{}&k={}", stage.link_to(&first), first.key);
    let shown = json!({ "cardKey": enrolment["cardKey"], "link": link });
    assert_eq!(cashier.get(&at_till).await.expect_ok(), shown);
    browsers.push(stage.subscribe(&first).await);

    let replaced = cashier.keyed("tap").post(&at_till, json!({})).await.expect_ok();
    assert_eq!(cashier.keyed("tap").post(&at_till, json!({})).await.expect_ok(), replaced);
    let second = stage.with_present_key(&first).await;
    assert_eq!(replaced["cardKey"], second.key);
    assert_opens_nothing(&stage, &first.card).await;
    // Whoever enrolled someone else's number cannot get the new key by asking again.
    assert_eq!(enrol().await["cardKey"], first.key);
    assert_eq!(second.subscriptions().await, [""; 0]);
    browsers.push(stage.subscribe(&second).await);

    shop.owner.patch(&first.path, json!({ "name": "Ana María" })).await.expect_ok();
    assert_eq!(second.subscriptions().await.len(), 1);
    shop.owner.patch(&first.path, json!({ "phone": "3387654321" })).await.expect_ok();
    assert_opens_nothing(&stage, &second.card).await;
    let third = stage.with_present_key(&first).await;
    assert_ne!(third.key, first.key);
    let replacement = json!([{ "actor": { "kind": "cashier" } }]);
    assert_shows(&json!(stage.events("CardKeyReplaced").await), &replacement);
    browsers.push(stage.subscribe(&third).await);

    let survivor = stage.enrol("Ana").await;
    let kept = stage.subscribe(&survivor).await;
    shop.merge(&first.path, &survivor.path).await.expect_ok();
    for old in [&first, &third] {
        assert_opens_nothing(&stage, &old.card).await;
        assert_opens_nothing(&stage, &survivor.keyless.with(KEY_HEADER, &old.key)).await;
    }
    assert_eq!(survivor.subscriptions().await.len(), 1);

    shop.stamp(&survivor.path, 10).await;
    kept.message(1).await;
    stage.settle().await;
    assert_eq!(browsers.iter().map(Browser::received).collect::<Vec<_>>(), [0, 0, 0]);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn the_history_tells_each_change_of_the_card_and_names_no_staff() {
    let stage = Stage::start().await;
    let shop = &stage.shop;
    stage.server.change_programme(shop, json!({ "expiryMonths": 3 })).await;
    shop.import("", "Nombre,Teléfono,Sellos\nAna,3312345678,4").await.expect_ok();
    let ana = Customer::at_till(shop, &text(&shop.owner.all("/customers").await[0]["id"])).await;
    let (lupita, twin) = (shop.join("cashier", "Lupita").await, stage.enrol("Ana").await);
    let mistake = lupita.stamp(&ana.path, 2).await.expect_ok();
    let undo = json!({ "position": mistake["position"], "reason": "Era de su hermana" });
    shop.owner.post(&format!("{}/reversals", ana.path), undo).await.expect_ok();
    lupita.stamp(&ana.path, 6).await.expect_ok();
    shop.redeem(&ana.path).await.expect_ok();
    shop.vote(&ana.path, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();
    shop.stamp(&twin.path, 3).await;
    shop.merge(&twin.path, &ana.path).await.expect_ok();
    ana.card.put("/consent", json!({})).await.expect_ok();
    let promotion = stage.promote(to_all_with_gift("Hola")).await;
    shop.owner.put(&format!("{promotion}/contacts/{}", ana.id), json!({})).await.expect_ok();
    let gift = json!({ "giftId": ana.gifts().await[0]["id"] });
    shop.owner.post(&format!("{}/redemptions", ana.path), gift).await.expect_ok();
    stage.at("2090-04-03 00:01").await;

    let history = ana.card.all("/history").await;
    let line = |entry: &Value| {
        json!(["kind", "change", "balance", "reward", "reversed"].map(|field| &entry[field]))
    };
    assert_eq!(
        history.iter().rev().map(line).collect::<Value>(),
        json!([
            ["openingBalance", 4, 4, null, false],
            ["visit", 2, 6, null, true],
            ["correction", -2, 4, null, false],
            ["visit", 6, 10, null, false],
            ["reward", -10, 0, REWARD, false],
            ["vote", 1, 1, null, false],
            ["merge", 3, 4, null, false],
            ["giftGranted", 0, 4, "Una concha", false],
            ["giftRedeemed", 0, 4, "Una concha", false],
            ["lapse", -4, 0, null, false],
        ])
    );
    let whole = json!(history).to_string();
    assert!(["Lupita", &lupita.id, "hermana"].iter().all(|word| !whole.contains(word)), "{whole}");
    shop.assert_verifies().await;
}
