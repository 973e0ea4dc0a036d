//! History and the log say what happened, under the names of the time.

use crate::support::*;

async fn notes_of(shop: &Shop, event_type: &str) -> Vec<Value> {
    let page = shop.owner.get(&format!("/events?type={event_type}")).await.expect_ok();
    let events = page["items"].as_array().unwrap().iter();
    events.map(|event| page["notes"][event["position"].to_string()].clone()).collect()
}

fn field(notes: &[Value], name: &str) -> Value {
    notes.iter().map(|note| note[name].clone()).collect()
}

#[tokio::test]
async fn a_name_belongs_to_its_time() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let mut reported = Vec::new();
    for (name, quantity) in [("Lupita", 10), ("Rosa", 11)] {
        let session = shop.admit("cashier", "caja@example.com", name).await;
        reported.push(shop.owner.get("/insights").await.expect_ok()["staff"][0]["name"].clone());
        let till = server.visitor.signed_in(&session).at(&format!("/businesses/{}", shop.id));
        till.post(&format!("{maria}/stamps"), json!({ "quantity": quantity })).await.expect_ok();
        shop.owner.delete(&format!("/members/{}", text(&session["user"]["id"]))).await.is(204);
    }
    let history = shop.owner.all(&format!("{maria}/history")).await;
    assert_eq!([&history[0]["actor"]["name"], &history[1]["actor"]["name"]], ["Rosa", "Lupita"]);
    let both = json!(["Lupita", "Rosa"]);
    assert_eq!(field(&notes_of(&shop, "StampsAdded").await, "actorName"), both);
    assert_eq!(field(&notes_of(&shop, "MemberJoined").await, "memberName"), both);
    assert_eq!(field(&notes_of(&shop, "MemberRemoved").await, "memberName"), both);

    let insights = shop.owner.get("/insights").await.expect_ok();
    assert_eq!([&reported[1], &insights["staff"][0]["name"]], ["Lupita", "Lupita / Rosa"]);
    assert_eq!(
        field(insights["flags"].as_array().unwrap(), "staff"),
        json!([["Rosa"], ["Lupita"]])
    );
}

#[tokio::test]
async fn the_log_names_the_undone_entry_the_other_card_and_the_acting_admin() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    let entry =
        shop.member("cashier").await.post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
    shop.reverse(&maria, &entry).await.expect_ok();
    let undone = &notes_of(&shop, "StampsReversed").await[0]["undone"];
    assert_eq!(
        json!([undone["position"], undone["type"], undone["actorName"]]),
        json!([entry["position"], "StampsAdded", "cashier"])
    );

    let survivor = shop.merge(&maria, &jose).await.expect_ok();
    let page = shop.owner.get("/events?type=CardMergedAway").await.expect_ok();
    assert_eq!(page["customers"], json!({ text(&survivor["ref"]): "José" }));
    let history = shop.owner.all(&format!("{jose}/history")).await;
    assert_eq!([&history[0]["card"], &history[1]["card"]], [&survivor["ref"], &entry["ref"]]);

    let plan = format!("/admin/businesses/{}/plan", shop.id);
    server.admin().await.put(&plan, json!({ "plan": "Pro" })).await.expect_ok();
    assert_eq!(notes_of(&shop, "PlanChanged").await[0]["actorName"], "admin");
}

#[tokio::test]
async fn consent_that_ends_with_a_phone_is_told_from_one_that_was_withdrawn() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut ids = Vec::new();
    for phone in ["5512345678", "3312345678"] {
        let details = json!({ "name": "Ana", "phone": phone, "acceptsPromotions": true });
        ids.push(text(&shop.owner.post("/customers", details).await.is(201)["id"]));
    }
    shop.owner
        .patch(&format!("/customers/{}", ids[0]), json!({ "phone": "8112345678" }))
        .await
        .expect_ok();
    shop.owner
        .patch(&format!("/customers/{}", ids[1]), json!({ "name": "Anita" }))
        .await
        .expect_ok();
    shop.public.delete(&format!("/cards/{}/consent", ids[1])).await.expect_ok();
    let never_asked = json!({ "name": "Luz", "phone": "2212345678" });
    let luz = shop.owner.post("/customers", never_asked).await.is(201);
    let luz = format!("/customers/{}", text(&luz["id"]));
    shop.owner.patch(&luz, json!({ "phone": "4412345678" })).await.expect_ok();
    shop.owner.delete(&format!("{luz}/consent")).await.expect_ok();
    let notes = notes_of(&shop, "PromotionsDeclined").await;
    assert_eq!(field(&notes, "followsPhoneChange"), json!([true, false, false]));
}
