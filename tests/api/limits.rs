use crate::support::*;

const BEHIND_A_PROXY: &[&str] = &["--trusted-proxies", "127.0.0.1"];

/// How many calls get through before the first 429.
async fn until_limited(mut call: impl AsyncFnMut(usize) -> Answer) -> usize {
    for calls in 0..1000 {
        let answer = call(calls).await;
        if answer.status == 429 {
            answer.refused(429, "rate_limited");
            assert!(answer.header("retry-after").parse::<u32>().unwrap() > 0);
            return calls;
        }
    }
    panic!("nothing was limited");
}

fn from(client: &Client, address: &str) -> Client {
    client.with("X-Forwarded-For", address)
}

#[tokio::test]
async fn a_full_cafe_can_look_up_its_cards_and_the_till_is_not_counted_with_them() {
    let server = Server::with(&[]).await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let look_up = async |n: usize| {
        let claiming_to_be = from(&shop.public, &format!("10.0.{}.{}", n / 250, n % 250));
        claiming_to_be.post("/lookup", json!({ "phone": "5512345678" })).await
    };
    assert!(until_limited(look_up).await >= 100);
    join_all((0..400).map(|_| shop.stamp(&maria, 1))).await;
}

#[tokio::test]
async fn behind_a_proxy_each_address_counts_alone_and_ipv6_by_its_network() {
    let server = Server::with(BEHIND_A_PROXY).await;
    let reset = async |address: String| {
        from(&server.visitor, &address)
            .post("/auth/password-reset", json!({ "email": "a@example.com" }))
            .await
    };
    assert!(
        until_limited(async |n| reset(format!("10.0.0.{}, 2001:db8::{n:x}", n % 250)).await).await
            >= 30
    );
    reset("2001:db8:0:1::1".to_owned()).await.is(202);
}

#[tokio::test]
async fn a_guesser_is_stopped_without_locking_the_owner_out() {
    let server = Server::with(BEHIND_A_PROXY).await;
    let shop = server.shop().await;
    let log_in = async |address: &str, password: &str| {
        from(&server.visitor, address)
            .post("/auth/login", json!({ "email": shop.email, "password": password }))
            .await
    };
    for guesser in ["192.0.2.1", "192.0.2.2"] {
        assert_eq!(until_limited(async |_| log_in(guesser, "wrong").await).await, 10);
    }
    log_in("192.0.2.1", PASSWORD).await.is(429);
    log_in("192.0.2.3", PASSWORD).await.expect_ok();
}

#[tokio::test]
async fn public_enrolment_has_an_hourly_cap_that_the_owner_is_free_of() {
    let server = Server::with(&[BEHIND_A_PROXY, &["--default-plan", "Pro"]].concat()).await;
    let shop = server.shop().await;
    let enroll = async |n: usize| {
        let visitor = from(&shop.public, &format!("10.0.0.{}", n % 250));
        visitor.post("/customers", json!({ "name": "Ana", "phone": format!("33{n:08}") })).await
    };
    for _ in 0..5 {
        enroll(0).await;
    }
    assert_eq!(until_limited(async |n| enroll(n + 1).await).await, 119);
    shop.customer().await;
    server
        .shop()
        .await
        .public
        .post("/customers", json!({ "name": "Ana", "phone": "3300000000" }))
        .await
        .is(201);
}

#[tokio::test]
async fn a_lock_says_how_long_it_lasts_and_a_reset_on_any_server_lifts_it() {
    let server = Server::with(&[]).await;
    let (shop, twin) = (server.shop().await, server.twin());
    until_limited(async |_| server.log_in(&shop.email, "wrong").await).await;
    let lock = server.log_in(&shop.email, PASSWORD).await.refused(429, "rate_limited");
    assert!(text(&lock["detail"]).ends_with("en 15 minutos."), "{lock}");

    let code = code_in(&server.cli(&["admin", "reset-link", &shop.email]).await.expect_ok());
    let reset = json!({ "code": code, "password": "otra-clave" });
    let preview = async || twin.visitor.post("/auth/password-reset/preview", reset.clone()).await;
    assert_eq!(preview().await.expect_ok()["email"], shop.email);
    twin.visitor.post("/auth/password-reset/confirm", reset.clone()).await.is(204);
    preview().await.refused(403, "invalid_reset_code");
    server.log_in(&shop.email, "otra-clave").await.expect_ok();
}

#[tokio::test]
async fn a_repeated_public_enrolment_is_not_counted() {
    let server = Server::with(BEHIND_A_PROXY).await;
    let shop = server.shop().await;
    for n in 0..125 {
        let visitor = from(&shop.public, &format!("10.0.0.{n}")).keyed("k");
        visitor.post("/customers", json!({ "name": "Ana", "phone": "3300000000" })).await.is(201);
    }
    shop.public.post("/customers", json!({ "name": "Eva", "phone": "3300000001" })).await.is(201);
}

#[tokio::test]
async fn a_business_writes_only_so_fast_and_the_operator_sets_how_fast() {
    let server = Server::with(&["--writes-per-minute", "1"]).await;
    let (looping, shop) = (server.shop().await, server.shop().await);
    let stamps = format!("{}/stamps", looping.customer().await);
    let redesign =
        async |n| looping.owner.patch("/card", json!({ "reward": format!("Pan {n}") })).await;
    assert_eq!(until_limited(redesign).await, 9);
    looping.owner.post(&stamps, json!({})).await.refused(429, "rate_limited");
    looping.assert_verifies().await;
    shop.stamp(&shop.customer().await, 1).await;
}
