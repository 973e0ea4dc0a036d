//! An owner hands in the stamps that a removed cashier left on a till.

use crate::support::*;

#[tokio::test]
async fn each_is_given_once_and_history_names_both() {
    let server = Server::start().await;
    let shop = server.shop_named("Café Luna", "ana@example.com").await;
    let (maria, session) =
        (shop.customer().await, shop.admit("cashier", "l@example.com", "Lupita").await);
    let (stamps, lupita) = (format!("{maria}/stamps"), text(&session["user"]["id"]));
    let till = server.visitor.signed_in(&session).at(&format!("/businesses/{}", shop.id));
    let arrived = till.keyed("arrived").post(&stamps, json!({})).await.expect_ok();
    till.post(&stamps, json!({ "onBehalfOf": shop.id })).await.refused(403, "forbidden");
    shop.owner.delete(&format!("/members/{lupita}")).await.is(204);

    let hers = json!({ "onBehalfOf": lupita });
    let again = shop.owner.keyed("arrived").post(&stamps, hers.clone()).await.expect_ok();
    assert_eq!((&again["position"], &again["stamps"]), (&arrived["position"], &json!(1)));
    for _ in 0..2 {
        assert_eq!(
            shop.owner.keyed("left").post(&stamps, hers.clone()).await.expect_ok()["stamps"],
            2
        );
    }
    let entry = &shop.owner.all(&format!("{maria}/history")).await[0];
    assert_eq!(
        json!([entry["actor"]["name"], entry["note"]["memberName"]]),
        json!(["ana", "Lupita"])
    );
    let staff = &shop.owner.get("/insights").await.expect_ok()["staff"];
    assert_eq!(json!([staff[0]["name"], staff[0]["stamps"], staff[1]]), json!(["Lupita", 2, null]));

    let stranger = server.shop().await.id;
    shop.owner.post(&stamps, json!({ "onBehalfOf": stranger })).await.invalid("onBehalfOf");
    shop.assert_verifies().await;
}
