//! What a sale costs beside a stamp, and how soon a webhook follows a stamp.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, stream};

use crate::{
    fleet::{Fleet, Owner, shuffled},
    load::keyed,
    report::{self, Target, median},
    support::*,
};

const CUSTOMERS: usize = 5000;
const ROUNDS: usize = 5;
const REQUESTS_A_ROUND: usize = 20_000;
const STAMPS_A_SECOND: u32 = 500;
const STEADY_SECONDS: u32 = 30;

pub async fn run(keeper: &Server) {
    let fleet = Fleet::with(keeper, &["--allow-private-targets"]).await;
    sales(&fleet).await;
    webhooks(&fleet).await;
    fleet.assert_books_balance().await;
}

async fn sales(fleet: &Fleet) {
    let shop = fleet.server.shop().await;
    let pos = [Owner::of(&shop, &shop.key("serve").await.session)];
    let stamps = fleet.enroll(&pos, CUSTOMERS).await;
    let mut rates = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        let sale = |number| {
            let body = json!({ "orderId": format!("{round}-{number}"), "phone": nth_phone(number % CUSTOMERS) });
            pos[0].request("POST", "/sales", &body.to_string())
        };
        let sales = shuffled((0..REQUESTS_A_ROUND).map(sale).collect());
        for (requests, rates) in [&stamps, &sales].into_iter().zip(&mut rates) {
            rates.push(
                REQUESTS_A_ROUND as f64 / fleet.stamp(requests, REQUESTS_A_ROUND, 64).seconds,
            );
            fleet.catch_up().await;
        }
    }
    let [stamps, sales] = rates.map(median);
    report::row(
        "A sale by phone against a stamp, 64 connections",
        stamps / sales,
        "×",
        &format!("{sales:.0}/s against {stamps:.0}/s"),
        Target::AtMost(1.5),
    );
}

/// Each is timed from when its stamp was due to be sent, so a server that falls behind gains nothing.
async fn webhooks(fleet: &Fleet) {
    let shop = fleet.server.shop().await;
    let key = shop.key("serve").await;
    fleet.enroll(&[Owner::of(&shop, &key.session)], CUSTOMERS).await;
    let (customers, till) =
        (shop.owner.all("/customers").await, key.business.keeping_connections());
    let receiver = Receiver::of(&shop.owner).await;

    let (started, count) = (Instant::now(), STAMPS_A_SECOND * STEADY_SECONDS);
    let stamp = async |number: u32| {
        let due = started + Duration::from_secs(1) * number / STAMPS_A_SECOND;
        tokio::time::sleep_until(due.into()).await;
        let path =
            format!("/customers/{}/stamps", text(&customers[number as usize % CUSTOMERS]["id"]));
        let stamped = keyed(&till).post(&path, json!({})).await.expect_ok();
        (stamped["position"].as_i64().unwrap(), due)
    };
    let due: HashMap<i64, Instant> =
        stream::iter(0..count).map(stamp).buffer_unordered(256).collect().await;
    fleet.acknowledge(due.len());
    eventually("every webhook arrives", async || receiver.count() >= due.len()).await;

    let mut delays = HashMap::new();
    for post in receiver.posts() {
        let position = post.verified(&receiver.secret)["data"]["position"].as_i64().unwrap();
        delays.entry(position).or_insert((post.arrived - due[&position]).as_secs_f64() * 1000.0);
    }
    let mut delays: Vec<f64> = delays.into_values().collect();
    assert_eq!(delays.len(), count as usize);
    delays.sort_by(f64::total_cmp);
    report::row(
        "From a stamp to its webhook at 500 stamps a second, p99",
        delays[delays.len() * 99 / 100],
        "ms",
        &format!("{count} of {count}; median {:.0} ms", delays[delays.len() / 2]),
        Target::AtMost(1000.0),
    );
}
