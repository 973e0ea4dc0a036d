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
    shop.owner.keyed("edit").patch(&customer, json!({ "phone": "5587654321" })).await.ok();
    shop.vote(&customer, &shop.open_survey("¿Pan?").await, 1).await.ok();
    shop.stamp(&customer, 10).await;
    shop.owner.get("/customers?q=5587654321").await.ok();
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
    assert!(!dump.contains(customer.trim_start_matches("/customers/")));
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
    assert_eq!(shop.owner.get("/survey/results").await.ok()["total"], 1);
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
            assert!(!answer.text.contains(customer.trim_start_matches("/customers/")));
        }
    }
    assert_anonymous("the owner's export", &shop.owner.get("/events.ndjson").await.text);
    assert!(shop.owner.get("/events").await.text.contains("Xóchitl Zúñiga"));
    assert_eq!(shop.owner.get("/state").await.ok()["customers"][0]["name"], "Xóchitl Zúñiga");
}
