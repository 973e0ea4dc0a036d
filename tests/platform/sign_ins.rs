use crate::support::*;

#[tokio::test]
async fn someone_sees_their_own_sign_ins_and_ends_them_on_every_server() {
    let server = Server::start().await;
    let (twin, shop, stranger) = (server.twin(), server.shop().await, server.shop().await);
    let from = async |device: &str| {
        let credentials = json!({ "email": shop.email, "password": PASSWORD });
        let session =
            server.visitor.with("User-Agent", device).post("/auth/login", credentials).await;
        server.visitor.signed_in(&session.expect_ok())
    };
    let (phone, laptop) = (from("Phone").await, from(&"L".repeat(999)).await);
    let listed = phone.get("/auth/sign-ins").await.expect_ok();
    assert_eq!(each(&listed, "userAgent"), json!(["Phone", "L".repeat(300), null]));
    assert_eq!(each(&listed, "isCurrent"), json!([true, false, false]));

    let laptops = format!("/auth/sign-ins/{}", text(&listed["items"][1]["id"]));
    stranger.account.delete(&laptops).await.is(204);
    let elsewhere = laptop.via(&twin.process.origin);
    elsewhere.get("/auth/me").await.expect_ok();
    phone.delete(&laptops).await.is(204);
    laptop.get("/auth/me").await.refused(401, "not_signed_in");
    eventually("the other server knows", async || elsewhere.get("/auth/me").await.status == 401)
        .await;

    shop.account.get("/auth/me").await.expect_ok();
    phone.delete("/auth/sign-ins").await.is(204);
    shop.account.get("/auth/me").await.refused(401, "not_signed_in");
    assert_eq!(each(&phone.get("/auth/sign-ins").await.expect_ok(), "isCurrent"), json!([true]));
    stranger.account.get("/auth/me").await.expect_ok();
}

#[tokio::test]
async fn sign_ins_that_are_checked_together_each_stay_their_own() {
    let server = Server::start().await;
    let shops = join_all((0..4).map(|_| server.shop())).await;
    shops[1].account.post("/auth/logout", json!({})).await.is(204);
    let twin = server.twin();
    let ask = async |shop: &Shop| {
        let me = shop.account.via(&twin.process.origin).get("/auth/me").await;
        assert_eq!(me.body["user"]["id"].as_str(), (shop.id != shops[1].id).then_some(&*shop.id));
    };
    // The first lookup waits at the lock, so that the rest gather behind it.
    let in_the_way = server.database.hold("lock table sessions").await;
    let release = async {
        server.database.blocked("wanted.place").await;
        drop(in_the_way);
    };
    tokio::join!(join_all(shops.iter().cycle().take(16).map(ask)), release);
}
