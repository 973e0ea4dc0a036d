use crate::support::*;

const CARDS: &str = "projection = 'customer_card'";

/// Makes a rebuild of this business wait when it has emptied the cards and not yet filled them.
async fn obstruct_rebuilding(server: &Server, shop: &Shop) -> Hold {
    shop.open_survey("¿Pan?").await;
    shop.assert_verifies().await;
    server.database.hold("select from survey_rounds for update").await
}

#[tokio::test]
async fn an_event_that_cannot_be_applied_pauses_one_projection_of_one_business_until_it_can() {
    let server = Server::start().await;
    let (shop, neighbour, admin) = (server.shop().await, server.shop().await, server.admin().await);
    let (maria, other) = (shop.customer().await, neighbour.customer().await);
    server
        .database
        .run("alter table customer_cards add constraint unlucky check (stamps < 13)")
        .await;
    shop.stamp(&maria, 1).await;
    shop.stamp(&maria, 12).await;
    assert_eq!(shop.stamp(&maria, 1).await["stamps"], 14);
    neighbour.stamp(&other, 2).await;

    let stale = shop.owner.get(&maria).await;
    assert_eq!((stale.header("lealtad-stale"), &stale.expect_ok()["stamps"]), ("true", &json!(1)));
    assert_eq!(neighbour.stamps(&other).await, 2);
    assert_eq!(shop.owner.get("").await.header("lealtad-stale"), "");
    let paused = admin.get("/admin/overview").await.expect_ok()["pausedProjections"].clone();
    assert_eq!(
        (&paused[0]["businessId"], &paused[0]["position"], &paused[1]),
        (&json!(shop.id), &json!(3), &Value::Null)
    );
    let status = server.cli(&["projections", "status"]).await.expect_ok();
    assert!(
        status.contains(&format!("PAUSED customer_card for business {} after event 3", shop.id)),
        "{status}"
    );
    assert_eq!(shop.verification().await["ok"], false);

    server.database.run("alter table customer_cards drop constraint unlucky").await;
    eventually("it resumes by itself", async || shop.stamps(&maria).await == 14).await;
    shop.assert_verifies().await;
}

#[tokio::test]
async fn rows_of_older_code_rebuild_by_themselves_and_those_of_newer_code_are_left_alone() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.stamp(&shop.customer().await, 4).await;
    shop.assert_verifies().await;
    let stamps = async || server.database.number("select stamps from customer_cards").await;

    server
        .database
        .run(&format!(
            "update customer_cards set stamps = 0; update checkpoints set version = 0 where {CARDS}"
        ))
        .await;
    eventually("the rows are rebuilt", async || stamps().await == 4).await;

    server.database.run(&format!("update customer_cards set stamps = 77; update checkpoints set version = 99 where {CARDS}")).await;
    server.cli(&["projections", "rebuild", "customer_card"]).await.expect_ok();
    assert_eq!(stamps().await, 77);
    server.cli(&["projections", "rebuild", "cards"]).await.fails_with("customer_card");
}

#[tokio::test]
async fn the_till_works_during_a_rebuild_and_an_interrupted_one_changes_nothing() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    shop.stamp(&maria, 4).await;
    shop.assert_verifies().await;

    let obstacle = obstruct_rebuilding(&server, &shop).await;
    let meanwhile = async {
        server.database.blocked("delete from survey_rounds").await;
        shop.stamp(&maria, 1).await;
        let read = shop.owner.get(&maria).await;
        assert_eq!(
            (read.header("lealtad-stale"), &read.expect_ok()["stamps"]),
            ("true", &json!(4))
        );
    };
    tokio::select! {
        outcome = server.cli(&["projections", "rebuild"]) => panic!("{outcome:?}"),
        () = meanwhile => drop(obstacle),
    }
    eventually("the read catches up", async || shop.stamps(&maria).await == 5).await;
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_customer_deleted_during_a_rebuild_leaves_no_trace() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let obstacle = obstruct_rebuilding(&server, &shop).await;
    let meanwhile = async {
        server.database.blocked("delete from survey_rounds").await;
        shop.owner.delete(&maria).await.is(204);
        drop(obstacle);
    };
    tokio::join!(server.cli(&["projections", "rebuild"]), meanwhile).0.expect_ok();
    shop.assert_verifies().await;
    let dump = server.database.dump().await;
    assert!(!dump.contains("María") && !dump.contains("gomez") && !dump.contains("5512345678"));
    assert_eq!(server.database.number("select count(*) from customer_cards").await, 0);
}
