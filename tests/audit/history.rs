use crate::support::*;

#[tokio::test]
async fn a_history_says_who_and_when_with_the_running_balance_on_every_page() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, cashier) = (shop.customer().await, shop.member("cashier").await);
    shop.stamp(&maria, 12).await;
    for n in 0..30 {
        shop.owner.patch(&maria, json!({ "name": format!("María {n}") })).await.expect_ok();
    }
    cashier.post(&format!("{maria}/redemptions"), json!({})).await.expect_ok();
    shop.vote(&maria, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();

    let history = cashier.all(&format!("{maria}/history")).await;
    let lines: Vec<Value> = (history.iter())
        .map(|entry| {
            json!([entry["type"], entry["actor"]["kind"], entry["change"], entry["balance"]])
        })
        .collect();
    let mut expected = vec![
        json!(["StampsAdded", "visitor", 1, 3]),
        json!(["VoteCast", "visitor", 0, 2]),
        json!(["RewardRedeemed", "cashier", -10, 2]),
    ];
    expected.extend(vec![json!(["CustomerDetailsChanged", "owner", 0, 12]); 30]);
    expected.extend([
        json!(["StampsAdded", "owner", 12, 12]),
        json!(["CustomerEnrolled", "owner", 0, 0]),
    ]);
    assert_eq!(lines, expected);
}

#[tokio::test]
async fn the_log_is_filtered_by_customer_actor_and_type_in_either_order() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    let cashier = shop.member("cashier").await;
    let stamped = cashier.post(&format!("{jose}/stamps"), json!({})).await.expect_ok();
    join_all((0..60).map(|_| shop.stamp(&maria, 1))).await;

    let positions = async |query: &str| -> Vec<i64> {
        let events = shop.owner.all(&format!("/events?{query}")).await;
        events.iter().map(|event| event["position"].as_i64().unwrap()).collect()
    };
    assert_eq!(positions("").await, (1..=65).collect::<Vec<_>>());
    assert_eq!(positions("order=newest").await, (1..=65).rev().collect::<Vec<_>>());
    assert_eq!(
        positions(&format!("customer={}", text(&stamped["ref"])[..8].to_uppercase())).await,
        [3, 5]
    );
    assert_eq!(positions("actor=cashier").await, [4, 5]);
    assert_eq!(positions(&format!("actor={}&type=CustomerEnrolled", shop.id)).await, [2, 3]);
    assert!(positions("customer=zz").await.is_empty());
    shop.owner.get("/events?from=ayer").await.invalid("from");
}

#[tokio::test]
async fn a_replay_shows_any_position_or_moment_with_those_deleted_since() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let nine = shop.stamp(&maria, 9).await;
    server.database.run("update logs set at = '2099-01-01T00:00:00Z'").await;
    shop.vote(&maria, &shop.open_survey("¿Pan?").await, 2).await.expect_ok();
    shop.owner.delete(&maria).await.is(204);

    let then = shop.owner.get("/state?position=3").await.expect_ok();
    let customer = json!({ "ref": nine["ref"], "stamps": 9, "stampsGiven": 9, "rewardsRedeemed": 0, "giftsUnredeemed": 0, "name": null });
    assert_eq!(
        (&then["customers"], &then["plan"], &then["survey"]),
        (&json!([customer]), &json!("Gratis"), &Value::Null)
    );
    assert_eq!(shop.owner.get("/state?at=2098-12-31T17:59:59-06:00").await.expect_ok(), then);
    for point in [["--position", "3"], ["--at", "2098-12-31T23:59:59Z"]] {
        let printed = server
            .cli(&[&["audit", "replay", "--business", &shop.id], &point[..]].concat())
            .await
            .expect_ok();
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), then);
    }
    let now = shop.owner.get("/state?at=2099-01-01T00:00:00Z").await.expect_ok();
    assert_eq!((&now["customers"], &now["survey"]["options"][1]["count"]), (&json!([]), &json!(1)));
    assert_eq!(shop.owner.get("/state?position=0").await.expect_ok()["plan"], Value::Null);
    shop.owner.get("/state?position=99").await.invalid("position");
    shop.owner.get("/state?at=2099-01-01").await.invalid("at");
}

#[tokio::test]
async fn every_filter_of_a_long_log_gives_what_reading_it_all_would() {
    let server = Server::with(&["--default-plan", "Pro", "--no-rate-limits"]).await;
    let shop = server.shop().await;
    let (maria, cashier) = (shop.customer().await, shop.member("cashier").await);
    for day in 1..=3 {
        server.database.run(&format!("update logs set at = '2099-01-0{day}T06:00:00Z'")).await;
        let rows: String = (0..100).map(|n| format!("Ana,3{day}{n:08},2\n")).collect();
        shop.import("", format!("Nombre,Teléfono,Sellos\n{rows}")).await.expect_ok();
        shop.stamp(&maria, 1).await;
        cashier.post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
        shop.public
            .post("/customers", json!({ "name": "Eva", "phone": format!("810000000{day}") }))
            .await
            .is(201);
    }
    let whole = shop.owner.all("/events").await;
    let nobody = "00000000-0000-0000-0000-000000000000";
    for event_type in ["", "CustomerEnrolled", "StampsAdded", "VoteCast"] {
        for actor in ["", "visitor", "cashier", &shop.id, nobody] {
            for (days, order) in [(None, "oldest"), (Some("2099-01-02"), "newest")] {
                let matches = |event: &&Value| {
                    (event_type.is_empty() || event["type"] == event_type)
                        && (actor.is_empty()
                            || event["actor"]["kind"] == actor
                            || event["actor"]["id"] == actor)
                        && days.is_none_or(|day| text(&event["at"]).starts_with(day))
                };
                let mut expected: Vec<Value> = whole.iter().filter(matches).cloned().collect();
                if order == "newest" {
                    expected.reverse();
                }
                let day = days.unwrap_or_default();
                let query = format!(
                    "/events?type={event_type}&actor={actor}&from={day}&to={day}&order={order}"
                );
                assert!(shop.owner.all(&query).await == expected, "{query}");
            }
        }
    }
}
