use std::sync::Arc;

use lealtad_domain::{business::Card, survey::Choice};

use super::{CardQuery, CardSearch, FoundBy, PublicCard, PublicCards};
use crate::{Reads, testing::*};

async fn cards(reads: &Reads) -> Vec<String> {
    let rows = super::all(reads, SHOP).await.unwrap().value.into_iter();
    rows.map(|row| {
        format!("{}: {} stamps, {} redeemed", row.name, row.stamps, row.rewards_redeemed)
    })
    .collect()
}

async fn public_card(reads: &Reads, by: FoundBy) -> PublicCard {
    let query = CardQuery { slug: SLUG.into(), by };
    match PublicCards::start(Arc::new(reads.clone())).find(&query).await.unwrap().value {
        CardSearch::Found(card) => card,
        _ => panic!("no card was found"),
    }
}

async fn marias_card(reads: &Reads) -> PublicCard {
    public_card(reads, FoundBy::Phone("5511111111".to_owned())).await
}

#[tokio::test]
async fn a_card_sums_its_entries_and_goes_with_its_customer() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 3), enrolled(JOSE)]).await;
    let shop = shop.when([stamped(MARIA, 12), reversed(MARIA, 3, 3), redeemed(MARIA)]).await;
    let shop = shop.when([deleted(JOSE, 0), enrolled(ANA)]).await;
    shop.then(cards, ["María: 2 stamps, 1 redeemed", "Ana: 0 stamps, 0 redeemed"]).await;
}

#[tokio::test]
async fn the_id_of_a_merged_card_opens_the_survivors() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 2), enrolled(JOSE), stamped(JOSE, 3)]).await;
    let shop = shop.when(merged(JOSE, MARIA, 3)).await;
    let opened_by_both = async |reads: &Reads| {
        let staffs = super::find(reads, SHOP, id_of(JOSE)).await.unwrap().value.unwrap();
        let public = public_card(reads, FoundBy::CustomerId(id_of(JOSE))).await;
        [(staffs.customer_id, staffs.stamps), (public.customer_id, public.stamps)]
    };
    shop.then(opened_by_both, [(id_of(MARIA), 5); 2]).await;
}

#[tokio::test]
async fn the_rewards_that_are_ready_follow_the_goal() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 12)]).await;
    shop.then(async |reads| marias_card(reads).await.rewards_ready, 1).await;
    let shop = shop.when([designed(Card { stamps_per_reward: goal(4), ..Card::default() })]).await;
    shop.then(async |reads| marias_card(reads).await.rewards_ready, 3).await;
}

#[tokio::test]
async fn a_higher_goal_costs_a_reward_only_to_those_who_fall_short_of_it() {
    let shop = given([MARIA, JOSE, ANA].map(enrolled)).await;
    let shop = shop.when([stamped(MARIA, 11), stamped(JOSE, 11), stamped(ANA, 12)]).await;
    let losing = async |reads: &Reads| {
        let profile = crate::business_profile::find(reads, SHOP).await.unwrap().value.unwrap();
        super::losing_a_reward(reads, SHOP, &profile.business, goal(12)).await.unwrap().value
    };
    shop.then(losing, 2).await;
}

#[tokio::test]
async fn a_new_round_lets_a_voter_vote_again() {
    let shop = given([enrolled(MARIA), round_started(1)]).await;
    let shop = shop.when([voted(MARIA, 1, Choice::First)]).await;
    shop.then(async |reads| marias_card(reads).await.has_voted, true).await;
    let shop = shop.when([round_started(2)]).await;
    shop.then(async |reads| marias_card(reads).await.has_voted, false).await;
}

#[tokio::test]
async fn a_search_finds_by_name_or_phone_and_lists_the_latest_when_too_short() {
    let shop = given([enrolled(MARIA)]).await.when([enrolled(JOSE)]).await;
    for (typed, expected) in
        [("mari", &["María"][..]), ("2222", &["José"]), ("m", &["José", "María"])]
    {
        let names = async |reads: &Reads| {
            let page = super::search(reads, SHOP, typed, None).await.unwrap().value;
            page.items.into_iter().map(|row| row.name).collect::<Vec<_>>()
        };
        shop.then(names, expected).await;
    }
}
