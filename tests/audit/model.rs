//! Random commands against a model that shares no code with the product.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::*;

const SEEDS: u64 = 4;
const COMMANDS: usize = 150;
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
}

impl Model {
    async fn step(&mut self, shop: &Shop, chance: &mut StdRng, number: usize) {
        let phone = format!("55{:08}", chance.random_range(0..PHONES));
        let holder = self.cards.iter().position(|card| card.phone == phone);
        let action = if self.cards.is_empty() { 0 } else { chance.random_range(0..20) };
        let chosen = chance.random_range(0..self.cards.len().max(1));
        match action {
            0..3 => {
                let answer =
                    shop.owner.post("/customers", json!({ "name": "Ana", "phone": phone })).await;
                if succeeds(&answer, holder.map(|_| "phone_taken")) {
                    let path = format!("/customers/{}", text(&answer.body["id"]));
                    self.cards.push(Card { path, phone, ..Card::default() });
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
                shop.owner.patch("/card", json!({ "stampsPerReward": self.goal })).await.ok();
            }
            6 => {
                self.survey = shop.open_survey(&format!("¿{number}?")).await;
                (self.is_open, self.votes) = (true, [0, 0]);
            }
            7 => {
                self.is_open = !self.is_open;
                shop.owner.patch("/survey", json!({ "isEnabled": self.is_open })).await.ok();
            }
            8..11 => self.vote(shop, chosen, chance.random_range(1..=2)).await,
            11..14 => {
                let card = &mut self.cards[chosen];
                if succeeds(
                    &shop.redeem(&card.path).await,
                    (card.stamps < self.goal).then_some("not_enough_stamps"),
                ) {
                    (card.stamps, card.rewards) = (card.stamps - self.goal, card.rewards + 1);
                }
            }
            _ => {
                let (card, quantity) = (&mut self.cards[chosen], chance.random_range(-1..8));
                (card.stamps, card.given) =
                    (card.stamps + quantity.max(1), card.given + quantity.max(1));
                assert_eq!(shop.stamp(&card.path, quantity).await["stamps"], card.stamps);
            }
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
    let summary = admin.get(&format!("/admin/businesses?q={}", shop.email)).await.ok();
    let (results, business) =
        (shop.owner.get("/survey/results").await.ok(), shop.owner.get("").await.ok());
    view(&customers, &summary["items"][0]["totalStamps"], &results, &business)
}

async fn replay(shop: &Shop, position: i64) -> Value {
    let state = shop.owner.get(&format!("/state?position={position}")).await.ok();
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
        server.cli(&["projections", "rebuild"]).await.ok();
        assert_eq!(read_tables(&shop, &admin).await, model.view(), "seed {seed}, rebuilt");
        for (position, expected) in past {
            assert_eq!(replay(&shop, position).await, expected, "seed {seed}, position {position}");
        }
    }
}
