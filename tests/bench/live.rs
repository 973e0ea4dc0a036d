//! From a stamp's acknowledgement to the customer's open card.

use std::time::{Duration, Instant};

use tokio::{sync::mpsc, time::sleep_until};

use crate::{
    fleet::{Fleet, flags_with},
    report::{self, Target},
    support::*,
};

const BUSINESSES: usize = 50;
const CARDS_EACH: usize = 20;
const STAMPS_PER_CARD: usize = 10;
const PACE: Duration = Duration::from_millis(2);

pub async fn run(fleet: Fleet) {
    let owners = fleet.register(BUSINESSES).await;
    fleet.enroll(&owners, CARDS_EACH).await;
    let twin = Server::on(&fleet.server.database, &flags_with(&["--no-rate-limits"]));
    let visitor = fleet.server.visitor.keeping_connections();
    for (round, (place, watched)) in
        [("the same server", &fleet.server), ("another server", &twin)].into_iter().enumerate()
    {
        let (waits, mut measured) = mpsc::unbounded_channel();
        let mut cards = Vec::new();
        for owner in &owners {
            let query = format!(
                "select customer_id::text from contacts where business_id = '{}'",
                owner.id
            );
            for id in fleet.server.database.texts(&query).await {
                let mut stream = watched
                    .visitor
                    .events(&format!("/public/{}/cards/{id}/stream", owner.slug))
                    .await;
                stream.next().await;
                let till = visitor.signed_in(&json!({ "token": owner.token }));
                cards.push((till.at(&format!("/businesses/{}/customers/{id}", owner.id)), stream));
            }
        }
        // Neighbours in time belong to different businesses.
        let (count, start) = (cards.len(), Instant::now());
        for (number, (till, mut stream)) in cards.into_iter().enumerate() {
            let (turn, waits) =
                (number % CARDS_EACH * BUSINESSES + number / CARDS_EACH, waits.clone());
            tokio::spawn(async move {
                for stamp in 0..STAMPS_PER_CARD {
                    sleep_until((start + PACE * (stamp * count + turn) as u32).into()).await;
                    let answer = till
                        .keyed(&format!("{round} {number} {stamp}"))
                        .post("/stamps", json!({}))
                        .await
                        .expect_ok();
                    let acknowledged = Instant::now();
                    assert_eq!(stream.next().await.unwrap()["stamps"], answer["stamps"]);
                    waits.send(acknowledged.elapsed().as_secs_f64() * 1000.0).unwrap();
                }
            });
        }
        drop(waits);
        let mut all = Vec::new();
        while measured.recv_many(&mut all, count).await > 0 {}
        assert_eq!(all.len(), count * STAMPS_PER_CARD);
        all.sort_by(f64::total_cmp);
        let detail = format!(
            "{:.0} stamps/s; median {:.0} ms",
            all.len() as f64 / start.elapsed().as_secs_f64(),
            all[all.len() / 2]
        );
        report::row(
            &format!("Stamp to 1,000 live cards on {place}, p99"),
            all[all.len() * 99 / 100],
            "ms",
            &detail,
            Target::AtMost(100.0),
        );
        fleet.acknowledge(all.len());
    }
    fleet.assert_books_balance().await;
}
