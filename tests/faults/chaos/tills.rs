//! Careful clients that send every kind of command to either server, and count what is acknowledged.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::counter::Counter;
use crate::{faults::until_sent, support::*};

const CUSTOMERS: usize = 120;

pub struct Trade {
    pub counters: Vec<Counter>,
    pub origins: [String; 2],
    /// Commands that succeeded, each counted once however often it was sent.
    pub acknowledged: AtomicUsize,
    pub is_over: AtomicBool,
}

struct Visit<'a> {
    trade: &'a Trade,
    counter: &'a Counter,
    chance: &'a mut StdRng,
}

impl Trade {
    pub async fn till(self: Arc<Self>, seed: u64) {
        let mut chance = StdRng::seed_from_u64(seed);
        while !self.is_over.load(Ordering::Relaxed) {
            let counter = self.counters.choose(&mut chance).unwrap();
            let (customer, errand) =
                (counter.customer(chance.random_range(0..CUSTOMERS)), chance.random_range(0..20));
            let mut visit = Visit { trade: &self, counter, chance: &mut chance };
            match (customer, errand) {
                (None, _) => visit.enrol().await,
                (Some(id), 0) => visit.vote(&id).await,
                (Some(id), 1) => visit.mend(&id).await,
                (Some(id), 2..5) => visit.redeem(&id).await,
                (Some(id), 5..8) => visit.stamp_at_till(&id).await,
                (Some(id), 8..12) => visit.sell(&id).await,
                (Some(id), _) => visit.stamp(&id).await,
            }
        }
    }

    /// Tries either server under one key until there is an answer, and now and then once more.
    pub async fn send(&self, client: &Client, method: &str, path: &str, body: Value) -> Answer {
        let client = client.keyed(&rand::random::<u128>().to_string());
        let either_server = || client.via(&self.origins[usize::from(rand::random::<bool>())]);
        let answer = until_sent(either_server, method, path, &body).await;
        if answer.status < 300 {
            self.acknowledged.fetch_add(1, Ordering::Relaxed);
            if rand::random_bool(0.1) {
                let again = until_sent(either_server, method, path, &body).await;
                assert!(again.status < 300, "{again:?}");
                assert_eq!(again.body["position"], answer.body["position"]);
            }
        }
        answer
    }
}

impl Visit<'_> {
    async fn enrol(&mut self) {
        let phone = format!("55{:08}", self.chance.random_range(0..CUSTOMERS));
        let details = json!({ "name": "Ana", "phone": phone });
        if let Some(card) =
            self.unless("phone_taken", &self.counter.shop.owner, "/customers", details).await
        {
            self.counter.count(&text(&card["id"]), (0, 0), &["CustomerEnrolled"]);
        }
    }

    async fn vote(&self, id: &str) {
        let vote = json!({ "customerId": id, "surveyId": self.counter.survey, "option": 1 });
        if self.unless("already_voted", &self.counter.shop.public, "/votes", vote).await.is_some() {
            self.counter.count(id, (1, 0), &["VoteCast", "StampsAdded"]);
        }
    }

    async fn redeem(&self, id: &str) {
        let path = format!("/customers/{id}/redemptions");
        if self.unless("not_enough_stamps", &self.counter.till, &path, json!({})).await.is_some() {
            self.counter.count(id, (-10, 1), &["RewardRedeemed"]);
        }
    }

    /// And hands over a gift that waits.
    async fn stamp(&mut self, id: &str) {
        let (owner, quantity) = (&self.counter.shop.owner, self.chance.random_range(1..=4));
        let card = self
            .post(owner, &format!("/customers/{id}/stamps"), json!({ "quantity": quantity }))
            .await;
        self.counter.count(id, (quantity, 0), &["StampsAdded"]);
        let Some(gift) = card["gifts"].get(0) else { return };
        let path = format!("/customers/{id}/redemptions");
        if self
            .unless("gift_not_available", owner, &path, json!({ "giftId": gift["id"] }))
            .await
            .is_some()
        {
            self.counter.count(id, (0, 0), &["GiftRedeemed"]);
        }
    }

    /// The owner settles a visit that the limit holds.
    async fn stamp_at_till(&mut self, id: &str) {
        let Counter { shop, till, .. } = self.counter;
        let visit =
            self.post(till, &format!("/customers/{id}/stamps"), json!({ "quantity": 3 })).await;
        match visit["heldId"].as_str() {
            None => self.counter.count(id, (3, 0), &["StampsAdded"]),
            Some(held) if self.chance.random_bool(0.5) => {
                self.post(&shop.owner, &format!("/held-stamps/{held}/approval"), json!({})).await;
                self.counter.count(id, (3, 0), &["StampsHeld", "StampsAdded"]);
            }
            Some(held) => {
                self.trade
                    .send(&shop.owner, "DELETE", &format!("/held-stamps/{held}"), json!({}))
                    .await
                    .is(204);
                self.counter.count(id, (0, 0), &["StampsHeld", "HeldStampsDeclined"]);
            }
        }
    }

    async fn sell(&mut self, id: &str) {
        self.order(id).await;
        self.counter.count(id, (2, 0), &["StampsAdded"]);
    }

    /// Makes a duplicate card, undoes a stamp and refunds a sale on it, and merges it into the customer's.
    async fn mend(&mut self, customer: &str) {
        let Counter { shop: Shop { owner, .. }, point_of_sale, .. } = self.counter;
        let phone = format!("33{:08}", self.chance.random_range(0..100_000_000));
        let details = json!({ "name": "Ana", "phone": phone, "stamps": 2 });
        let id = text(&self.post(owner, "/customers", details).await["id"]);
        let mistake = self.post(owner, &format!("/customers/{id}/stamps"), json!({})).await;
        self.post(
            owner,
            &format!("/customers/{id}/reversals"),
            json!({ "position": mistake["position"] }),
        )
        .await;
        let order = self.order(&id).await;
        self.post(point_of_sale, &format!("/sales/{order}/refund"), json!({})).await;
        self.post(owner, &format!("/customers/{customer}/merges"), json!({ "sourceId": id })).await;
        let entries = ["CustomerEnrolled", "OpeningBalanceGiven", "StampsAdded", "StampsAdded"];
        self.counter.count(customer, (2, 0), &entries);
        self.counter.count(customer, (0, 0), &["StampsReversed", "SaleRefunded", "CardMergedIn"]);
    }

    async fn order(&mut self, customer: &str) -> String {
        let order = self.chance.random::<u128>().to_string();
        let sale = json!({ "orderId": order, "customerId": customer, "quantity": 2 });
        self.post(&self.counter.point_of_sale, "/sales", sale).await;
        order
    }

    async fn post(&self, client: &Client, path: &str, body: Value) -> Value {
        let answer = self.trade.send(client, "POST", path, body).await;
        assert!(answer.status < 300, "{path}: {answer:?}");
        answer.body
    }

    /// `None` for the one refusal that the other tills can cause.
    async fn unless(
        &self,
        refusal: &str,
        client: &Client,
        path: &str,
        body: Value,
    ) -> Option<Value> {
        let answer = self.trade.send(client, "POST", path, body).await;
        assert!(answer.status < 300 || answer.body["code"] == refusal, "{path}: {answer:?}");
        (answer.status < 300).then_some(answer.body)
    }
}
