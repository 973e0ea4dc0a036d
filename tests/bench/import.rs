//! A large import, and what it does to that business's till meanwhile.

use std::time::Instant;

use crate::{
    fleet::Fleet,
    load::keyed,
    report::{self, Target},
    support::*,
};

const ROWS: usize = 100_000;

pub async fn run(fleet: Fleet) {
    let rows: String =
        (0..ROWS).map(|n| format!("María Gómez {n},33{n:08},maria{n}@example.com,7\n")).collect();
    let mut file = format!("Nombre,Teléfono,Email,Sellos\n{rows}").into_bytes();
    for format in ["CSV", "XLSX"] {
        let shop = fleet.server.shop().await;
        let (maria, started, mut slowest) = (shop.customer().await, Instant::now(), 0.0_f64);
        let till = async {
            loop {
                let tapped = Instant::now();
                keyed(&shop.owner).post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
                slowest = slowest.max(tapped.elapsed().as_secs_f64() * 1000.0);
                tokio::time::sleep(POLL * 5).await;
            }
        };
        let report = tokio::select! {
            answer = shop.import("", file) => answer.expect_ok(),
            () = till => unreachable!(),
        };
        let seconds = started.elapsed().as_secs_f64();
        assert_eq!(report["created"], ROWS);
        let detail = format!("slowest stamp meanwhile {slowest:.0} ms");
        report::row(
            &format!("Import of 100,000 rows, {format}"),
            seconds,
            "s",
            &detail,
            Target::AtMost(30.0),
        );
        fleet.catch_up().await;
        let export = shop.owner.get("/customers.xlsx").await;
        assert_eq!(export.status, 200);
        file = export.bytes;
    }
    let peak = fleet.server.process.peak_megabytes() as f64;
    report::row(
        "Server memory in those imports and their exports, peak",
        peak,
        "MB",
        "",
        Target::AtMost(300.0),
    );
}
