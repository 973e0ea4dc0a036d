//! Whether one request costs more in a larger business, or for a customer with a longer history.

use crate::{
    fleet::{Fleet, Owner, shuffled},
    load::send,
    report::{self, median},
};

const ROUNDS: usize = 5;
const REQUESTS: usize = 300;
const SEARCHES: [&str; 6] = ["mar", "ximena%20pe", "gomez", "lopez%20jose", "550000", "0042"];

pub async fn run(fleet: Fleet) {
    let owners = fleet.register(2).await;
    let stamps =
        [fleet.enroll(&owners[..1], 10_000).await, fleet.enroll(&owners[1..], 100_000).await];
    let of_both = |requests: &dyn Fn(&Owner, usize) -> Vec<String>| {
        [requests(&owners[0], 10_000), requests(&owners[1], 100_000)]
    };
    let read = |requests: &[String]| send(&fleet.server, requests, REQUESTS, 1).median;
    let stamp = |requests: &[String]| fleet.stamp(requests, REQUESTS, 1).median;

    let searches = of_both(&|owner, _| {
        SEARCHES.map(|q| owner.request("GET", &format!("/customers?q={q}"), "")).into()
    });
    let lookups = of_both(&|owner, customers| {
        shuffled((0..customers).step_by(7).map(|n| owner.lookup(n)).collect())
    });
    let dashboards = of_both(&|owner, _| vec![owner.request("GET", "/customers", "")]);
    compare("Search, 100,000 against 10,000 customers", &searches, read);
    compare("Lookup, the same", &lookups, read);
    compare("Dashboard, the same", &dashboards, read);
    compare("Stamp, the same", &stamps.each_ref().map(|all| all[..REQUESTS].to_vec()), stamp);

    let (newcomers, regular) = (&stamps[0][1000..2000], &stamps[0][2000..2001]);
    fleet.stamp(newcomers, 9 * newcomers.len(), 64);
    fleet.stamp(regular, 10_000, 64);
    fleet.catch_up().await;
    compare(
        "Stamp, a customer with 10,000 events against ones with 10",
        &[newcomers.to_vec(), regular.to_vec()],
        stamp,
    );
    fleet.assert_books_balance().await;
}

/// Takes turns between the two, so that a busy moment of the machine falls on both.
fn compare(work: &str, [small, large]: &[Vec<String>; 2], time: impl Fn(&[String]) -> f64) {
    let (small, large) = (0..ROUNDS).map(|_| (time(small), time(large))).unzip();
    report::growth(work, median(small), median(large));
}
