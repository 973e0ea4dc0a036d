use nix::sys::signal::Signal;

use crate::support::*;

fn stream_of(customer: &str) -> String {
    format!("/cards/{}/stream", id_of(customer))
}

#[tokio::test]
async fn a_card_follows_its_changes_from_any_server_through_a_merge_until_it_is_gone() {
    let server = Server::with(&["--database-connections", "1"]).await;
    let (shop, twin) = (server.shop().await, server.twin());
    let (maria, jose) = (shop.customer().await, shop.enroll("José Ruiz", "3312345678").await);
    let mut streams = [
        shop.public.events(&stream_of(&maria)).await,
        shop.public.via(&twin.process.origin).events(&stream_of(&maria)).await,
    ];
    let mut assert_next = async |expected: Value| {
        for stream in &mut streams {
            let card = stream.next().await.unwrap();
            assert_eq!(
                if card.is_string() { card } else { json!([card["name"], card["stamps"]]) },
                expected
            );
        }
    };
    assert_next(json!(["María G.", 0])).await;
    shop.stamp(&jose, 5).await;
    shop.stamp(&maria, 2).await;
    assert_next(json!(["María G.", 2])).await;
    shop.merge(&maria, &jose).await.expect_ok();
    assert_next(json!(["José R.", 7])).await;
    shop.owner.delete(&jose).await.is(204);
    assert_next(json!("gone")).await;
    assert_eq!(streams[0].next().await, None);
    shop.public.get(&stream_of(&maria)).await.refused(404, "customer_not_found");
}

#[tokio::test]
async fn a_stream_outlives_a_cut_database_connection_and_ends_when_the_server_stops() {
    let mut server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let mut stream = shop.public.events(&stream_of(&maria)).await;
    stream.next().await;
    let cut = "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and application_name = 'lealtad'";
    server.database.run(cut).await;
    shop.owner
        .via(&server.twin().process.origin)
        .post(&format!("{maria}/stamps"), json!({}))
        .await
        .expect_ok();
    assert_eq!(stream.next().await.unwrap()["stamps"], 1);

    server.process.signal(Signal::SIGTERM);
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
async fn one_network_holds_only_so_many_streams() {
    let server = Server::with(&[]).await;
    let shop = server.shop().await;
    let path = stream_of(&shop.customer().await);
    let mut streams: Vec<Events> = join_all((0..150).map(|_| shop.public.events(&path))).await;
    shop.public.get(&path).await.refused(429, "rate_limited");
    streams.pop();
    eventually("the place is free", async || shop.public.get(&path).await.status == 200).await;
}

#[tokio::test]
async fn a_staff_tab_hears_of_every_change_from_any_server_until_its_right_ends() {
    let server = Server::start().await;
    let (shop, twin) = (server.shop().await, server.twin());
    let session = shop.admit("cashier", "caja@example.com", "Caja").await;
    let cashier = twin.visitor.signed_in(&session).at(&format!("/businesses/{}", shop.id));
    let mut tabs = [shop.owner.events("/changes").await, cashier.events("/changes").await];
    let mut assert_told = async |position: i64| {
        for tab in &mut tabs {
            assert_eq!(
                tab.next_named().await,
                ("change".to_owned(), json!({ "position": position }))
            );
        }
    };
    assert_told(2).await;
    shop.customer().await;
    assert_told(3).await;
    shop.owner.post("/invitations", json!({ "role": "auditor" })).await.is(201);
    assert_told(3).await;

    shop.owner.delete(&format!("/members/{}", text(&session["user"]["id"]))).await.is(204);
    shop.account.post("/auth/logout", json!({})).await.is(204);
    for tab in &mut tabs {
        while tab.next().await.unwrap() != "gone" {}
        assert_eq!(tab.next().await, None);
    }
}

#[tokio::test]
async fn a_card_that_follows_its_business_hears_of_the_design_and_the_survey_alone() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let mut stream = shop.public.events(&format!("{}?follow=business", stream_of(&maria))).await;
    let mut next_page = async || loop {
        let (name, data) = stream.next_named().await;
        if name == "business" {
            return data["position"].clone();
        }
    };
    assert_eq!(next_page().await, 1);
    shop.stamp(&maria, 1).await;
    let designed = shop.owner.patch("/card", json!({ "stampsPerReward": 12 })).await.expect_ok();
    assert_eq!(next_page().await, designed["position"]);
    let survey = json!({ "question": "¿Pan?", "option1": "Sí", "option2": "No" });
    assert_eq!(
        shop.owner.patch("/survey", survey).await.expect_ok()["position"],
        next_page().await
    );
}
