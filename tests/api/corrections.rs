use crate::support::*;

#[tokio::test]
async fn stamping_the_wrong_customer_is_undone_once_and_history_shows_both_entries() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    let cashier = shop.member("cashier").await;
    shop.stamp(&maria, 2).await;
    let mistake =
        cashier.post(&format!("{maria}/stamps"), json!({ "quantity": 3 })).await.expect_ok();

    shop.reverse(&jose, &mistake).await.refused(404, "entry_not_found");
    for position in [1, 2, 0, -1, 999, i64::MIN, i64::MAX] {
        shop.reverse(&maria, &json!({ "position": position }))
            .await
            .refused(404, "entry_not_found");
    }
    let reversal = json!({ "position": mistake["position"], "reason": "Era de José" });
    let reversals = format!("{maria}/reversals");
    let answers = join_all((0..8).map(|_| shop.owner.post(&reversals, reversal.clone()))).await;
    one_winner(&answers, "already_reversed");
    assert_eq!(shop.stamps(&maria).await, 2);

    let history = shop.owner.all(&format!("{maria}/history")).await;
    let lines = history.iter().take(3).map(|entry| {
        json!([
            entry["actor"]["kind"],
            entry["change"],
            entry["reversed"],
            entry["canReverse"],
            entry["reason"]
        ])
    });
    let expected = json!([
        ["owner", -3, false, false, "Era de José"],
        ["cashier", 3, true, false, null],
        ["owner", 2, false, true, null]
    ]);
    assert_eq!(lines.collect::<Value>(), expected);
    shop.reverse(&maria, &history[0]).await.refused(404, "entry_not_found");
    shop.assert_verifies().await;
}

#[tokio::test]
async fn spent_stamps_are_reversed_only_after_their_redemption_which_returns_what_it_cost() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let (stamps, redemption) =
        (shop.stamp(&maria, 10).await, shop.redeem(&maria).await.expect_ok());
    let refusal = shop.reverse(&maria, &stamps).await.refused(409, "stamps_already_spent");
    assert!(text(&refusal["detail"]).contains("Deshaz primero el canje"));

    shop.owner.patch("/card", json!({ "stampsPerReward": 6 })).await.expect_ok();
    let undone = shop.reverse(&maria, &redemption).await.expect_ok();
    assert_eq!((&undone["stamps"], &undone["rewardsRedeemed"]), (&json!(10), &json!(0)));
    assert_eq!(shop.reverse(&maria, &stamps).await.expect_ok()["stamps"], 0);
    assert_eq!(shop.owner.get("/state").await.expect_ok()["totals"]["stampsGiven"], 0);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_cashier_reverses_only_their_own_entry_within_ten_minutes() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, cashier) = (shop.customer().await, shop.member("cashier").await);
    let stamp = async || cashier.post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
    let undo = async |entry: &Value| {
        cashier.post(&format!("{maria}/reversals"), json!({ "position": entry["position"] })).await
    };
    let pass = async |time: &str| {
        server.database.run(&format!("update logs set at = at + interval '{time}'")).await
    };
    undo(&shop.stamp(&maria, 1).await).await.refused(403, "forbidden");

    pass("1 day").await;
    let (first, second) = (stamp().await, stamp().await);
    pass("10 minutes").await;
    undo(&first).await.expect_ok();
    pass("1 ms").await;
    undo(&second).await.refused(403, "forbidden");
    shop.reverse(&maria, &second).await.expect_ok();
}

#[tokio::test]
async fn cards_of_seven_and_five_merge_into_twelve_with_both_histories_and_both_ids() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, duplicate) = (shop.customer().await, shop.enroll("Mari", "3312345678").await);
    let survey = shop.open_survey("¿Pan?").await;
    shop.stamp(&maria, 7).await;
    let four = shop.stamp(&duplicate, 4).await;
    shop.vote(&duplicate, &survey, 1).await.expect_ok();

    let merged = shop.merge(&duplicate, &maria).await.expect_ok();
    assert_eq!((&merged["stamps"], &merged["name"]), (&json!(12), &json!("María Gómez")));
    for id in [id_of(&maria), id_of(&duplicate)] {
        let card = shop.public.get(&format!("/cards/{id}")).await.expect_ok();
        assert_eq!(
            (&card["customerId"], &card["stamps"], &card["hasVoted"]),
            (&merged["id"], &json!(12), &json!(true))
        );
    }
    let history = shop.owner.get(&format!("{duplicate}/history")).await.expect_ok();
    assert_eq!(each(&history, "balance"), json!([12, 0, 5, 4, 4, 7, 0, 0]));
    assert_eq!(
        each(&history, "fromMergedCard"),
        json!([false, true, true, true, true, false, true, false])
    );
    shop.vote(&maria, &survey, 2).await.refused(409, "already_voted");
    assert_eq!(
        each(&shop.owner.get("/survey/responses").await.expect_ok(), "customerName"),
        json!(["María Gómez"])
    );
    assert_eq!(shop.owner.get("").await.expect_ok()["customerCount"], 1);
    assert_eq!(shop.owner.get("/state").await.expect_ok()["totals"]["stampsGiven"], 12);
    shop.merge(&duplicate, &maria).await.refused(409, "same_customer");

    let last = shop.enroll("María G.", "3312345678").await;
    shop.merge(&maria, &last).await.expect_ok();
    assert_eq!(shop.reverse(&duplicate, &four).await.expect_ok()["id"], id_of(&last));
    assert_eq!(shop.stamps(&duplicate).await, 8);
    shop.assert_verifies().await;

    shop.owner.delete(&last).await.is(204);
    for gone in [&maria, &duplicate] {
        shop.owner.get(gone).await.refused(404, "customer_not_found");
        assert!(!server.database.dump().await.contains(id_of(gone)));
    }
    shop.assert_verifies().await;
}

#[tokio::test]
async fn stamps_that_race_a_merge_in_both_directions_all_reach_the_survivor() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let cards = [shop.customer().await, shop.enroll("Mari", "3312345678").await];
    let stamps = |count| join_all((0..count).map(|n: usize| shop.stamp(&cards[n % 2], 1)));
    let merges = join_all([shop.merge(&cards[0], &cards[1]), shop.merge(&cards[1], &cards[0])]);
    one_winner(&tokio::join!(stamps(20), merges, stamps(20)).1, "same_customer");
    assert_eq!((shop.stamps(&cards[0]).await, shop.stamps(&cards[1]).await), (40, 40));
    assert_eq!(shop.owner.all(&format!("{}/history", cards[0])).await.len(), 44);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_new_goal_takes_no_stamps_and_says_first_who_would_lose_a_reward() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut customers = Vec::new();
    for stamps in [9, 10, 12, 20] {
        customers.push(shop.enroll("Ana", &format!("55{stamps:08}")).await);
        shop.stamp(customers.last().unwrap(), stamps).await;
    }
    let impact = async |goal: i64| {
        shop.owner.get(&format!("/card/goal-impact?stampsPerReward={goal}")).await
    };
    assert_eq!(impact(12).await.expect_ok()["customersLosingReward"], 2);
    assert_eq!(impact(3).await.expect_ok()["customersLosingReward"], 0);
    impact(2).await.invalid("stampsPerReward");

    shop.owner.patch("/card", json!({ "stampsPerReward": 12 })).await.expect_ok();
    assert_eq!(
        each(&shop.owner.get("/customers").await.expect_ok(), "stamps"),
        json!([20, 12, 10, 9])
    );
    shop.redeem(&customers[1]).await.refused(409, "not_enough_stamps");
    assert_eq!(shop.redeem(&customers[3]).await.expect_ok()["stamps"], 8);
}

#[tokio::test]
async fn a_stamp_records_when_it_was_given_but_never_a_time_to_come() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let stamps = format!("{}/stamps", shop.customer().await);
    for given_at in
        ["2026-03-01T18:00:00-06:00", "2999-01-01T00:00:00Z", "2026-03-01T10:15:60.1234Z"]
    {
        shop.owner.post(&stamps, json!({ "givenAt": given_at })).await.expect_ok();
    }
    shop.owner.post(&stamps, json!({ "givenAt": "2026-03-01 18:00" })).await.invalid("givenAt");
    let events = shop.owner.all("/events?type=StampsAdded").await;
    assert_eq!(events[0]["data"]["givenAt"], "2026-03-02T00:00:00.000Z");
    assert_eq!(events[1]["data"]["givenAt"], events[1]["at"]);
    assert_eq!(events[2]["data"]["givenAt"], "2026-03-01T10:16:00.123Z");
    shop.assert_verifies().await;
}
