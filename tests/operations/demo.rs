use nix::sys::signal::Signal;

use crate::support::*;

#[tokio::test]
async fn the_demonstration_has_months_of_history_and_its_printed_sign_ins_work() {
    let mut server = Server::with(&["--demo"]).await;
    let stamps = "select count(*) from events where type = 'StampsAdded'";
    let before = server.database.number(stamps).await;
    server.restart(Signal::SIGTERM);
    assert_eq!(server.database.number(stamps).await, before);

    let greeting = &server.process.greeting;
    let password =
        greeting.split("password is ").nth(1).unwrap().split_whitespace().next().unwrap();
    let emails: Vec<&str> = greeting.split_whitespace().filter(|word| word.contains('@')).collect();
    assert_eq!(emails.len(), 6);
    for email in emails {
        server.log_in(email, password).await.expect_ok();
    }
    server
        .visitor
        .post("/public/cafe-ejemplo/lookup", json!({ "phone": "0005550001" }))
        .await
        .expect_ok();
    assert!(
        server.database.number("select extract(day from max(at) - min(at)) from events").await > 90
    );
    for shown in [
        "type = 'StampsLapsed'",
        "type = 'GiftRedeemed'",
        "data::text like '%birthday\"%'",
        "type = 'StampsAdded' and data::text like '%multiplier%'",
        "data::text like '%amountCentavos%'",
    ] {
        assert!(
            server.database.number(&format!("select count(*) from events where {shown}")).await > 0,
            "{shown}"
        );
    }
    let site = server.visitor.get("/site").await.expect_ok();
    assert_eq!(json!([site["demo"], site["preview"]]), json!([true, false]));
    server.cli(&["audit", "verify"]).await.expect_ok();
}

#[tokio::test]
async fn the_demonstration_refuses_a_database_with_real_data() {
    let server = Server::start().await;
    server.shop().await;
    server.cli(&["serve", "--demo", "--listen", "127.0.0.1:0"]).await.fails_with("real data");
    assert_eq!(server.database.number("select count(*) from accounts").await, 1);
}
