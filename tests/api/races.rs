//! Racers are split between two servers, so that no single writer can order them.

use crate::support::*;

async fn two_servers() -> ([Server; 2], Shop) {
    let server = Server::start().await;
    let (shop, twin) = (server.shop().await, server.twin());
    ([server, twin], shop)
}

async fn race(
    servers: &[Server; 2],
    client: &Client,
    path: &str,
    racers: usize,
    body: impl Fn(usize) -> Value,
) -> Vec<Answer> {
    let body = &body;
    let racer = |n: usize| async move {
        client.via(&servers[n % 2].process.origin).post(path, body(n)).await
    };
    join_all((0..racers).map(racer)).await
}

#[tokio::test]
async fn fifty_redemptions_of_ten_stamps_give_one_reward() {
    let (servers, shop) = two_servers().await;
    let maria = shop.customer().await;
    shop.stamp(&maria, 10).await;
    let answers =
        race(&servers, &shop.owner, &format!("{maria}/redemptions"), 50, |_| json!({})).await;
    one_winner(&answers, "not_enough_stamps");
    let customer = shop.owner.get(&maria).await.expect_ok();
    assert_eq!((&customer["stamps"], &customer["rewardsRedeemed"]), (&json!(0), &json!(1)));
}

#[tokio::test]
async fn one_key_sent_at_once_gives_one_stamp() {
    let (servers, shop) = two_servers().await;
    let maria = shop.customer().await;
    let answers =
        race(&servers, &shop.owner.keyed("k"), &format!("{maria}/stamps"), 16, |_| json!({})).await;
    assert!(answers.iter().all(|answer| answer.expect_ok()["position"] == 3));
    assert_eq!(shop.stamps(&maria).await, 1);
}

#[tokio::test]
async fn one_phone_has_one_winner() {
    let (servers, shop) = two_servers().await;
    let body = |n| json!({ "name": format!("Racer {n}"), "phone": "5512345678" });
    one_winner(&race(&servers, &shop.public, "/customers", 16, body).await, "phone_taken");
    assert_eq!(shop.owner.get("").await.expect_ok()["customerCount"], 1);
}

#[tokio::test]
async fn one_vote_has_one_winner_and_one_stamp() {
    let (servers, shop) = two_servers().await;
    let (maria, survey) = (shop.customer().await, shop.open_survey("¿Pan?").await);
    let id = id_of(&maria);
    let body = |n: usize| json!({ "customerId": id, "surveyId": survey, "option": n % 2 + 1 });
    one_winner(&race(&servers, &shop.public, "/votes", 16, body).await, "already_voted");
    assert_eq!(shop.stamps(&maria).await, 1);
}

#[tokio::test]
async fn the_last_place_of_a_plan_has_one_winner() {
    let (servers, shop) = two_servers().await;
    let person = |n: usize| json!({ "name": "Racer", "phone": format!("55{n:08}") });
    let first = race(&servers, &shop.owner, "/customers", 99, person).await;
    let answers = race(&servers, &shop.public, "/customers", 16, |n| person(n + 100)).await;
    one_winner(&answers, "plan_limit_reached");

    shop.public.post("/customers", person(0)).await.refused(409, "phone_taken");
    shop.owner.delete(&format!("/customers/{}", text(&first[0].is(201)["id"]))).await.is(204);
    shop.public.post("/customers", person(200)).await.is(201);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn the_losers_of_a_slug_get_suffixes_and_an_email_has_one_winner() {
    let (servers, _shop) = two_servers().await;
    let owner = |n| json!({ "businessName": "Tacos", "email": format!("{n}@example.com"), "password": PASSWORD });
    let answers = race(&servers, &servers[0].visitor, "/auth/register", 16, owner).await;
    let mut slugs: Vec<String> =
        answers.iter().map(|answer| text(&answer.is(201)["business"]["slug"])).collect();
    slugs.sort_by_key(|slug| (slug.len(), slug.clone()));
    let expected = ["tacos".to_owned()].into_iter().chain((1..16).map(|n| format!("tacos-{n}")));
    assert_eq!(slugs, expected.collect::<Vec<_>>());

    one_winner(
        &race(&servers, &servers[0].visitor, "/auth/register", 8, |_| owner(99)).await,
        "email_taken",
    );
}
