//! A replay checks the chain that it folds, and folds a long log only once.

use crate::support::*;

#[tokio::test]
async fn a_replay_stops_at_a_damaged_event_and_names_it() {
    let server = Server::start().await;
    for tampering in [
        r#"update events set data = '{"balance":6,"quantity":30,"source":"visit"}' where OURS and position = 4"#,
        "update events set data = '[]' where OURS and position = 4",
        "update events set at = 'infinity' where OURS and position = 4",
        "update events set at = '-infinity' where OURS and position = 4",
        "delete from events where OURS and position = 4",
        "delete from events where OURS and position >= 4",
    ] {
        let shop = server.shop().await;
        let maria = shop.customer().await;
        join_all((0..3).map(|_| shop.stamp(&maria, 3))).await;
        shop.owner.get("/state").await.expect_ok();
        server
            .database
            .tamper(&tampering.replace("OURS", &format!("business_id = '{}'", shop.id)))
            .await;

        assert_eq!(
            shop.owner.get("/state?position=3").await.expect_ok()["totals"]["stampsGiven"],
            3
        );
        for point in ["", "position=4", "position=5", "at=2099-01-01T00:00:00Z"] {
            let problem =
                shop.owner.get(&format!("/state?{point}")).await.refused(409, "log_damaged");
            assert_eq!(problem["position"], 4, "{tampering}");
            assert!(text(&problem["detail"]).contains("evento 4"));
        }
        assert_eq!(shop.verification().await["problems"][0]["position"], 4, "{tampering}");
        server.cli(&["audit", "replay", "--business", &shop.id]).await.fails_with("position 4");
    }
}

#[tokio::test]
async fn a_long_log_is_folded_from_its_nearest_mark_to_the_same_figures() {
    let server = Server::with(&["--default-plan", "Pro"]).await;
    let shop = server.shop().await;
    let rows: String = (0..5_100).map(|n| format!("Ana,55{n:08},{}\n", n % 9 + 1)).collect();
    shop.import("", format!("Nombre,Teléfono,Sellos\n{rows}")).await.expect_ok();
    let auditor = shop.member("auditor").await;
    let state = async |position: i64| auditor.get(&format!("/state?position={position}")).await;
    state(10_202).await.expect_ok();
    for position in [10_000, 10_101, 9_999] {
        let arguments =
            ["audit", "replay", "--business", &shop.id, "--position", &position.to_string()];
        let from_the_start: Value =
            serde_json::from_str(&server.cli(&arguments).await.expect_ok()).unwrap();
        assert_eq!(state(position).await.expect_ok(), from_the_start);
    }

    // What lies behind the mark is not read again, until a verification finds it damaged.
    let checked = state(10_101).await.expect_ok();
    server.database.tamper("delete from events where position = 7").await;
    assert_eq!(state(10_101).await.expect_ok(), checked);
    assert_eq!(shop.verification().await["ok"], false);
    assert_eq!(state(10_101).await.refused(409, "log_damaged")["position"], 7);
}
