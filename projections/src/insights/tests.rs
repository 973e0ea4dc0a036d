use super::{Insights, Notice};
use crate::{
    Reads,
    business_profile::{self, BusinessProfile},
    testing::*,
};

async fn business(reads: &Reads) -> BusinessProfile {
    business_profile::find(reads, SHOP).await.unwrap().value.unwrap().business
}

async fn week(reads: &Reads) -> Insights {
    super::period(reads, SHOP, &business(reads).await, 7).await.unwrap().value
}

/// New customers, visits and rewards.
async fn counts(reads: &Reads) -> (i64, i64, i64) {
    let days = week(reads).await.days.into_iter();
    days.fold((0, 0, 0), |(new, visits, rewards), day| {
        (new + day.new_customers, visits + day.visits, rewards + day.rewards)
    })
}

async fn noticed(reads: &Reads, notice: Notice) -> Vec<String> {
    let page = super::noticed(reads, SHOP, &business(reads).await, notice, None).await.unwrap();
    page.value.items.into_iter().map(|noticed| noticed.customer.name).collect()
}

#[tokio::test]
async fn a_visit_stops_counting_when_it_is_undone_or_its_customer_is_deleted() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 1), enrolled(JOSE), stamped(JOSE, 2)]).await;
    let shop = shop.when([stamped(MARIA, 10), redeemed(MARIA)]).await;
    shop.then(counts, (2, 3, 1)).await;
    let shop = shop.when([reversed(MARIA, 3, 1), deleted(JOSE, 2)]).await;
    shop.then(counts, (1, 1, 1)).await;
    shop.then(async |reads| week(reads).await.staff[&OWNER].stamps, 10).await;
}

#[tokio::test]
async fn merged_cards_are_one_customer_with_the_visits_of_both() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 1), enrolled(JOSE), stamped(JOSE, 2)]).await;
    shop.when(merged(JOSE, MARIA, 2)).await.then(counts, (1, 2, 0)).await;
}

#[tokio::test]
async fn a_reward_is_close_from_two_stamps_short_until_it_waits() {
    let shop = given([MARIA, JOSE, ANA].map(enrolled)).await;
    let shop = shop.when([stamped(MARIA, 7), stamped(JOSE, 8), stamped(ANA, 10)]).await;
    shop.then(async |reads| noticed(reads, Notice::CloseToReward).await, ["José"]).await;
    shop.then(async |reads| noticed(reads, Notice::RewardWaiting).await, ["Ana"]).await;
}

#[tokio::test]
async fn rewards_wait_on_each_card_by_itself() {
    let shop = given([MARIA, JOSE, ANA].map(enrolled)).await;
    let shop = shop.when([stamped(MARIA, 25), stamped(JOSE, 25), stamped(ANA, 9)]).await;
    let owed = async |reads: &Reads| {
        let insights = week(reads).await;
        (insights.stamps_outstanding, insights.rewards_waiting)
    };
    shop.then(owed, (59, 4)).await;
}
