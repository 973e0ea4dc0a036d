//! What a business of a million events costs its auditor, and the small business beside it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::sleep;

use crate::{
    fleet::{Fleet, Owner},
    load::keyed,
    report::{self, Target},
    support::*,
};

const FILTERS: [&str; 6] = [
    "type=VoteCast",
    "type=CustomerEnrolled&order=newest",
    "type=StampsAdded",
    "actor=cashier",
    "type=StampsAdded&actor=visitor",
    "from=2001-01-01&to=2001-01-02",
];
const STRAIN: Duration = Duration::from_secs(30);

pub async fn run(fleet: &Fleet, big: &Owner, events: i64) {
    let account =
        fleet.server.visitor.keeping_connections().signed_in(&json!({ "token": big.token }));
    let owner = account.at(&format!("/businesses/{}", big.id));
    let slide = async |seed| {
        let position = StdRng::seed_from_u64(seed).random_range(0..=events);
        owner.get(&format!("/state?position={position}&customerLimit=100")).await
    };

    let mut slowest = 0.0_f64;
    for filter in FILTERS {
        slowest = slowest.max(milliseconds(owner.get(&format!("/events?{filter}"))).await);
    }
    report::row("A filter of that log, slowest of six", slowest, "ms", "", Target::AtMost(50.0));
    let opening = milliseconds(owner.get("/state?customerLimit=100")).await;
    let mut slowest = 0.0_f64;
    for seed in 0..30 {
        slowest = slowest.max(milliseconds(slide(seed)).await);
    }
    let detail = format!("opening the console {:.1} s", opening / 1000.0);
    report::row(
        "A move of its slider, slowest of thirty",
        slowest,
        "ms",
        &detail,
        Target::AtMost(300.0),
    );

    // They are those that share the big one's writer.
    let mut tills = Vec::new();
    while tills.len() < 2 {
        let shop = fleet.server.shop().await;
        if writer_of(&shop.id) != writer_of(&big.id) {
            continue;
        }
        tills.push((shop.owner.keeping_connections(), format!("{}/stamps", shop.customer().await)));
    }
    let served = Cell::new(0);
    let reads = async {
        tokio::join!(
            join_all(
                (0..12).map(|_| again(&served, async |_| owner.get("/events?type=VoteCast").await))
            ),
            join_all((0..6).map(|client| again(&served, move |n| slide(client * 1000 + n)))),
            again(&served, async |_| owner.get("/insights?days=366").await),
            again(&served, async |_| owner.get("/insights/customers?list=notSeen").await),
            again(&served, async |_| owner.post("/verifications", json!({})).await),
            again(&served, async |_| owner.get("/customers.xlsx").await),
        )
    };
    let latencies = tokio::select! {
        latencies = stamp_for_a_while(fleet, &tills) => latencies,
        _ = reads => unreachable!(),
    };
    assert!(served.get() > 0, "no heavy read was served");
    report_p99("A small business's stamp during its heaviest reads, p99", latencies);

    let outdate = format!("update snapshots set version = 0 where business_id = '{}'", big.id);
    fleet.server.database.run(&outdate).await;
    let latencies = tokio::select! {
        latencies = stamp_for_a_while(fleet, &tills) => latencies,
        _ = async { owner.patch("/card", json!({ "reward": "Pan" })).await.expect_ok(); std::future::pending::<()>().await } => unreachable!(),
    };
    report_p99("The same, while its snapshots are made again, p99", latencies);
}

async fn again<Call: Future<Output = Answer>>(served: &Cell<u32>, call: impl Fn(u64) -> Call) {
    for round in 0.. {
        // The big business may be told to wait. Nothing else may go wrong.
        let answer = call(round).await;
        assert!([200, 503].contains(&answer.status), "{}", answer.text);
        served.set(served.get() + u32::from(answer.status == 200));
    }
}

/// Fails if any stamp does.
async fn stamp_for_a_while(fleet: &Fleet, tills: &[(Client, String)]) -> Vec<f64> {
    let (started, mut latencies) = (Instant::now(), Vec::new());
    for (till, path) in tills.iter().cycle().take_while(|_| started.elapsed() < STRAIN) {
        latencies.push(milliseconds(keyed(till).post(path, json!({}))).await);
        fleet.acknowledge(1);
        sleep(POLL).await;
    }
    latencies
}

pub async fn milliseconds(call: impl Future<Output = Answer>) -> f64 {
    let started = Instant::now();
    call.await.expect_ok();
    started.elapsed().as_secs_f64() * 1000.0
}

pub fn report_p99(work: &str, mut latencies: Vec<f64>) {
    latencies.sort_by(f64::total_cmp);
    let (count, p99) = (latencies.len(), latencies[latencies.len() * 99 / 100]);
    let detail = format!("{count} stamps, none failed; slowest {:.0} ms", latencies[count - 1]);
    report::row(work, p99, "ms", &detail, Target::AtMost(100.0));
}
