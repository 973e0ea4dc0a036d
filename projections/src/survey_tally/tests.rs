use lealtad_domain::survey::Choice::{First, Second};

use super::Tally;
use crate::{Reads, testing::*};

fn counts(tally: Tally) -> (i64, i64) {
    (tally.votes1, tally.votes2)
}

async fn responses(reads: &Reads) -> Vec<String> {
    let votes = super::responses(reads, SHOP, None, None).await.unwrap().value.items.into_iter();
    votes
        .map(|vote| {
            format!("{}: {}", vote.customer_name.as_deref().unwrap_or("nobody"), vote.response)
        })
        .collect()
}

#[tokio::test]
async fn each_round_counts_its_own_votes() {
    let shop =
        given([enrolled(MARIA), enrolled(JOSE), round_started(1), voted(MARIA, 1, First)]).await;
    let shop = shop.when([voted(JOSE, 1, First), round_started(2), voted(MARIA, 2, Second)]).await;
    let rounds = async |reads: &Reads| {
        super::rounds(reads, SHOP).await.unwrap().value.into_iter().map(counts).collect::<Vec<_>>()
    };
    shop.then(rounds, [(0, 1), (2, 0)]).await;
    shop.then(
        async |reads| super::latest(reads, SHOP).await.unwrap().value.map(counts),
        Some((0, 1)),
    )
    .await;
}

#[tokio::test]
async fn a_vote_follows_a_merge_and_outlives_its_voter() {
    let shop = given([MARIA, JOSE, ANA].map(enrolled)).await;
    let shop = shop.when([round_started(1), voted(JOSE, 1, First), voted(ANA, 1, Second)]).await;
    let shop = shop.when(merged(JOSE, MARIA, 0)).await.when([deleted(ANA, 0)]).await;
    shop.then(responses, ["nobody: Pastel", "María: Pan"]).await;
}
