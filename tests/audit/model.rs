//! Random commands against a model that shares no code with the product.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedMutRandom};

use crate::support::*;

const SEEDS: u64 = 4;
const COMMANDS: usize = 200;
const PHONES: usize = 8;

#[derive(Default)]
struct Model {
    /// In order of enrolment.
    cards: Vec<Card>,
    goal: i64,
    survey: String,
    is_open: bool,
    votes: [i64; 2],
}

#[derive(Default)]
struct Card {
    path: String,
    phone: String,
    stamps: i64,
    given: i64,
    rewards: i64,
    voted_in: String,
    /// Each position that can be reversed, and the stamps that it moved.
    entries: Vec<(Value, i64)>,
}

impl Model {
    async fn step(&mut self, shop: &Shop, chance: &mut StdRng, number: usize) {
        let phone = format!("55{:08}", chance.random_range(0..PHONES));
        let holder = self.cards.iter().position(|card| card.phone == phone);
        let action = if self.cards.is_empty() { 0 } else { chance.random_range(0..24) };
        let chosen = chance.random_range(0..self.cards.len().max(1));
        match action {
            0..3 => {
                let stamps = chance.random_range(0..3) * 4;
                let details = json!({ "name": "Ana", "phone": phone, "stamps": stamps, "acceptsPromotions": stamps == 4 });
                let answer = shop.owner.post("/customers", details).await;
                if succeeds(&answer, holder.map(|_| "phone_taken")) {
                    let path = format!("/customers/{}", text(&answer.body["id"]));
                    self.cards.push(Card { path, phone, stamps, given: stamps, ..Card::default() });
                }
            }
            3 => drop(shop.owner.delete(&self.cards.remove(chosen).path).await.is(204)),
            4 => {
                let answer =
                    shop.owner.patch(&self.cards[chosen].path, json!({ "phone": phone })).await;
                if succeeds(
                    &answer,
                    holder.filter(|&holder| holder != chosen).map(|_| "phone_taken"),
                ) {
                    self.cards[chosen].phone = phone;
                }
            }
            5 => {
                self.goal = chance.random_range(3..=12);
                shop.owner
                    .patch("/card", json!({ "stampsPerReward": self.goal }))
                    .await
                    .expect_ok();
            }
            6 => {
                self.survey = shop.open_survey(&format!("¿{number}?")).await;
                (self.is_open, self.votes) = (true, [0, 0]);
            }
            7 => {
                self.is_open = !self.is_open;
                shop.owner.patch("/survey", json!({ "isEnabled": self.is_open })).await.expect_ok();
            }
            8..11 => self.vote(shop, chosen, chance.random_range(1..=2)).await,
            11..14 => self.cards[chosen].redeem(shop, self.goal).await,
            14..17 => self.cards[chosen].reverse(shop, chance).await,
            17 => self.merge(shop, chosen, chance.random_range(0..self.cards.len())).await,
            _ => self.cards[chosen].stamp(shop, chance.random_range(-1..8)).await,
        }
    }

    async fn merge(&mut self, shop: &Shop, source: usize, survivor: usize) {
        let answer = shop.merge(&self.cards[source].path, &self.cards[survivor].path).await;
        if succeeds(&answer, (source == survivor).then_some("same_customer")) {
            let gone = std::mem::take(&mut self.cards[source]);
            let card = &mut self.cards[survivor];
            card.stamps += gone.stamps;
            card.given += gone.given;
            card.rewards += gone.rewards;
            card.voted_in = gone.voted_in.max(card.voted_in.clone());
            card.entries.extend(gone.entries);
            // The old id must work from now on as well as the survivor's own.
            card.path = gone.path;
            self.cards.remove(source);
        }
    }

    async fn vote(&mut self, shop: &Shop, chosen: usize, option: i64) {
        let card = &mut self.cards[chosen];
        let refusal = (!self.is_open).then_some("survey_not_active");
        let refusal = refusal.or((card.voted_in == self.survey).then_some("already_voted"));
        if succeeds(&shop.vote(&card.path, &self.survey, option).await, refusal) {
            (card.stamps, card.given, card.voted_in) =
                (card.stamps + 1, card.given + 1, self.survey.clone());
            self.votes[option as usize - 1] += 1;
        }
    }

    fn view(&self) -> Value {
        let cards: Vec<Value> =
            self.cards.iter().map(|card| json!([card.stamps, card.rewards])).collect();
        let given: i64 = self.cards.iter().map(|card| card.given).sum();
        json!({ "cards": cards, "given": given, "votes": self.votes, "goal": self.goal })
    }
}

impl Card {
    async fn stamp(&mut self, shop: &Shop, asked: i64) {
        let (answer, quantity) = (shop.stamp(&self.path, asked).await, asked.max(1));
        (self.stamps, self.given) = (self.stamps + quantity, self.given + quantity);
        assert_eq!(answer["stamps"], self.stamps);
        self.entries.push((answer, quantity));
    }

    async fn redeem(&mut self, shop: &Shop, goal: i64) {
        let answer = shop.redeem(&self.path).await;
        if succeeds(&answer, (self.stamps < goal).then_some("not_enough_stamps")) {
            (self.stamps, self.rewards) = (self.stamps - goal, self.rewards + 1);
            self.entries.push((answer.body, -goal));
        }
    }

    async fn reverse(&mut self, shop: &Shop, chance: &mut StdRng) {
        let Some((entry, moved)) = self.entries.choose_mut(chance) else { return };
        let refusal = (*moved == 0).then_some("already_reversed");
        let refusal = refusal.or((*moved > self.stamps).then_some("stamps_already_spent"));
        if succeeds(&shop.reverse(&self.path, entry).await, refusal) {
            self.stamps -= *moved;
            self.given -= (*moved).max(0);
            self.rewards -= i64::from(*moved < 0);
            *moved = 0;
        }
    }
}

/// Asserts the outcome that the model predicts.
fn succeeds(answer: &Answer, refusal: Option<&str>) -> bool {
    assert_eq!(answer.body["code"].as_str(), refusal);
    refusal.is_none()
}

fn view(customers: &[Value], given: &Value, survey: &Value, business: &Value) -> Value {
    let cards: Vec<Value> =
        customers.iter().map(|one| json!([one["stamps"], one["rewardsRedeemed"]])).collect();
    let votes = [0, 1].map(|option| survey["options"][option]["count"].clone());
    json!({ "cards": cards, "given": given, "votes": votes, "goal": business["cardSettings"]["stampsPerReward"] })
}

async fn read_tables(shop: &Shop, admin: &Client) -> Value {
    shop.assert_verifies().await;
    let mut customers = shop.owner.all("/customers").await;
    customers.reverse();
    let summary = admin.get(&format!("/admin/businesses?q={}", shop.email)).await.expect_ok();
    let (results, business) =
        (shop.owner.get("/survey/results").await.expect_ok(), shop.owner.get("").await.expect_ok());
    view(&customers, &summary["items"][0]["totalStamps"], &results, &business)
}

async fn replay(shop: &Shop, position: i64) -> Value {
    let state = shop.owner.get(&format!("/state?position={position}")).await.expect_ok();
    view(
        state["customers"].as_array().unwrap(),
        &state["totals"]["stampsGiven"],
        &state["survey"],
        &state,
    )
}

#[tokio::test]
async fn the_read_tables_a_rebuild_and_a_replay_all_equal_the_model() {
    let server = Server::start().await;
    let admin = server.admin().await;
    for seed in 0..SEEDS {
        let (shop, mut chance) = (server.shop().await, StdRng::seed_from_u64(seed));
        let survey = shop.open_survey("¿Pan?").await;
        let mut model = Model { goal: 10, survey, is_open: true, ..Model::default() };
        let mut past = Vec::new();
        for number in 1..=COMMANDS {
            model.step(&shop, &mut chance, number).await;
            if number % 25 == 0 {
                assert_eq!(
                    read_tables(&shop, &admin).await,
                    model.view(),
                    "seed {seed}, command {number}"
                );
                past.push((shop.head().await, model.view()));
            }
            if number % 60 == 0 {
                server.database.run("delete from snapshots").await;
            }
        }
        server.cli(&["projections", "rebuild"]).await.expect_ok();
        assert_eq!(read_tables(&shop, &admin).await, model.view(), "seed {seed}, rebuilt");
        for (position, expected) in past {
            assert_eq!(replay(&shop, position).await, expected, "seed {seed}, position {position}");
        }
    }
}
