//! Which of the cashiers' visits are held.

use chrono::TimeDelta;

use super::stage::{Stage, count_of};
use crate::support::*;

const GIVEN: u16 = 200;
const HELD: u16 = 202;

#[tokio::test]
async fn each_limit_is_set_and_turned_off_by_itself_and_no_customer_sees_it() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let limits = |minutes: Value, stamps: Value| json!({ "minutesBetweenVisits": minutes, "stampsPerDay": stamps });
    assert_eq!(
        shop.limit_cashiers(json!({ "stampsPerDay": 100 })).await,
        limits(json!(null), json!(100))
    );
    assert_eq!(
        shop.limit_cashiers(json!({ "minutesBetweenVisits": 1440 })).await,
        limits(json!(1440), json!(100))
    );
    assert!(!shop.public.get("").await.text.contains("stampsPerDay"));
    for (minutes, stamps) in [(0, 1), (1441, 1), (1, 0), (1, 101), (-1, 1)] {
        let changes = json!({ "cashierLimits": limits(json!(minutes), json!(stamps)) });
        shop.owner.patch("/program", changes).await.invalid("cashierLimits");
    }
    assert_eq!(
        shop.limit_cashiers(json!({ "stampsPerDay": null })).await,
        limits(json!(1440), json!(null))
    );
    assert_eq!(shop.limit_cashiers(json!({ "minutesBetweenVisits": null })).await, Value::Null);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn minutes_are_counted_from_the_last_arrival_that_was_not_held_whatever_the_device_says() {
    let stage = Stage::limited(json!({ "minutesBetweenVisits": 30 })).await;
    let (maria, stamps) = (&stage.maria, format!("{}/stamps", stage.maria));
    let long_ago = json!({ "givenAt": shop_time("2090-01-01 09:00") });
    stage.lupita.business.post(&stamps, long_ago.clone()).await.is(GIVEN);
    stage.clock.set_instant(shop_time("2090-01-02 10:30") - TimeDelta::milliseconds(1));
    stage.till.stamp(maria, 1).await.is(HELD);
    stage.till.business.post(&stamps, long_ago).await.is(HELD);
    stage.till.stamp(&stage.shop.enroll("José", "3312345678").await, 1).await.is(GIVEN);

    assert_eq!(stage.stamp_at("2090-01-02 10:30", 1).await, GIVEN);
    assert_eq!(stage.stamp_at("2090-01-02 23:50", 1).await, GIVEN);
    assert_eq!(stage.stamp_at("2090-01-03 00:10", 1).await, HELD);
    assert_shows(
        &stage.waiting().await,
        &json!(vec![json!({ "limit": "minutesBetweenVisits" }); 3]),
    );
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn the_days_stamps_are_all_cashiers_together_until_the_shops_midnight() {
    let stage = Stage::limited(json!({ "stampsPerDay": 5 })).await;
    let ana = stage.till.shift(&stage.shop.add_staff("Ana").await).await;
    assert_eq!(stage.stamp_at("2090-01-02 10:00", 6).await, HELD);
    stage.till.stamp(&stage.maria, 2).await.is(GIVEN);
    ana.stamp(&stage.maria, 2).await.is(GIVEN);
    for (time, quantity, expected) in [
        ("2090-01-02 10:00", 2, HELD),
        ("2090-01-02 17:59", 1, GIVEN),
        // Midnight in UTC.
        ("2090-01-02 18:00", 1, HELD),
        ("2090-01-02 23:59", 1, HELD),
        ("2090-01-03 00:00", 5, GIVEN),
        ("2090-01-03 00:00", 1, HELD),
    ] {
        assert_eq!(stage.stamp_at(time, quantity).await, expected, "{quantity} at {time}");
    }
    assert_eq!(stage.shop.stamps(&stage.maria).await, 10);

    // Those five were given at 22:00 of the day before in Tijuana.
    stage.shop.owner.patch("", json!({ "timeZone": "America/Tijuana" })).await.expect_ok();
    assert_eq!(stage.stamp_at("2090-01-03 01:59", 1).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-03 02:00", 5).await, GIVEN);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn stamps_are_counted_before_their_bonus_and_after_their_amount() {
    let stage = Stage::limited(json!({ "stampsPerDay": 3 })).await;
    let rules =
        json!({ "bonuses": [{ "weekdays": [1], "multiplier": 3 }], "centavosPerStamp": 1000 });
    stage.shop.owner.patch("/program", rules).await.expect_ok();
    let buy = async |centavos: i64| {
        let purchase = json!({ "quantity": 1, "amountCentavos": centavos });
        stage.lupita.business.post(&format!("{}/stamps", stage.maria), purchase).await
    };
    assert_eq!(buy(2000).await.is(GIVEN)["stamps"], 6);
    let hold = buy(2500).await.is(HELD);
    assert_eq!(buy(1000).await.is(GIVEN)["stamps"], 9);
    assert_shows(
        &stage.waiting().await,
        &json!([{ "quantity": 6, "multiplier": 3, "amountCentavos": 2500 }]),
    );

    stage.clock.set("2090-01-03 10:00");
    stage
        .shop
        .owner
        .patch("/program", json!({ "bonuses": [], "centavosPerStamp": 100 }))
        .await
        .expect_ok();
    assert_shows(
        &stage.shop.approve(&hold).await.expect_ok(),
        &json!({ "stamps": 15, "stampsGiven": 6 }),
    );
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn owners_partners_and_votes_are_neither_held_nor_counted() {
    let stage = Stage::limited(json!({ "minutesBetweenVisits": 30, "stampsPerDay": 2 })).await;
    let (shop, maria) = (&stage.shop, &stage.maria);
    let partner = shop.join("partner", "Socia").await;
    let exempt_visits = async || {
        shop.stamp(maria, 5).await;
        partner.stamp(maria, 5).await.is(GIVEN);
        let handed_in = json!({ "quantity": 5, "onBehalfOf": stage.till.id });
        shop.owner.post(&format!("{maria}/stamps"), handed_in).await.is(GIVEN);
    };
    exempt_visits().await;
    shop.vote(maria, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();
    stage.lupita.stamp(maria, 2).await.is(GIVEN);
    exempt_visits().await;

    shop.owner
        .patch(&format!("/members/{}", partner.id), json!({ "role": "cashier" }))
        .await
        .expect_ok();
    partner.stamp(maria, 1).await.is(HELD);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn a_new_limit_counts_the_visits_before_it_and_an_undone_visit_is_forgotten() {
    let stage = Stage::new().await;
    assert_eq!(stage.stamp_at("2090-01-02 10:00", 2).await, GIVEN);
    stage.clock.set("2090-01-02 10:20");
    let mistake = stage.lupita.stamp(&stage.maria, 2).await.is(GIVEN);
    stage.shop.limit_cashiers(json!({ "minutesBetweenVisits": 30, "stampsPerDay": 4 })).await;
    stage.lupita.reverse(&stage.maria, &mistake).await.expect_ok();

    assert_eq!(stage.stamp_at("2090-01-02 10:29", 1).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-02 10:30", 3).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-02 10:30", 2).await, GIVEN);
    stage.shop.limit_cashiers(Value::Null).await;
    assert_eq!(stage.stamp_at("2090-01-02 10:30", 50).await, GIVEN);
    assert_shows(
        &stage.waiting().await,
        &json!([{ "limit": "minutesBetweenVisits" }, { "limit": "stampsPerDay" }]),
    );
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn an_approved_hold_counts_at_its_own_arrival() {
    let stage = Stage::limited(json!({ "minutesBetweenVisits": 30, "stampsPerDay": 4 })).await;
    assert_eq!(stage.stamp_at("2090-01-02 10:00", 1).await, GIVEN);
    stage.clock.set("2090-01-02 10:10");
    let early = stage.lupita.stamp(&stage.maria, 2).await.is(HELD);
    let large = stage.lupita.stamp(&stage.maria, 4).await.is(HELD);
    stage.clock.set("2090-01-02 10:35");
    stage.shop.approve(&early).await.expect_ok();
    assert_eq!(stage.stamp_at("2090-01-02 10:39", 1).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-02 10:40", 2).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-02 10:40", 1).await, GIVEN);

    stage.clock.set("2090-01-03 09:00");
    stage.shop.approve(&large).await.expect_ok();
    assert_eq!(stage.stamp_at("2090-01-03 09:00", 4).await, GIVEN);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn merged_cards_share_their_limits_and_an_undo_frees_what_either_used() {
    let stage = Stage::limited(json!({ "minutesBetweenVisits": 30, "stampsPerDay": 5 })).await;
    let duplicate = stage.shop.enroll("Mari", "3312345678").await;
    assert_eq!(stage.stamp_at("2090-01-02 10:00", 2).await, GIVEN);
    stage.clock.set("2090-01-02 11:00");
    let entry = stage.till.stamp(&duplicate, 2).await.is(GIVEN);
    stage.shop.merge(&duplicate, &stage.maria).await.expect_ok();

    assert_eq!(stage.stamp_at("2090-01-02 11:29", 1).await, HELD);
    assert_eq!(stage.stamp_at("2090-01-02 11:30", 2).await, HELD);
    stage.shop.reverse(&stage.maria, &entry).await.expect_ok();
    assert_eq!(stage.stamp_at("2090-01-02 11:30", 3).await, GIVEN);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn a_card_that_is_folded_again_from_the_log_keeps_its_count_and_its_holds() {
    let stage = Stage::limited(json!({ "stampsPerDay": 5 })).await;
    let duplicate = stage.shop.enroll("Mari", "3312345678").await;
    stage.till.stamp(&duplicate, 4).await.is(GIVEN);
    let hold = stage.till.stamp(&duplicate, 2).await.is(HELD);
    stage.shop.merge(&duplicate, &stage.maria).await.expect_ok();
    stage.server.database.run("delete from snapshots").await;

    assert_eq!(stage.stamp_at("2090-01-02 11:00", 2).await, HELD);
    assert_eq!(stage.shop.approve(&hold).await.expect_ok()["stamps"], 6);
    assert_eq!(stage.stamp_at("2090-01-02 11:00", 1).await, HELD);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn cashiers_who_race_on_two_servers_get_no_more_than_the_limit_between_them() {
    let stage = Stage::limited(json!({ "stampsPerDay": 3 })).await;
    let twin = stage.clock.server_on(&stage.server.database);
    let cashiers = [stage.lupita.clone(), stage.till.via(&twin)];
    let race = async || {
        let answers = join_all((0..10).map(|n| cashiers[n % 2].stamp(&stage.maria, 1))).await;
        [count_of(&answers, GIVEN), count_of(&answers, HELD)]
    };
    assert_eq!(race().await, [3, 7]);
    stage.clock.set("2090-01-03 10:00");
    stage.shop.limit_cashiers(json!({ "minutesBetweenVisits": 1 })).await;
    assert_eq!(race().await, [1, 9]);
    assert_eq!(stage.shop.stamps(&stage.maria).await, 4);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn cards_that_are_stamped_at_once_each_count_their_own_visits() {
    let stage = Stage::limited(json!({ "stampsPerDay": 4 })).await;
    let mut cards = Vec::new();
    for given in 1..=4 {
        let card = stage.shop.enroll("Mari", &format!("331234567{given}")).await;
        let duplicate = stage.shop.enroll("M.", &format!("811234567{given}")).await;
        stage.till.stamp(&duplicate, given).await.is(GIVEN);
        stage.shop.merge(&duplicate, &card).await.expect_ok();
        cards.push(card);
    }
    let answers = join_all((0..16).map(|n| stage.till.stamp(&cards[n % 4], 1))).await;
    assert_eq!([count_of(&answers, GIVEN), count_of(&answers, HELD)], [6, 10]);
    for card in &cards {
        assert_eq!(stage.shop.stamps(card).await, 4);
    }
    stage.assert_verifies_and_rebuilds().await;
}
