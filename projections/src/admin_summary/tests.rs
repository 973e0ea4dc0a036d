use lealtad_domain::business::Card;

use crate::{Reads, testing::*};

/// Businesses, customers, stamps given and rewards.
async fn totals(reads: &Reads) -> [i64; 4] {
    let totals = super::totals(reads).await.unwrap();
    [totals.businesses, totals.customers, totals.stamps, totals.rewards]
}

async fn listed(reads: &Reads, typed: &str) -> Vec<String> {
    let lines = super::list(reads, super::Filter { typed, only_overdue: false }, None)
        .await
        .unwrap()
        .items
        .into_iter();
    lines.map(|line| format!("{}, {}", line.summary.name, line.summary.plan)).collect()
}

#[tokio::test]
async fn totals_count_what_current_customers_were_given() {
    let shop = given([enrolled(MARIA), enrolled(JOSE), stamped(JOSE, 4)]).await;
    let shop = shop.when([stamped(MARIA, 12), redeemed(MARIA), deleted(JOSE, 4)]).await;
    shop.then(totals, [1, 1, 12, 1]).await;
}

#[tokio::test]
async fn a_business_is_found_by_its_present_name_with_its_present_plan() {
    let renamed = designed(Card { name: text("Panadería Sol"), ..Card::default() });
    let shop = given([]).await.when([renamed, went_pro()]).await;
    shop.then(async |reads| listed(reads, "PANADERIA").await, ["Panadería Sol, Pro"]).await;
    shop.then(async |reads| listed(reads, "Café Luna").await, [""; 0]).await;
}

#[tokio::test]
async fn a_deleted_business_is_left_out_before_its_line_goes() {
    let shop = given([enrolled(MARIA)]).await.when_its_log_is_removed().await;
    shop.then(totals, [0; 4]).await;
    shop.then(async |reads| listed(reads, "").await, [""; 0]).await;
}
