use lealtad_domain::business::Card;

use super::{Insights, Scope, Span};
use crate::{
    BranchFilter, Reads,
    business_profile::{self, BusinessProfile},
    customer_card::{self, Notice},
    testing::*,
};

async fn business(reads: &Reads) -> BusinessProfile {
    business_profile::find(reads, SHOP).await.unwrap().value.unwrap().business
}

async fn week(reads: &Reads) -> Insights {
    let scope = Scope {
        business_id: SHOP,
        business: business(reads).await,
        branch: BranchFilter::All,
        trusted: vec![],
    };
    let span = Span::ending(scope.business.local_date(reads.now()), 7);
    super::period(reads, &scope, span).await.unwrap().value
}

/// New customers, visits and rewards.
async fn counts(reads: &Reads) -> (i64, i64, i64) {
    let days = week(reads).await.figures.days.into_iter();
    days.fold((0, 0, 0), |(new, visits, rewards), day| {
        (new + day.new_customers, visits + day.visits, rewards + day.rewards)
    })
}

async fn noticed(reads: &Reads, notice: Notice) -> Vec<String> {
    let page = customer_card::noticed(
        reads,
        SHOP,
        &business(reads).await,
        notice,
        BranchFilter::All,
        None,
    )
    .await
    .unwrap();
    page.value.items.into_iter().map(|noticed| noticed.name).collect()
}

#[tokio::test]
async fn a_visit_stops_counting_when_it_is_undone_or_its_customer_is_deleted() {
    let shop = given([enrolled(MARIA), stamped(MARIA, 1), enrolled(JOSE), stamped(JOSE, 2)]).await;
    let shop = shop.when([stamped(MARIA, 10), redeemed(MARIA)]).await;
    shop.then(counts, (2, 3, 1)).await;
    let shop = shop.when([reversed(MARIA, 3, 1), deleted(JOSE, 2)]).await;
    shop.then(counts, (1, 1, 1)).await;
    shop.then(async |reads| week(reads).await.figures.staff[0].1.stamps, 10).await;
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

#[tokio::test]
async fn corrections_reach_entries_that_have_been_sealed() {
    let visits = |card, count| (0..count).map(move |_| stamped(card, 1));
    let shop = given([MARIA, JOSE, ANA].map(enrolled)).await.when(visits(MARIA, 500)).await;
    // The merge's halves are at positions 512 and 513.
    let shop = shop.when(visits(JOSE, 7)).await.when(merged(JOSE, MARIA, 7)).await;
    let shop = shop.when(visits(ANA, 600)).await;
    shop.then(counts, (2, 1107, 0)).await;
    shop.when([reversed(MARIA, 505, 1), deleted(ANA, 600)]).await.then(counts, (1, 506, 0)).await;
}

#[tokio::test]
async fn the_lists_follow_a_change_of_goal_and_the_stamps_that_come_with_it() {
    let with_goal = |stamps| designed(Card { stamps_per_reward: goal(stamps), ..Card::default() });
    let lists = async |reads: &Reads| {
        [noticed(reads, Notice::CloseToReward).await, noticed(reads, Notice::RewardWaiting).await]
    };
    let shop = given([enrolled(MARIA), stamped(MARIA, 3), enrolled(JOSE), stamped(JOSE, 8)]).await;
    let shop = shop.when([with_goal(5), enrolled(ANA), stamped(ANA, 4)]).await;
    shop.then(lists, [vec!["Ana", "María"], vec!["José"]]).await;
    let shop = shop.when([stamped(MARIA, 9), with_goal(12)]).await;
    shop.then(lists, [vec![], vec!["María"]]).await;
}
