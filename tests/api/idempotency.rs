use nix::sys::signal::Signal;

use crate::support::*;

#[tokio::test]
async fn a_key_outlives_a_restart_and_answers_with_the_card_as_it_is_now() {
    let mut server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let (till, stamps) = (shop.owner.keyed("first"), format!("{maria}/stamps"));
    let first = till.post(&stamps, json!({})).await.expect_ok();
    shop.stamp(&maria, 2).await;

    server.restart(Signal::SIGKILL);
    let again = till.post(&stamps, json!({ "quantity": 1 })).await.expect_ok();
    assert_eq!((&again["position"], &again["stamps"]), (&first["position"], &json!(3)));
}

#[tokio::test]
async fn a_key_with_another_request_is_refused() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    let till = shop.owner.keyed("k");
    till.post(&format!("{maria}/stamps"), json!({ "quantity": 10 })).await.expect_ok();
    for (path, body) in [
        (format!("{maria}/stamps"), json!({ "quantity": 2 })),
        (format!("{jose}/stamps"), json!({ "quantity": 10 })),
        (format!("{maria}/redemptions"), json!({})),
        ("/invitations".to_owned(), json!({ "role": "cashier" })),
    ] {
        till.post(&path, body).await.refused(422, "idempotency_key_reused");
    }
    let edit = shop.owner.keyed("edit");
    edit.patch(&maria, json!({})).await.expect_ok();
    edit.patch(&maria, json!({ "email": null })).await.refused(422, "idempotency_key_reused");
    assert_eq!(shop.head().await, 4);
}

#[tokio::test]
async fn a_key_belongs_to_one_actor_and_a_refusal_does_not_use_it_up() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, cashier) = (shop.customer().await, shop.member("cashier").await);
    let (stamps, redemptions) = (format!("{maria}/stamps"), format!("{maria}/redemptions"));
    shop.owner.keyed("r").post(&redemptions, json!({})).await.refused(409, "not_enough_stamps");
    shop.owner.keyed("k").post(&stamps, json!({ "quantity": 5 })).await.expect_ok();
    assert_eq!(
        cashier.keyed("k").post(&stamps, json!({ "quantity": 5 })).await.expect_ok()["stamps"],
        10
    );
    shop.owner.keyed("r").post(&redemptions, json!({})).await.expect_ok();
    shop.owner.keyed(&"k".repeat(256)).post(&stamps, json!({})).await.invalid("Idempotency-Key");
}

#[tokio::test]
async fn every_write_can_be_repeated() {
    let server = Server::start().await;
    let (shop, admin) = (server.shop().await, server.admin().await);
    let (maria, survey) = (shop.customer().await, shop.open_survey("¿Pan?").await);
    let member = text(&shop.admit("cashier", "c@example.com", "Caja").await["user"]["id"]);
    let invitation =
        text(&shop.owner.post("/invitations", json!({ "role": "auditor" })).await.is(201)["id"]);
    let vote = json!({ "customerId": id_of(&maria), "surveyId": survey, "option": 1 });
    let (twin, opening) = (shop.enroll("Mari", "9912345678").await, shop.stamp(&maria, 1).await);
    let business = format!("/admin/businesses/{}", shop.id);
    let writes = [
        (&shop.owner, "PATCH", "".to_owned(), json!({ "timeZone": "America/Tijuana" })),
        (&shop.owner, "PATCH", "/card".into(), json!({ "reward": "Pan" })),
        (&shop.owner, "POST", "/customers".into(), json!({ "name": "Ana", "phone": "3312345678" })),
        (
            &shop.public,
            "POST",
            "/customers".into(),
            json!({ "name": "Luz", "phone": "8112345678" }),
        ),
        (&shop.public, "POST", "/votes".into(), vote),
        (&shop.owner, "PATCH", "/survey".into(), json!({ "question": "¿Té?" })),
        (&shop.owner, "PATCH", maria.clone(), json!({ "name": "Mari" })),
        (&shop.owner, "POST", format!("{maria}/stamps"), json!({ "quantity": 30 })),
        (&shop.owner, "POST", format!("{maria}/redemptions"), json!({})),
        (
            &shop.owner,
            "POST",
            format!("{maria}/reversals"),
            json!({ "position": opening["position"], "reason": "No" }),
        ),
        (&shop.owner, "POST", format!("{maria}/merges"), json!({ "sourceId": id_of(&twin) })),
        (&shop.public, "DELETE", format!("/cards/{}/consent", id_of(&maria)), json!({})),
        (&shop.owner, "DELETE", maria.clone(), json!({})),
        (&shop.owner, "POST", "/invitations".into(), json!({ "role": "cashier" })),
        (&shop.owner, "DELETE", format!("/invitations/{invitation}"), json!({})),
        (&shop.owner, "DELETE", format!("/members/{member}"), json!({})),
        (&admin, "PUT", format!("{business}/plan"), json!({ "plan": "Pro" })),
        (&admin, "DELETE", business, json!({})),
    ];
    let count_rows = "select (select count(*) from events) + (select count(*) from invitations)";
    for (n, (client, method, path, body)) in writes.into_iter().enumerate() {
        let client = client.keyed(&format!("key-{n}"));
        let first = client.send(method, &path, body.to_string()).await;
        assert!(first.status < 300, "{method} {path}: {}", first.text);
        let rows = server.database.number(count_rows).await;
        let again = client.send(method, &path, body.to_string()).await;
        assert_eq!((again.status, again.body), (first.status, first.body), "{method} {path}");
        assert_eq!(server.database.number(count_rows).await, rows, "{method} {path}");
    }
}

#[tokio::test]
async fn a_repeated_enrolment_does_not_bring_back_a_deleted_customer() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let enroll = async || {
        shop.owner
            .keyed("k")
            .post("/customers", json!({ "name": "Ana", "phone": "5512345678" }))
            .await
    };
    let id = text(&enroll().await.is(201)["id"]);
    shop.owner.delete(&format!("/customers/{id}")).await.is(204);
    enroll().await.refused(404, "customer_not_found");
    assert_eq!(shop.owner.get("").await.expect_ok()["customerCount"], 0);
}

#[tokio::test]
async fn an_admins_invitation_is_made_once() {
    let server = Server::start().await;
    let admin = server.admin().await.keyed("k");
    let first = admin.post("/admin/invitations", json!({})).await.is(201);
    assert_eq!(admin.post("/admin/invitations", json!({})).await.is(201), first);
    assert_eq!(server.database.number("select count(*) from invitations").await, 1);
}
