use nix::sys::signal::Signal;

use crate::support::*;

#[tokio::test]
async fn a_card_is_filled_redeemed_and_still_there_after_a_restart() {
    let mut server = Server::private(&[]);
    let shop = server.shop_named("  Café   Luna ", "ana@example.com").await;
    assert_eq!(shop.slug, "cafe-luna");
    shop.owner.patch("/card", json!({ "reward": "Un café", "color": "#123456" })).await.expect_ok();
    let maria = shop.customer().await;
    for stamps in 1..=9 {
        assert_eq!(shop.stamp(&maria, 1).await["stamps"], stamps);
    }
    shop.redeem(&maria).await.refused(409, "not_enough_stamps");
    shop.stamp(&maria, 3).await;
    let redeemed = shop.redeem(&maria).await.expect_ok();
    assert_eq!((&redeemed["stamps"], &redeemed["rewardsRedeemed"]), (&json!(2), &json!(1)));
    assert_eq!(redeemed["position"], shop.head().await);

    server.restart(Signal::SIGTERM);
    let card = shop.public.post("/lookup", json!({ "phone": "55 1234 5678" })).await.expect_ok();
    let id = id_of(&maria);
    assert_eq!(
        card,
        json!({ "customerId": id, "name": "María G.", "stamps": 2, "rewardsReady": 0, "giftsWaiting": 0, "stampsExpireOn": null, "hasVoted": false, "acceptsPromotions": false })
    );
    assert_eq!(shop.public.get(&format!("/cards/{id}")).await.expect_ok(), card);
    assert_eq!(shop.public.get("").await.expect_ok()["cardSettings"]["reward"], "Un café");
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_new_business_has_the_default_card_and_plan() {
    let server = Server::start().await;
    let business = server.shop().await.owner.get("").await.expect_ok();
    let card = json!({
        "name": "Café Luna", "reward": "Tu Recompensa", "color": "#FEF3C7",
        "textColorScheme": "dark", "logoUrl": "", "stampsPerReward": 10,
        "uploadedLogoUrl": null, "stampIcon": "heart", "uploadedStampUrl": null, "hidesLealtad": false,
    });
    assert_eq!(business["cardSettings"], card);
    assert_eq!((&business["plan"], &business["customerLimit"]), (&json!("Gratis"), &json!(100)));
    assert_eq!(business["timeZone"], "America/Mexico_City");

    let own_shop = Server::with(&["--default-plan", "pro"]).await;
    assert_eq!(own_shop.shop().await.owner.get("").await.expect_ok()["customerLimit"], Value::Null);
}

#[tokio::test]
async fn a_patch_merges_and_a_new_name_keeps_the_slug() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.owner
        .patch("/card", json!({ "logoUrl": "https://example.com/a.png", "reward": "Pan" }))
        .await
        .expect_ok();
    let business =
        shop.owner.patch("/card", json!({ "name": "Café Sol", "logoUrl": null })).await.expect_ok();
    assert_eq!((&business["name"], &business["slug"]), (&json!("Café Sol"), &json!("cafe-luna")));
    assert_eq!(business["cardSettings"]["reward"], "Pan");
    assert_eq!(business["cardSettings"]["logoUrl"], "");
    assert_eq!(server.visitor.get("/public/Cafe-Luna").await.expect_ok()["name"], "Café Sol");

    let maria = shop.customer().await;
    shop.owner.patch(&maria, json!({ "email": " Maria@Example.com " })).await.expect_ok();
    assert_eq!(
        shop.owner.patch(&maria, json!({ "name": "Mari" })).await.expect_ok()["email"],
        "maria@example.com"
    );
    assert_eq!(
        shop.owner.patch(&maria, json!({ "email": null })).await.expect_ok()["email"],
        Value::Null
    );
}

#[tokio::test]
async fn a_quantity_below_one_is_one_and_above_a_hundred_is_refused() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let stamps = format!("{}/stamps", shop.customer().await);
    for (body, balance) in [
        ("", 1),
        ("{}", 2),
        (r#"{"quantity":0}"#, 3),
        (r#"{"quantity":-4}"#, 4),
        (r#"{"quantity":100}"#, 104),
    ] {
        assert_eq!(shop.owner.send("POST", &stamps, body).await.expect_ok()["stamps"], balance);
    }
    assert!(
        shop.owner
            .post(&stamps, json!({ "quantity": 101 }))
            .await
            .invalid("quantity")
            .contains("100")
    );
}

#[tokio::test]
async fn a_new_phone_keeps_the_stamps_and_frees_the_old_number() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    shop.stamp(&maria, 5).await;
    assert_eq!(
        shop.owner.patch(&maria, json!({ "phone": "3312345678" })).await.expect_ok()["stamps"],
        5
    );
    shop.public
        .post("/lookup", json!({ "phone": "5512345678" }))
        .await
        .refused(404, "customer_not_found");
    let jose = shop.enroll("José", "5512345678").await;
    shop.owner
        .patch(&jose, json!({ "phone": "+52 33 1234 5678" }))
        .await
        .refused(409, "phone_taken");
    assert_eq!(shop.owner.get(&jose).await.expect_ok()["phone"], "5512345678");
    server.shop().await.enroll("In another business", "3312345678").await;
}

#[tokio::test]
async fn every_way_of_typing_a_phone_gives_the_same_ten_digits_on_every_route() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let other = shop.enroll("Otro", "9990000000").await;
    for line in include_str!("../fixtures/phones.tsv").lines().skip(1) {
        let (typed, expected) = line.split_once('\t').unwrap();
        let typed: String = serde_json::from_str(&format!("\"{typed}\"")).unwrap();
        let body = json!({ "name": "María", "phone": typed });
        if expected.len() != 10 || !expected.bytes().all(|byte| byte.is_ascii_digit()) {
            shop.owner.post("/customers", body.clone()).await.invalid("phone");
            shop.owner.patch(&other, body.clone()).await.invalid("phone");
            shop.public.post("/customers", body.clone()).await.invalid("phone");
            shop.public.post("/lookup", body).await.invalid("phone");
            continue;
        }
        let customer = shop.owner.post("/customers", body.clone()).await.is(201);
        assert_eq!(customer["phone"], expected, "{typed}");
        assert_eq!(
            shop.public.post("/lookup", body.clone()).await.expect_ok()["customerId"],
            customer["id"]
        );
        shop.public.post("/customers", body.clone()).await.refused(409, "phone_taken");
        shop.owner.patch(&other, body).await.refused(409, "phone_taken");
        shop.owner.delete(&format!("/customers/{}", text(&customer["id"]))).await.is(204);
    }
}

#[tokio::test]
async fn dates_follow_the_business_time_zone() {
    let server = Server::start().await;
    let shop = server.shop().await;
    // No event is older than the one before it, so this is 19:00 in Mexico City for the next.
    server.database.run("update logs set at = '2099-03-02T01:00:00Z'").await;
    let maria = shop.customer().await;
    assert_eq!(shop.owner.get(&maria).await.expect_ok()["enrollmentDate"], "2099-03-01");
    assert_eq!(shop.owner.all("/events?from=2099-03-01&to=2099-03-01").await.len(), 1);

    shop.owner.patch("", json!({ "timeZone": "Ciudad de México" })).await.invalid("timeZone");
    assert_eq!(
        shop.owner.patch("", json!({ "timeZone": "europe/madrid" })).await.expect_ok()["timeZone"],
        "Europe/Madrid"
    );
    assert_eq!(shop.stamp(&maria, 1).await["enrollmentDate"], "2099-03-02");
    assert_eq!(shop.owner.all("/events?from=2099-03-01&to=2099-03-01").await.len(), 0);
}

#[tokio::test]
async fn a_read_sees_every_acknowledged_write_from_any_server() {
    let server = Server::start().await;
    let (shop, twin) = (server.shop().await, server.twin());
    let maria = shop.customer().await;
    let (owner, public) =
        (shop.owner.via(&twin.process.origin), shop.public.via(&twin.process.origin));
    for stamps in 1..=40 {
        shop.stamp(&maria, 1).await;
        let read = match stamps % 3 {
            0 => owner.get(&maria).await.expect_ok(),
            1 => owner.get("/customers?q=mar").await.expect_ok()["items"][0].clone(),
            _ => public.post("/lookup", json!({ "phone": "5512345678" })).await.expect_ok(),
        };
        assert_eq!(read["stamps"], stamps);
    }
}
