//! The commands that go through a whole log, at a tenth of its length and at all of it.

use std::{process::Stdio, thread::sleep, time::Instant};

use crate::{
    baselines::Baselines,
    fleet::Fleet,
    neighbours,
    report::{self, Target, median},
    support::{BINARY, POLL, command, process::peak_megabytes},
};

const CUSTOMERS: usize = 10_000;
const EVENTS: usize = 1_000_000;

pub async fn run(fleet: Fleet, baselines: &Baselines) {
    let owners = fleet.register(1).await;
    let stamps = fleet.enroll(&owners, CUSTOMERS).await;
    let commands = [
        ("Rebuild of all projections", vec!["projections", "rebuild"], Some(4.0)),
        ("Verification", vec!["audit", "verify"], Some(8.0)),
        ("Export", vec!["audit", "export", "--business", &owners[0].id], None),
    ];
    fleet.stamp(&stamps, EVENTS / 10 - CUSTOMERS, 256);
    fleet.catch_up().await;
    let at_a_tenth = commands.each_ref().map(|(_, arguments, _)| time(&fleet, arguments).1);

    fleet.stamp(&stamps, EVENTS - EVENTS / 10, 256);
    fleet.catch_up().await;
    for ((work, arguments, factor), smaller) in commands.into_iter().zip(at_a_tenth) {
        let round = |_| (time(&fleet, &arguments), factor.map(|_| baselines.updates()));
        let ((seconds, megabytes), updates): ((Vec<f64>, Vec<u64>), Vec<_>) =
            (0..3).map(round).unzip();
        if let Some(factor) = factor {
            let events_per_second = EVENTS as f64 / median(seconds);
            report::rate(
                &format!("{work}, 1,000,000 events"),
                events_per_second,
                ("U", median(updates.into_iter().flatten().collect())),
                factor,
            );
        }
        let peak = megabytes.into_iter().max().unwrap();
        report::memory(
            &format!("{work}, peak memory"),
            peak,
            &format!("{smaller} MB at a tenth of the log"),
        );
    }
    neighbours::run(&fleet, &owners[0], EVENTS as i64).await;
    fleet.assert_books_balance().await;
    delete(&fleet, &owners[0].id).await;
}

async fn delete(fleet: &Fleet, business_id: &str) {
    let admin = fleet.server.admin().await;
    let started = Instant::now();
    admin.delete(&format!("/admin/businesses/{business_id}")).await.is(204);
    let answered = started.elapsed().as_secs_f64();
    let is_left =
        format!("select (exists (select from events where business_id = '{business_id}'))::int");
    while fleet.server.database.number(&is_left).await == 1 {
        tokio::time::sleep(POLL * 25).await;
    }
    let purged = format!("purged in {:.0} s", started.elapsed().as_secs_f64());
    report::row(
        "Deleting that business, until its answer",
        answered,
        "s",
        &purged,
        Target::AtMost(1.0),
    );
}

/// The seconds and the megabytes that a command takes.
fn time(fleet: &Fleet, arguments: &[&str]) -> (f64, u64) {
    let (started, mut peak) = (Instant::now(), 0);
    let mut program = command(BINARY);
    program.args(arguments).args(["--database-url", &fleet.server.database.url]);
    let mut child = program.stdout(Stdio::null()).spawn().unwrap();
    while let Some(so_far) = peak_megabytes(child.id()) {
        peak = so_far;
        sleep(POLL);
    }
    assert!(child.wait().unwrap().success());
    (started.elapsed().as_secs_f64(), peak)
}
