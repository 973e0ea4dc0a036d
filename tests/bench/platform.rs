//! What the number of businesses costs: the admin's list, and a server with nothing to do.

use std::{fs, thread::sleep, time::Duration};

use crate::{
    fleet::Fleet,
    load::{request, send},
    report::{self, Target},
    support::*,
};

const IDLE: Duration = Duration::from_secs(40);
const TICKS_PER_SECOND: f64 = 100.0;

pub async fn run(fleet: Fleet) {
    fleet.server.admin().await;
    let token =
        text(&fleet.server.log_in("admin@example.com", PASSWORD).await.expect_ok()["token"]);
    let list = [request("GET", "/admin/businesses", &token, "")];
    fleet.register(1000).await;
    let small = send(&fleet.server, &list, 3000, 1).median;
    fleet.register(9000).await;
    let large = send(&fleet.server, &list, 3000, 1).median;
    report::growth("Admin list, 10,000 against 1,000 businesses", small, large);

    // Otherwise the clean-up after the load would be counted as idling.
    fleet.server.database.run("vacuum analyze").await;
    fleet.server.database.run("checkpoint").await;
    let processes =
        [fleet.server.process.id() as i32, fleet.server.database.postmaster().unwrap().as_raw()];
    let before = cpu_seconds(processes);
    sleep(IDLE);
    let share = (cpu_seconds(processes) - before) / IDLE.as_secs_f64() * 100.0;
    report::row(
        "Idle with 10,000 businesses, PostgreSQL included",
        share,
        "% of a core",
        "",
        Target::AtMost(2.0),
    );
}

/// Of these processes and their children, living and ended.
fn cpu_seconds(roots: [i32; 2]) -> f64 {
    let ticks_of = |stat: String| {
        let (id, rest) = (stat.split(' ').next()?, stat.rsplit_once(") ")?.1);
        let fields: Vec<&str> = rest.split(' ').collect();
        let is_ours =
            [id, fields[1]].iter().any(|id| id.parse().is_ok_and(|id| roots.contains(&id)));
        is_ours
            .then(|| fields[11..15].iter().map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>())
    };
    let stats = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("stat")).ok());
    stats.filter_map(ticks_of).sum::<f64>() / TICKS_PER_SECOND
}
