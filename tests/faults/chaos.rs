//! Two servers on one database take every kind of command while they, and PostgreSQL, are killed.
//! `LEALTAD_SOAK_FAULTS` sets how many faults there are, and `LEALTAD_SOAK_SEED` which.

use std::{
    collections::HashMap,
    env,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use nix::sys::signal::{Signal, kill};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::task::block_in_place;

use super::until_answered;
use crate::support::*;

const TILLS: u64 = 12;
const COMMANDS_BETWEEN_FAULTS: usize = 60;

struct Counter {
    shop: Shop,
    survey: String,
    /// What the acknowledged commands add up to, by customer id.
    cards: Mutex<HashMap<String, Card>>,
}

#[derive(Clone, Copy, Default)]
struct Card {
    stamps: i64,
    rewards: i64,
    votes: i64,
    events: i64,
}

struct Run {
    counters: Vec<Counter>,
    origins: [String; 2],
    answered: tokio::sync::watch::Sender<usize>,
    is_over: AtomicBool,
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

impl Run {
    async fn till(self: Arc<Self>, seed: u64) {
        let mut chance = StdRng::seed_from_u64(seed);
        while !self.is_over.load(Ordering::Relaxed) {
            let counter = self.counters.choose(&mut chance).unwrap();
            let mut known: Vec<String> = counter.cards.lock().unwrap().keys().cloned().collect();
            known.sort();
            let customer = known.choose(&mut chance).filter(|_| chance.random_bool(0.9));
            match customer {
                Some(id) if chance.random_bool(0.1) => self.mend(counter, id, &mut chance).await,
                _ => self.command(counter, customer, &mut chance).await,
            }
            self.answered.send_modify(|count| *count += 1);
        }
    }

    async fn command(&self, counter: &Counter, customer: Option<&String>, chance: &mut StdRng) {
        let Counter { shop, survey, .. } = counter;
        let quantity = chance.random_range(1..=4);
        let one = Card { events: 1, ..Card::default() };
        let (client, path, body, effect, refusals): (_, _, _, _, &[&str]) = match (
            customer,
            chance.random_range(0..10),
        ) {
            (None, _) => {
                let person = json!({ "name": "Ana", "phone": format!("55{:08}", chance.random_range(0..120)) });
                (
                    &shop.owner,
                    "/customers".to_owned(),
                    person,
                    one,
                    &["phone_taken", "plan_limit_reached"],
                )
            }
            (Some(id), 0) => {
                let vote = json!({ "customerId": id, "surveyId": survey, "option": 1 });
                (
                    &shop.public,
                    "/votes".to_owned(),
                    vote,
                    Card { stamps: 1, votes: 1, events: 2, ..one },
                    &["already_voted"],
                )
            }
            (Some(id), 1..3) => {
                let effect = Card { stamps: -10, rewards: 1, ..one };
                (
                    &shop.owner,
                    format!("/customers/{id}/redemptions"),
                    json!({}),
                    effect,
                    &["not_enough_stamps"],
                )
            }
            (Some(id), _) => {
                let body = json!({ "quantity": quantity });
                (
                    &shop.owner,
                    format!("/customers/{id}/stamps"),
                    body,
                    Card { stamps: quantity, ..one },
                    &[],
                )
            }
        };
        let answer = self.send(client, &path, &body, chance).await;
        if answer.status >= 300 {
            return assert!(refusals.iter().any(|code| answer.body["code"] == *code), "{answer:?}");
        }
        counter.count(customer.cloned().unwrap_or_else(|| text(&answer.body["id"])), effect);
    }

    /// Makes a duplicate card, stamps it by mistake, undoes that, and merges it into the customer's.
    async fn mend(&self, counter: &Counter, customer: &str, chance: &mut StdRng) {
        let owner = &counter.shop.owner;
        let phone = format!("33{:08}", chance.random_range(0..100_000_000));
        let details =
            json!({ "name": "Ana", "phone": phone, "stamps": 2, "acceptsPromotions": true });
        let duplicate = self.send(owner, "/customers", &details, chance).await;
        if duplicate.body["code"] == "plan_limit_reached" {
            return;
        }
        let id = text(&duplicate.is(201)["id"]);
        let mistake = self
            .send(owner, &format!("/customers/{id}/stamps"), &json!({}), chance)
            .await
            .expect_ok();
        let undo = json!({ "position": mistake["position"] });
        self.send(owner, &format!("/customers/{id}/reversals"), &undo, chance).await.expect_ok();
        self.send(
            owner,
            &format!("/customers/{customer}/merges"),
            &json!({ "sourceId": id }),
            chance,
        )
        .await
        .expect_ok();
        counter.count(customer.to_owned(), Card { stamps: 2, events: 7, ..Card::default() });
    }

    /// Tries either server under one key until there is an answer, and now and then once more.
    async fn send(&self, client: &Client, path: &str, body: &Value, chance: &mut StdRng) -> Answer {
        let client = client.keyed(&chance.random::<u128>().to_string());
        let either_server = || client.via(&self.origins[usize::from(rand::random::<bool>())]);
        let answer = until_answered(either_server, path, body).await;
        if chance.random_bool(0.1) && answer.status < 300 {
            let again = until_answered(either_server, path, body).await;
            assert_eq!(
                (again.status, &again.body["position"]),
                (answer.status, &answer.body["position"])
            );
        }
        answer
    }

    async fn more_commands(&self) {
        let target = *self.answered.borrow() + COMMANDS_BETWEEN_FAULTS;
        eventually("commands get through", async || *self.answered.borrow() >= target).await;
    }
}

impl Counter {
    fn count(&self, customer: String, effect: Card) {
        let mut cards = self.cards.lock().unwrap();
        let card = cards.entry(customer).or_default();
        card.stamps += effect.stamps;
        card.rewards += effect.rewards;
        card.votes += effect.votes;
        card.events += effect.events;
    }

    async fn assert_exact(&self, origin: &str) {
        let owner = self.shop.owner.via(origin);
        let cards = self.cards.lock().unwrap().clone();
        let found = owner.all("/customers").await;
        assert_eq!(found.len(), cards.len());
        for customer in found {
            let card = cards[&text(&customer["id"])];
            assert_eq!(
                (&customer["stamps"], &customer["rewardsRedeemed"]),
                (&json!(card.stamps), &json!(card.rewards))
            );
            assert!(card.stamps >= 0 && card.votes <= 1);
        }
        assert_eq!(
            owner.get("/survey/results").await.expect_ok()["total"],
            cards.values().map(|card| card.votes).sum::<i64>()
        );
        let verification = owner.post("/verifications", json!({})).await.expect_ok();
        assert_eq!(verification["problems"], json!([]));
        // The registration, the round and its opening come before the tills' events.
        assert_eq!(
            verification["position"],
            3 + cards.values().map(|card| card.events).sum::<i64>()
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_acknowledged_command_is_there_once_whatever_is_killed() {
    let (seed, faults) = (setting("LEALTAD_SOAK_SEED", 1), setting("LEALTAD_SOAK_FAULTS", 10));
    let keeper = Server::private(&[]);
    let mut servers = [keeper.twin(), keeper.twin()];
    let mut counters = Vec::new();
    for _ in 0..3 {
        let shop = servers[0].shop().await;
        counters.push(Counter {
            survey: shop.open_survey("¿Pan?").await,
            shop,
            cards: Mutex::default(),
        });
    }
    let origins = servers.each_ref().map(|server| server.process.origin.clone());
    let run =
        Arc::new(Run { counters, origins, answered: Default::default(), is_over: false.into() });
    let tills: Vec<_> =
        (0..TILLS).map(|till| tokio::spawn(run.clone().till(seed * TILLS + till))).collect();

    let mut chance = StdRng::seed_from_u64(seed);
    for fault in 0..faults {
        run.more_commands().await;
        let server = &mut servers[chance.random_range(0..2)];
        let postmaster = keeper.database.postmaster().unwrap();
        // Each kind once, then at random.
        match if fault < 5 { fault } else { chance.random_range(0..5) } {
            0 => block_in_place(|| server.restart(Signal::SIGKILL)),
            1 => block_in_place(|| server.restart(Signal::SIGTERM)),
            2 => kill(postmaster, Signal::SIGKILL).unwrap(),
            3 => kill(postmaster, Signal::SIGQUIT).unwrap(),
            _ => {
                let cut = "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'lealtad'";
                keeper.database.run(cut).await;
            }
        }
    }
    run.more_commands().await;
    run.is_over.store(true, Ordering::Relaxed);
    join_all(tills).await.into_iter().for_each(Result::unwrap);

    let fresh = keeper.twin();
    for counter in &run.counters {
        counter.assert_exact(&fresh.process.origin).await;
    }
    println!("seed {seed}: {} commands through {faults} faults", *run.answered.borrow());
}
