//! How long a server takes to refuse each hostile file, and what that costs it in memory.

use std::time::Instant;

use crate::{
    fleet::Fleet,
    report::{self, Target},
    support::*,
};

pub async fn run(keeper: &Server) {
    let (mut slowest, mut largest) = ((0.0, ""), (0, ""));
    for (what, file) in files::OVERSIZED.into_iter().chain(files::NUMEROUS) {
        let (server, file) = (Fleet::start(keeper).await.server, file());
        let (shop, started) = (server.shop().await, Instant::now());
        shop.import("dryRun=true", file).await.is(422);
        let (seconds, megabytes) =
            (started.elapsed().as_secs_f64(), server.process.peak_megabytes());
        eprintln!("{what}: {seconds:.2} s, {megabytes} MB");
        slowest = if seconds > slowest.0 { (seconds, what) } else { slowest };
        largest = largest.max((megabytes, what));
    }
    report::row("Refusing a hostile file, slowest", slowest.0, "s", slowest.1, Target::AtMost(2.0));
    report::row("The same, peak memory", largest.0 as f64, "MB", largest.1, Target::AtMost(300.0));

    let server = Fleet::start(keeper).await.server;
    let rows = format!("Nombre,Teléfono\n{}", format!("{},1\n", "a".repeat(250)).repeat(199_000));
    server.shop().await.import("dryRun=true", rows).await.expect_ok();
    let peak = server.process.peak_megabytes() as f64;
    report::row(
        "A 50 MB file with every row rejected, peak memory",
        peak,
        "MB",
        "",
        Target::AtMost(300.0),
    );
}
