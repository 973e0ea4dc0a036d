//! Lapses and birthdays on their exact days, worked out by hand, and after the server was away.

use nix::sys::signal::Signal;

use super::stage::Stage;
use crate::support::*;

#[tokio::test]
async fn stamps_last_to_the_shops_midnight_at_the_end_of_a_short_month() {
    let stage = Stage::with(json!({ "expiryMonths": 3 })).await;
    stage.clock.set("2091-11-30 23:30");
    let ana = stage.enrol(1, None).await;
    assert_eq!(stage.shop.stamp(&ana, 4).await["stampsExpireOn"], "2092-02-29");

    stage.run_daily_work_at("2092-02-29 23:59").await;
    assert_eq!(stage.shop.stamps(&ana).await, 4);
    stage.run_daily_work_at("2092-03-01 00:00").await;
    let data = json!({ "quantity": 4, "balance": 0, "lastDay": "2092-02-29" });
    let lapse = json!({ "data": data, "actor": { "kind": "operator", "automatic": true } });
    let automatic = stage.shop.owner.all("/events?actor=scheduler").await;
    assert_shows(&json!(automatic), &json!([lapse]));

    let (cashier, undo) =
        (stage.shop.member("cashier").await, json!({ "position": automatic[0]["position"] }));
    cashier.post(&format!("{ana}/reversals"), undo).await.refused(403, "forbidden");
    let restored = stage.shop.reverse(&ana, &automatic[0]).await.expect_ok();
    assert_shows(&restored, &json!({ "stamps": 4, "stampsExpireOn": "2092-06-01" }));
}

#[tokio::test]
async fn a_customer_who_looks_before_the_daily_work_is_told_of_the_lapse() {
    let stage = Stage::with(json!({ "expiryMonths": 3 })).await;
    let (shop, ana) = (&stage.shop, stage.enrol(1, None).await);
    shop.stamp(&ana, 4).await;
    let key = shop.owner.post(&format!("{ana}/card-key"), json!({})).await.expect_ok();
    let holder = shop.public.with("Lealtad-Card-Key", &text(&key["cardKey"]));
    stage.server.finish_daily_work().await;

    stage.clock.set("2090-05-01 00:00");
    assert_eq!(stage.events("StampsLapsed").await.len(), 0);
    let told = holder.all(&format!("/cards/{}/history", id_of(&ana))).await;
    assert_shows(&told[0], &json!({ "kind": "lapse", "change": -4, "balance": 0 }));
    stage.server.run_daily_work().await;
    assert_eq!(stage.events("StampsLapsed").await.len(), 1);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn insights_and_exports_show_a_lapse_that_the_daily_work_has_yet_to_write() {
    let stage = Stage::with(json!({ "expiryMonths": 3 })).await;
    let (owner, ana) = (&stage.shop.owner, stage.enrol(1, None).await);
    stage.shop.stamp(&ana, 12).await;
    stage.server.finish_daily_work().await;

    for (now, stamps, rewards) in [("2090-04-02 23:59", 12, 1), ("2090-04-03 00:00", 0, 0)] {
        stage.clock.set(now);
        let figures = json!({ "stampsOutstanding": stamps, "rewardsWaiting": rewards });
        assert_shows(&owner.get("/insights").await.expect_ok()["totals"], &figures);
        assert_eq!(owner.all("/insights/customers?list=rewardWaiting").await.len(), rewards);
        assert_eq!(owner.all("/insights/customers?list=notSeen").await[0]["stamps"], stamps);
        let impact = owner.get("/card/goal-impact?stampsPerReward=20").await.expect_ok();
        assert_eq!(impact["customersLosingReward"], rewards);
        let exported = owner.get("/customers.csv").await.text;
        assert!(exported.contains(&format!("\"\",{stamps},0,")), "{exported}");
    }
    assert_eq!(stage.events("StampsLapsed").await.len(), 0);
}

#[tokio::test]
async fn a_new_or_shorter_expiry_gives_thirty_days_of_notice_and_a_longer_one_none() {
    let stage = Stage::with(json!({})).await;
    let ana = stage.enrol(1, None).await;
    stage.shop.stamp(&ana, 4).await;
    for (today, months, last_day) in [
        ("2091-06-01", Some(6), Some("2091-07-01")),
        ("2091-06-10", Some(12), Some("2091-07-01")),
        ("2091-06-20", Some(3), Some("2091-07-20")),
        ("2091-06-25", Some(36), Some("2093-01-02")),
        ("2091-06-26", None, None),
    ] {
        stage.clock.set(&format!("{today} 10:00"));
        stage.change(json!({ "expiryMonths": months })).await;
        assert_shows(
            &stage.customer(&ana).await,
            &json!({ "stamps": 4, "stampsExpireOn": last_day }),
        );
    }
    stage.server.run_daily_work().await;
    assert_eq!(stage.server.database.number("select count(*) from jobs").await, 0);
}

#[tokio::test]
async fn a_birthday_gift_waits_thirty_days_for_a_new_date_and_330_for_the_last_gift() {
    let stage = Stage::with(json!({ "birthdayGift": "Pastel" })).await;
    stage.clock.set("2090-01-12 00:00");
    let ana = stage.enrol(1, Some("02-29")).await;
    stage.shop.stamp(&ana, 1).await;
    let gifts_on = async |day: &str| {
        stage.run_daily_work_at(&format!("{day} 00:01")).await;
        stage.customer(&ana).await["gifts"].clone()
    };
    assert_eq!(gifts_on("2090-02-10").await, json!([]));
    let same_date = json!({ "name": "Ana María", "birthday": "02-29" });
    stage.shop.owner.patch(&ana, same_date).await.expect_ok();
    let cake = json!([{ "kind": "birthday", "reward": "Pastel", "expiresOn": "2090-02-28" }]);
    assert_shows(&gifts_on("2090-02-11").await, &cake);

    stage.shop.owner.patch(&ana, json!({ "birthday": "01-20" })).await.expect_ok();
    assert_eq!(gifts_on("2091-01-06").await, json!([]));
    assert_shows(&gifts_on("2091-01-07").await, &json!([{ "expiresOn": "2091-01-31" }]));
    stage.shop.assert_verifies().await;
}

#[tokio::test]
async fn a_server_that_was_down_for_a_week_catches_up_by_itself() {
    let mut stage = Stage::with(json!({ "birthdayGift": "Pastel", "expiryMonths": 3 })).await;
    let mut cards = Vec::new();
    for (number, day) in ["01-27", "01-29", "01-31", "02-03", "02-04"].iter().enumerate() {
        stage.clock.set(&format!("2090-{day} 10:00"));
        cards.push(stage.enrol(number, (number == 4).then_some("05-02")).await);
        stage.shop.stamp(&cards[number], 2).await;
    }
    stage.run_daily_work_at("2090-04-27 00:01").await;
    stage.server.process.end(Signal::SIGTERM);
    stage.clock.set("2090-05-04 00:01");
    stage.server.database.run("update jobs set run_at = now() - interval '6 days', due_at = now() - interval '6 days'").await;
    stage.server.restart(Signal::SIGTERM);
    stage.server.finish_daily_work().await;

    let lapses = stage.events("StampsLapsed").await;
    let mut last_days: Vec<_> =
        lapses.iter().map(|lapse| text(&lapse["data"]["lastDay"])).collect();
    last_days.sort();
    assert_eq!(last_days, ["2090-04-27", "2090-04-29", "2090-04-30", "2090-05-03"]);
    let spared = json!({ "stamps": 2, "gifts": [{ "expiresOn": "2090-05-31" }] });
    assert_shows(&stage.customer(&cards[4]).await, &spared);
    assert_eq!(stage.server.database.number("select count(*) from jobs").await, 1);
    stage.shop.assert_verifies().await;
}

#[tokio::test]
async fn daily_work_that_is_killed_halfway_is_finished_with_nothing_done_twice() {
    const CARDS: i64 = 1500;
    let mut stage = Stage::with(json!({ "expiryMonths": 3 })).await;
    let (database, admin) = (stage.server.database.clone(), stage.server.admin().await);
    admin
        .put(&format!("/admin/businesses/{}/plan", stage.shop.id), json!({ "plan": "Pro" }))
        .await
        .expect_ok();
    let rows: String =
        (0..CARDS as usize).map(|number| format!("Ana,{},3\n", nth_phone(number))).collect();
    stage.shop.import("", format!("Nombre,Teléfono,Sellos\n{rows}")).await.expect_ok();
    let near_the_end = stage.shop.head().await + CARDS - 10;
    database
        .run(&format!(
            "create function stall() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(-1); return new; end $$;
             create trigger stalled before insert on events for each row when (new.position = {near_the_end}) execute function stall()"
        ))
        .await;
    let stall = database.hold("select pg_advisory_xact_lock(-1)").await;
    stage.clock.set("2090-04-03 00:01");
    stage.server.start_daily_work().await;
    let writer = database.blocked("events").await;
    stage.server.process.end(Signal::SIGKILL);
    database.run(&format!("select pg_terminate_backend({writer}, 60000)")).await;
    drop(stall);
    let lapses = "select count(*) from events where type = 'StampsLapsed'";
    assert!((1..CARDS).contains(&database.number(lapses).await));

    // Spares the test the wait for the dead server's lease to end.
    database.run("update jobs set run_at = now()").await;
    stage.server.restart(Signal::SIGKILL);
    stage.server.finish_daily_work().await;
    assert_eq!(database.number(lapses).await, CARDS);
    stage.shop.assert_verifies().await;
}
