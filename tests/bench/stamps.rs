//! Throughput and latency at the counter. Each rate is the median of its rounds, and a baseline is
//! taken beside each round, so that both meet the same state of the machine.

use crate::{
    baselines::Baselines,
    fleet::{Fleet, shuffled},
    load::send,
    report::{self, Target, median},
};

const ROUNDS: usize = 3;
const REQUESTS: usize = 100_000;

pub async fn run(fleet: Fleet, baselines: &Baselines) {
    let owners = fleet.register(1000).await;
    let everywhere = fleet.enroll(&owners, 100).await;
    let in_one: Vec<String> =
        everywhere.iter().filter(|stamp| stamp.contains(&owners[0].id)).cloned().collect();

    let size =
        async || fleet.server.database.number("select pg_database_size(current_database())").await;
    let size_before = size().await;
    let (mut updates, mut spread, mut single, mut lag) = (vec![], vec![], vec![], 0.0_f64);
    for _ in 0..ROUNDS {
        updates.push(baselines.updates());
        spread.push(REQUESTS as f64 / fleet.stamp(&everywhere, REQUESTS, 256).seconds);
        lag = lag.max(fleet.catch_up().await);
        single.push((REQUESTS / 2) as f64 / fleet.stamp(&in_one, REQUESTS / 2, 64).seconds);
        fleet.catch_up().await;
    }
    let updates = ("U", median(updates));
    report::rate(
        "Stamps, 1,000 businesses × 100 customers, 256 connections",
        median(spread),
        updates,
        0.7,
    );
    report::row("Projections caught up after that, worst round", lag, "s", "", Target::AtMost(1.0));
    report::rate("Stamps, one business, 64 connections", median(single), updates, 0.4);
    let bytes = (size().await - size_before) as f64 / (ROUNDS * (REQUESTS + REQUESTS / 2)) as f64;
    report::row("Disk for each of those stamps", bytes, "bytes", "", Target::AtMost(500.0));
    let alone = fleet.stamp(&in_one, 2000, 1).median;
    report::row("One stamp at a time, median", alone, "ms", "", Target::AtMost(3.0));
    fleet.catch_up().await;

    let lookups =
        shuffled(owners.iter().flat_map(|owner| (0..100).map(|n| owner.lookup(n))).collect());
    let round = |_| {
        (baselines.selects(), REQUESTS as f64 / send(&fleet.server, &lookups, REQUESTS, 64).seconds)
    };
    let (selects, found) = (0..ROUNDS).map(round).unzip();
    report::rate(
        "Card lookup by phone, 64 connections",
        median(found),
        ("S", median(selects)),
        0.25,
    );
    report::memory(
        "Server memory under those loads, peak",
        fleet.server.process.peak_megabytes(),
        "",
    );
    fleet.assert_books_balance().await;
}
