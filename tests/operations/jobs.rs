use crate::support::*;

const FORMAT_1: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/format-1/database.dump");

async fn ask_for_a_reset(server: &Server, email: &str) {
    server.shop_named("Café Sol", email).await;
    server.visitor.post("/auth/password-reset", json!({ "email": email })).await.is(202);
}

#[tokio::test]
async fn what_is_late_or_has_failed_shows_everywhere_and_can_be_retried_or_discarded() {
    let address = free_address();
    let smtp = Smtp::start(&address).await;
    let server = Server::with(&[
        "--smtp-url",
        &format!("smtp://{address}"),
        "--metrics-listen",
        "127.0.0.1:0",
    ])
    .await;
    let admin = server.admin().await;
    assert!(server.cli(&["jobs"]).await.expect_ok().contains("No job is waiting"));
    for email in ["unknown.a@example.com", "unknown.b@example.com", "waits@example.com"] {
        ask_for_a_reset(&server, email).await;
    }
    server.database.comes_to("select count(failed_at) from jobs", 2).await;
    let jobs = async || admin.get("/admin/overview").await.expect_ok()["jobs"].clone();
    assert_eq!(jobs().await["late"], 0);
    server.database.run("update jobs set due_at = now() - interval '6 minutes'").await;

    let shown = jobs().await;
    assert_eq!([&shown["waiting"], &shown["late"], &shown["failed"]], [1, 1, 2]);
    let [retried, discarded, late] = [0, 1, 2].map(|index| text(&shown["troubled"][index]["id"]));
    assert_eq!(shown["troubled"][0]["lastError"], "the SMTP server answered 550");
    assert_eq!(shown["troubled"][2]["failedAt"], Value::Null);
    let listed = server.cli(&["jobs"]).await.expect_ok();
    assert!(listed.contains(&format!("FAILED send_mail {retried} of the platform")), "{listed}");
    assert!(listed.contains(&format!("LATE send_mail {late} of the platform")), "{listed}");
    assert!(!format!("{listed}{shown}{}", server.process.log()).contains("example.com"));
    let has_metrics = async |late, failed| {
        let metrics = server.metrics().await;
        metrics.contains(&format!("lealtad_jobs_late{{kind=\"send_mail\"}} {late}\n"))
            && metrics.contains(&format!("lealtad_jobs_failed{{kind=\"send_mail\"}} {failed}\n"))
    };
    assert!(has_metrics(1, 2).await);

    server
        .cli(&["jobs", "discard", &late])
        .await
        .fails_with("no job with that id has failed for good");
    server.cli(&["jobs", "retry", &late]).await.fails_with("it is running now");
    server.cli(&["jobs", "discard", &discarded]).await.expect_ok();
    smtp.relent();
    server.cli(&["jobs", "retry", &retried]).await.expect_ok();
    server.database.comes_to("select count(*) from jobs", 0).await;
    assert_eq!(smtp.recipients().len(), 2);
    assert!(has_metrics(0, 0).await);
}

#[tokio::test]
async fn a_reactor_that_cannot_read_its_log_shows_everywhere() {
    let server = Server::with(&["--metrics-listen", "127.0.0.1:0"]).await;
    let admin = server.admin().await;
    server.database.comes_to("select position from reactor_checkpoints", 2).await;
    server
        .database
        .tamper("update events set version = 9; update reactor_checkpoints set position = 0")
        .await;
    server.database.comes_to("select count(paused_reason) from reactor_checkpoints", 1).await;

    let paused = &admin.get("/admin/overview").await.expect_ok()["jobs"]["pausedReactors"][0];
    assert_eq!(paused["reason"], "event 1 cannot be read: unknown version 9");
    let listed = server.cli(&["jobs"]).await.expect_ok();
    assert!(listed.contains("PAUSED reactor purge_when_deleted for the platform"));
    assert!(listed.contains("BEHIND reactor purge_when_deleted, events to read: 2"));
    assert!(
        server
            .metrics()
            .await
            .contains("lealtad_reactor_paused_logs{reactor=\"purge_when_deleted\"} 1")
    );
}

#[tokio::test]
async fn mail_that_the_first_format_had_queued_is_sent_after_the_upgrade() {
    let database = Database::create().await;
    lealtad(&["restore", FORMAT_1, "--database-url", &database.url]).await.expect_ok();
    database
        .run(
            "delete from mail_outbox;
             insert into password_resets select 'code', id, now() from accounts where email = 'owner@example.com';
             insert into mail_outbox (id, reset_code_hash, recipient, subject, body, attempts, next_attempt_at, last_error)
             values (gen_random_uuid(), 'code', 'owner@example.com', 'Pendiente', 'Hola', 7, now() + interval '5 minutes', 'down')",
        )
        .await;
    let server = Server::on(&database, &[]);
    let mail = server.take_mail().await;
    assert_eq!([&mail["to"], &mail["subject"]], ["owner@example.com", "Pendiente"]);
    database.comes_to("select count(*) from jobs", 0).await;
}
