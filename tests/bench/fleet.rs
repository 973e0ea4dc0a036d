//! A server, and businesses and customers made through its API.

use std::{cell::Cell, time::Instant};

use futures_util::{StreamExt, stream};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{
    load::{Measure, request, send},
    support::*,
};

const GIVEN_NAMES: [&str; 7] = ["María", "José", "Ximena", "Andrés", "Lucía", "Tomás", "Itzel"];
const SURNAMES: [&str; 5] = ["Gómez", "Núñez", "Peña", "Ruiz", "López"];

pub struct Fleet {
    pub server: Server,
    acknowledged: Cell<usize>,
}

pub struct Owner {
    pub id: String,
    pub slug: String,
    pub token: String,
}

impl Fleet {
    pub async fn start(keeper: &Server) -> Self {
        Self::with(keeper, &[]).await
    }

    pub async fn on_clock(keeper: &Server, clock: &Clock) -> Self {
        Self::with(keeper, &["--clock-file", &clock.file()]).await
    }

    pub async fn with(keeper: &Server, more_flags: &[&str]) -> Self {
        let flags = flags_with(&[&["--no-rate-limits"], more_flags].concat());
        let server = Server::on(&keeper.database.sibling().await, &flags);
        Self { server, acknowledged: Cell::new(0) }
    }

    pub async fn register(&self, count: usize) -> Vec<Owner> {
        let register = async |_| {
            let name = uuid::Uuid::new_v4().simple().to_string();
            let body = json!({ "businessName": name, "email": format!("{name}@example.com"), "password": PASSWORD });
            let session = self.server.visitor.post("/auth/register", body).await.is(201);
            Owner {
                id: text(&session["business"]["id"]),
                slug: name,
                token: text(&session["token"]),
            }
        };
        stream::iter(0..count).map(register).buffered(8).collect().await
    }

    /// Returns a stamp for each new customer, in random order.
    pub async fn enroll(&self, owners: &[Owner], each: usize) -> Vec<String> {
        let enrolments: Vec<String> = (0..each)
            .flat_map(|n| owners.iter().map(move |owner| (n, owner)))
            .map(|(n, owner)| owner.enrolment(n))
            .collect();
        send(&self.server, &enrolments, enrolments.len(), enrolments.len().min(64));

        let mut stamps = Vec::new();
        for owner in owners {
            let query = format!(
                "select customer_id::text from contacts where business_id = '{}'",
                owner.id
            );
            let ids = self.server.database.texts(&query).await;
            stamps.extend(
                ids.iter()
                    .map(|id| owner.request("POST", &format!("/customers/{id}/stamps"), "{}")),
            );
        }
        self.catch_up().await;
        shuffled(stamps)
    }

    pub fn stamp(&self, stamps: &[String], count: usize, connections: usize) -> Measure {
        let measure = send(&self.server, stamps, count, connections);
        self.acknowledge(count);
        measure
    }

    pub fn acknowledge(&self, stamps: usize) {
        self.acknowledged.set(self.acknowledged.get() + stamps);
    }

    /// Waits for the projectors without driving them, and returns how many seconds that took.
    pub async fn catch_up(&self) -> f64 {
        let started = Instant::now();
        let behind = "select count(*) from checkpoints c join logs l using (business_id) where c.position < l.position";
        eventually("the projections catch up", async || {
            self.server.database.number(behind).await == 0
        })
        .await;
        started.elapsed().as_secs_f64()
    }

    pub async fn assert_books_balance(&self) {
        self.catch_up().await;
        for total in [
            "select sum((data ->> 'quantity')::int) from events",
            "select sum(stamps) from customer_cards",
            "select sum(total_stamps) from admin_summaries",
        ] {
            assert_eq!(
                self.server.database.number(total).await,
                self.acknowledged.get() as i64,
                "{total}"
            );
        }
        // The rows behind insights are packed, so no query adds them up.
        self.server.cli(&["audit", "verify"]).await.expect_ok();
        eprintln!(
            "{} acknowledged stamps equal the log and the read tables.",
            self.acknowledged.get()
        );
    }
}

impl Owner {
    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        request(method, &format!("/businesses/{}{path}", self.id), &self.token, body)
    }

    /// Whoever has that session, which may be a cashier's.
    pub fn of(shop: &Shop, session: &Value) -> Self {
        Self { id: shop.id.clone(), slug: shop.slug.clone(), token: text(&session["token"]) }
    }

    pub fn enrolment(&self, customer: usize) -> String {
        let name = format!("{} {} {customer}", GIVEN_NAMES[customer % 7], SURNAMES[customer % 5]);
        self.request(
            "POST",
            "/customers",
            &json!({ "name": name, "phone": nth_phone(customer) }).to_string(),
        )
    }

    pub fn lookup(&self, customer: usize) -> String {
        let body = json!({ "phone": nth_phone(customer) }).to_string();
        request("POST", &format!("/public/{}/lookup", self.slug), "", &body)
    }
}

pub fn shuffled(mut requests: Vec<String>) -> Vec<String> {
    requests.shuffle(&mut StdRng::seed_from_u64(1));
    requests
}

/// A real server's pool and metrics, which the tests' servers do without.
pub fn flags_with<'a>(more: &[&'a str]) -> Vec<&'a str> {
    let flags = "--default-plan Pro --database-connections 12 --metrics-listen 127.0.0.1:0";
    flags.split(' ').chain(more.iter().copied()).collect()
}
