//! The limit of a card's memory, which random histories are too short to reach.

use super::stage::Stage;
use crate::support::*;

#[tokio::test]
async fn a_card_takes_for_granted_what_lies_before_its_latest_thirty_milestones() {
    let milestones = [1, 2].map(|stamps| json!({ "stamps": stamps, "reward": "Galleta" }));
    let stage = Stage::with(json!({ "stampsPerReward": 3, "milestones": milestones })).await;
    // Two visits of 21 earn 28 gifts, and two of 24 earn 32.
    for (number, (quantity, gifts_afterwards)) in [(21, 1), (24, 0)].into_iter().enumerate() {
        let details = json!({ "name": "Ana", "phone": nth_phone(number), "stamps": 60 });
        let id = text(&stage.shop.owner.post("/customers", details).await.is(201)["id"]);
        let card = format!("/customers/{id}");
        for _ in 0..2 {
            for gift in stage.shop.stamp(&card, quantity).await["gifts"].as_array().unwrap() {
                stage.redeem_gift(&card, gift).await.expect_ok();
            }
        }
        let opening = &stage.events("OpeningBalanceGiven").await[number];
        stage.shop.reverse(&card, opening).await.expect_ok();
        let gifts = stage.shop.stamp(&card, 1).await["gifts"].clone();
        assert_eq!(gifts.as_array().unwrap().len(), gifts_afterwards, "{quantity}");
    }
    stage.shop.assert_verifies().await;
}
