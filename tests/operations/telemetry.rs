use crate::support::*;

#[tokio::test]
async fn a_request_has_one_id_in_its_answer_and_in_a_structured_log_line() {
    let server = Server::with(&["--log", "debug"]).await;
    let answer = server.visitor.get("/public/cafe-luna?secret=1").await;
    let log = server.process.log();
    let line = log.lines().find(|line| line.contains(answer.header("x-request-id"))).unwrap();
    let line: Value = serde_json::from_str(line).unwrap();
    assert_eq!((&line["route"], &line["status"]), (&json!("/api/v1/public/{slug}"), &json!(404)));
    assert!(!log.contains("cafe-luna") && !log.contains("secret=1"));
}

#[tokio::test]
async fn a_mistyped_level_of_logging_is_pointed_out_and_keeps_the_warnings() {
    let server = Server::with(&["--log", "warning"]).await;
    assert!(server.process.log().contains("--log warning is no level"));
}

#[tokio::test]
async fn metrics_are_on_a_listener_of_their_own() {
    let server = Server::with(&["--metrics-listen", "127.0.0.1:0"]).await;
    let shop = server.shop().await;
    shop.stamp(&shop.customer().await, 1).await;
    shop.assert_verifies().await;

    let metrics = server.metrics().await;
    for line in [
        r#"lealtad_request_seconds_count{route="/api/v1/businesses/{businessId}/customers/{customerId}/stamps",status="200"} 1"#,
        "lealtad_commit_batch_commands_count 2",
        "lealtad_write_queue_depth 0",
        r#"lealtad_projection_lag_events{projection="customer_card"} 0"#,
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} is not in {metrics}");
    }
    assert!(!server.visitor.outside_api().get("/metrics").await.text.contains("lealtad_request"));
}
