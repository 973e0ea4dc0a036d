//! What the programme adds to a stamp, its daily work, and a simulation.

use std::time::Instant;

use crate::{
    fleet::{Fleet, Owner},
    report::{self, Target, median},
    support::*,
};

const ROUNDS: usize = 3;
const STAMPS_A_ROUND: usize = 30_000;
const STAMPED_CUSTOMERS: usize = 5000;
const CUSTOMERS: usize = 100_000;
const FEW: usize = 100;

pub async fn run(keeper: &Server) {
    stamps_and_simulation(Fleet::start(keeper).await).await;
    daily_work(keeper).await;
}

/// Every rule at its most numerous, with a bonus that applies at any time.
fn full_programme() -> Value {
    let milestones =
        [3, 6, 9].map(|stamps| json!({ "stamps": stamps, "reward": "Un café de olla" }));
    let bonus = json!({ "weekdays": [1, 2, 3, 4, 5, 6, 7], "multiplier": 2 });
    json!({
        "stampsPerReward": 30, "milestones": milestones, "bonuses": vec![bonus; 10],
        "centavosPerStamp": 5000, "welcomeGift": "Una galleta", "birthdayGift": "Un pastel",
        "expiryMonths": 12,
    })
}

fn client(fleet: &Fleet, owner: &Owner) -> Client {
    let account = fleet.server.visitor.signed_in(&json!({ "token": owner.token }));
    account.at(&format!("/businesses/{}", owner.id))
}

async fn stamps_and_simulation(fleet: Fleet) {
    let owners = fleet.register(2).await;
    let owner = client(&fleet, &owners[1]);
    owner.patch("/program", full_programme()).await.expect_ok();
    let plain = fleet.enroll(&owners[..1], STAMPED_CUSTOMERS).await;
    let mut full = fleet.enroll(&owners[1..], STAMPED_CUSTOMERS).await;
    for stamp in &mut full {
        *stamp = stamp.replace("{}", r#"{"quantity":1,"amountCentavos":7500}"#);
    }

    let (mut plain_rounds, mut full_rounds) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        for (stamps, rounds) in [(&plain, &mut plain_rounds), (&full, &mut full_rounds)] {
            let seconds = fleet.stamp(stamps, STAMPS_A_ROUND, 64).seconds + fleet.catch_up().await;
            rounds.push(STAMPS_A_ROUND as f64 / seconds);
        }
    }
    let (plain_rate, full_rate) = (median(plain_rounds), median(full_rounds));
    let gifts = fleet
        .server
        .database
        .number("select count(*) from events where type = 'GiftGranted'")
        .await;
    assert!(gifts > 0);
    let share = gifts as f64 / (ROUNDS * STAMPS_A_ROUND) as f64;
    report::row(
        "A stamp under a full programme against a plain one, 64 connections",
        plain_rate / full_rate,
        "×",
        &format!("{full_rate:.0}/s against {plain_rate:.0}/s; {share:.2} gifts a stamp"),
        Target::AtMost(1.2),
    );
    simulation(&client(&fleet, &owners[0]), &fleet, &plain).await;
    fleet.server.cli(&["audit", "verify"]).await.expect_ok();
}

async fn simulation(owner: &Client, fleet: &Fleet, stamps: &[String]) {
    let missing = 100_000 - STAMPED_CUSTOMERS - ROUNDS * STAMPS_A_ROUND;
    fleet.stamp(stamps, missing, 64);
    fleet.catch_up().await;
    let mut seconds = Vec::new();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let outcome =
            owner.post("/program/simulations", json!({ "program": full_programme() })).await;
        seconds.push(started.elapsed().as_secs_f64());
        assert_eq!(outcome.expect_ok()["visits"], 100_000 - STAMPED_CUSTOMERS);
    }
    report::row("A simulation of 100,000 events", median(seconds), "s", "", Target::AtMost(1.0));
}

async fn daily_work(keeper: &Server) {
    let clock = Clock::at("2090-01-02 10:00");
    let server = Fleet::on_clock(keeper, &clock).await.server;
    let shop = server.shop().await;
    server.change_programme(&shop, json!({ "expiryMonths": 3, "birthdayGift": "Un pastel" })).await;
    for (day, numbers) in [("2090-01-02", 0..FEW), ("2090-01-10", FEW..FEW + CUSTOMERS)] {
        clock.set(&format!("{day} 10:00"));
        let rows: String = numbers.map(|n| format!("María Gómez {n},33{n:08},7\n")).collect();
        shop.import("", format!("Nombre,Teléfono,Sellos\n{rows}")).await.expect_ok();
    }
    shop.owner.get("/customers").await.expect_ok();

    let mut lapsed = 0;
    for (work, day, due, limit) in [
        ("Daily work, 100 cards due among 100,000", "2090-04-03", FEW, 1.0),
        ("Daily work, 100,000 cards due", "2090-04-11", CUSTOMERS, 30.0),
    ] {
        clock.set(&format!("{day} 00:01"));
        let seconds = time_daily_work(&server).await;
        lapsed += due as i64;
        let lapses = "select count(*) from events where type = 'StampsLapsed'";
        assert_eq!(server.database.number(lapses).await, lapsed);
        report::row(work, seconds, "s", "", Target::AtMost(limit));
    }
}

/// From when a worker takes the job until it puts it down.
async fn time_daily_work(server: &Server) -> f64 {
    let (mut started, waits) =
        (Instant::now(), "select count(*) from jobs where lease_id is null and run_at <= now()");
    server.start_daily_work().await;
    while server.database.number(waits).await > 0 {
        started = Instant::now();
        tokio::time::sleep(POLL).await;
    }
    while server.database.number("select count(lease_id) from jobs").await > 0 {
        tokio::time::sleep(POLL).await;
    }
    started.elapsed().as_secs_f64()
}
