//! One business, and what its acknowledged commands add up to.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Mutex,
};

use crate::support::*;

/// Every type that the tills cause directly. Gifts are the rules' doing, which the verifier checks.
const COUNTED: &str = "CustomerEnrolled OpeningBalanceGiven StampsAdded StampsReversed RewardRedeemed VoteCast \
                       CardMergedIn SaleRefunded StampsHeld HeldStampsDeclined GiftRedeemed";

pub struct Counter {
    pub shop: Shop,
    pub survey: String,
    pub till: Client,
    pub point_of_sale: Client,
    receiver: Receiver,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    /// Stamps and rewards, by customer id.
    cards: BTreeMap<String, (i64, i64)>,
    events: BTreeMap<&'static str, i64>,
}

impl Counter {
    pub async fn open(server: &Server) -> Self {
        let shop = server.shop().await;
        let rules = json!({
            "milestones": [{ "stamps": 6, "reward": "Una concha" }],
            "cashierLimits": { "stampsPerDay": 4 },
        });
        shop.owner.patch("/program", rules).await.expect_ok();
        Self {
            survey: shop.open_survey("¿Pan?").await,
            till: shop.pair_till("Barra", None).await.business,
            point_of_sale: shop.key("serve").await.business,
            receiver: Receiver::of_types(&shop.owner, json!(["customer.enrolled"])).await,
            books: Mutex::default(),
            shop,
        }
    }

    pub fn customer(&self, number: usize) -> Option<String> {
        self.books.lock().unwrap().cards.keys().nth(number).cloned()
    }

    pub fn count(&self, customer: &str, (stamps, rewards): (i64, i64), events: &[&'static str]) {
        let mut books = self.books.lock().unwrap();
        let card = books.cards.entry(customer.to_owned()).or_default();
        *card = (card.0 + stamps, card.1 + rewards);
        events.iter().for_each(|event| *books.events.entry(event).or_default() += 1);
    }

    /// Returns how many webhooks arrived.
    pub async fn assert_exact(&self, server: &Server) -> usize {
        let owner = self.shop.owner.via(&server.process.origin);
        let Books { cards, events } = std::mem::take(&mut *self.books.lock().unwrap());
        let number = |value: &Value| value.as_i64().unwrap();
        let found = owner.all("/customers").await.into_iter();
        let found = found
            .map(|it| (text(&it["id"]), (number(&it["stamps"]), number(&it["rewardsRedeemed"]))));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), cards);

        let acknowledged = |name: &str| events.get(name).copied().unwrap_or(0);
        for name in COUNTED.split(' ') {
            let stored = format!(
                "select count(*) from events where business_id = '{}' and type = '{name}'",
                self.shop.id
            );
            assert_eq!(server.database.number(&stored).await, acknowledged(name), "{name}");
        }
        assert_eq!(
            owner.get("/survey/results").await.expect_ok()["total"],
            acknowledged("VoteCast")
        );
        assert_eq!(
            owner.post("/verifications", json!({})).await.expect_ok()["problems"],
            json!([])
        );

        let arrived = || {
            self.receiver
                .posts()
                .iter()
                .map(|post| post.headers["webhook-id"].clone())
                .collect::<HashSet<_>>()
                .len()
        };
        let enrolments = acknowledged("CustomerEnrolled") as usize;
        eventually("each enrolment's webhook arrives", async || arrived() >= enrolments).await;
        assert_eq!(arrived(), enrolments);
        enrolments
    }
}
