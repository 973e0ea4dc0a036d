use crate::support::*;

const PERSONAL: [&str; 7] =
    ["Xóchitl", "xochitl", "Zúñiga", "zuniga", "5587654321", "3398765432", "flor@"];

#[track_caller]
fn assert_anonymous(what: &str, text: &str) {
    for trace in PERSONAL {
        assert!(!text.contains(trace), "{what} holds {trace}");
    }
}

/// Does everything that a customer's details pass through, failures included.
async fn busy_customer(shop: &Shop) -> String {
    let details =
        json!({ "name": "Xóchitl Zúñiga", "phone": "3398765432", "email": "flor@example.com" });
    let card = shop.public.keyed("enrol").post("/customers", details.clone()).await.is(201);
    let customer = format!("/customers/{}", text(&card["customerId"]));
    shop.owner.post("/customers", details).await.refused(409, "phone_taken");
    shop.owner.keyed("edit").patch(&customer, json!({ "phone": "5587654321" })).await.expect_ok();
    shop.vote(&customer, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();
    shop.stamp(&customer, 10).await;
    shop.owner
        .keyed("import")
        .send("POST", "/imports", "Nombre,Teléfono\nXóchitl Z.,3398765432")
        .await
        .expect_ok();
    let duplicate =
        text(&shop.owner.get("/customers?q=3398765432").await.expect_ok()["items"][0]["id"]);
    let duplicate = format!("/customers/{duplicate}");
    let reversal = json!({ "position": shop.stamp(&duplicate, 1).await["position"], "reason": "Era de la hermana de Xóchitl" });
    shop.owner.keyed("undo").post(&format!("{duplicate}/reversals"), reversal).await.expect_ok();
    shop.merge(&duplicate, &customer).await.expect_ok();
    shop.owner.get("/customers?q=5587654321").await.expect_ok();
    customer
}

#[tokio::test]
async fn a_deleted_customer_is_in_no_table_and_no_log_and_the_chain_still_verifies() {
    let server = Server::private(&["--log", "trace"]);
    let shop = server.shop().await;
    let customer = busy_customer(&shop).await;
    assert!(server.database.dump().await.contains("Zúñiga"));

    shop.owner.delete(&customer).await.is(204);
    let dump = server.database.dump().await;
    assert_anonymous("the database", &dump);
    assert!(!dump.contains(id_of(&customer)));
    assert_eq!(
        server.database.number("select count(request_digest) from idempotency_keys").await,
        0
    );
    assert_anonymous("the server's log", &server.process.log());
    assert_anonymous(
        "PostgreSQL's log",
        &std::fs::read_to_string(server.file("postgres.log")).unwrap(),
    );
    shop.assert_verifies().await;
    assert_eq!(shop.owner.get("/survey/results").await.expect_ok()["total"], 1);
}

#[tokio::test]
async fn auditors_and_admins_see_no_contact_and_no_id_that_opens_a_card() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let customer = busy_customer(&shop).await;
    let admin = server.admin().await.at(&format!("/businesses/{}", shop.id));
    for reader in [shop.member("auditor").await, admin] {
        for path in ["", "/events", "/events.ndjson", "/state"] {
            let answer = reader.get(path).await;
            assert_eq!((answer.status, answer.header("cache-control")), (200, "no-store"));
            assert_anonymous(path, &answer.text);
            assert!(!answer.text.contains(id_of(&customer)));
        }
    }
    let export = shop.owner.get("/events.ndjson").await;
    assert_eq!(export.status, 200);
    assert_anonymous("the owner's export", &export.text);
    assert!(shop.owner.get("/events").await.text.contains("Xóchitl Zúñiga"));
    assert_eq!(
        shop.owner.get("/state").await.expect_ok()["customers"][0]["name"],
        "Xóchitl Zúñiga"
    );
}

#[tokio::test]
async fn consent_is_off_unless_given_and_the_card_can_withdraw_it() {
    let server = Server::start().await;
    let shop = server.shop().await;
    assert_eq!(
        shop.owner.get(&shop.customer().await).await.expect_ok()["acceptsPromotions"],
        false
    );
    let details =
        json!({ "name": "Luz", "phone": "3312345678", "acceptsPromotions": true, "stamps": 50 });
    let card = shop.public.post("/customers", details).await.is(201);
    assert_eq!((&card["acceptsPromotions"], &card["stamps"]), (&json!(true), &json!(0)));

    let id = text(&card["customerId"]);
    assert_shows(&card, &shop.public.get(&format!("/cards/{id}")).await.expect_ok());
    assert_eq!(
        shop.public.delete(&format!("/cards/{id}/consent")).await.expect_ok()["acceptsPromotions"],
        false
    );
    assert_eq!(
        shop.owner.get(&format!("/customers/{id}")).await.expect_ok()["acceptsPromotions"],
        false
    );
    let history = shop.owner.get(&format!("/customers/{id}/history")).await.expect_ok();
    assert_eq!(
        each(&history, "type"),
        json!(["PromotionsDeclined", "PromotionsAccepted", "CustomerEnrolled"])
    );
    shop.assert_verifies().await;
}

#[tokio::test]
async fn the_privacy_notice_details_are_public_and_stay_out_of_the_log() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.owner
        .patch("", json!({ "address": "Calle Uno 2", "privacyContact": "flor@example.com" }))
        .await
        .expect_ok();
    assert_eq!(
        shop.owner.patch("", json!({ "address": null })).await.expect_ok()["privacyContact"],
        "flor@example.com"
    );
    let page = shop.public.get("").await.expect_ok();
    assert_eq!(
        (&page["address"], &page["privacyContact"]),
        (&json!(""), &json!("flor@example.com"))
    );
    assert_anonymous("the log", &json!(shop.exported_log().await).to_string());
    assert_eq!(shop.head().await, 3);
}

#[tokio::test]
async fn the_owner_downloads_all_that_is_held_on_one_customer() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let customer = busy_customer(&shop).await;
    join_all((0..30).map(|_| shop.stamp(&customer, 1))).await;
    let download = shop.owner.get(&format!("{customer}/data")).await;
    assert!(download.header("content-disposition").starts_with("attachment"));
    let data = download.expect_ok();
    assert_eq!(data["customer"], shop.owner.get(&customer).await.expect_ok());
    assert_eq!(data["surveyAnswers"], json!([{ "question": "¿Pan?", "answer": "Sí" }]));
    assert_eq!(data["history"], json!(shop.owner.all(&format!("{customer}/history")).await));
    assert!(download.text.contains("Era de la hermana"));
}
