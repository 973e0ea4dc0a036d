use std::{fs, os::unix::fs::PermissionsExt};

use nix::sys::signal::Signal;

use crate::support::*;

#[tokio::test]
async fn a_reset_waits_out_an_smtp_outage_and_a_restart_then_arrives_and_works() {
    let address = free_address();
    let smtp_url = format!("smtp://{address}");
    let mut server =
        Server::with(&["--smtp-url", &smtp_url, "--public-url", "https://lealtad.example"]).await;
    let (shop, admin) = (server.shop().await, server.admin().await);
    server.visitor.post("/auth/password-reset", json!({ "email": shop.email })).await.is(202);
    let mail_status = async || admin.get("/admin/overview").await.expect_ok()["mail"].clone();
    eventually("the failure shows", async || mail_status().await["failing"] == 1).await;
    assert!(server.process.log().contains("Mail is not being delivered"));

    server.restart(Signal::SIGTERM);
    let smtp = Smtp::start(&address).await;
    let mail = smtp.only_message().await;
    assert_eq!(
        (&mail["to"], &mail["subject"]),
        (&json!(shop.email), &json!("Restablece tu contraseña de Lealtad"))
    );
    let body = text(&mail["body"]);
    assert!(body.contains("https://lealtad.example/restablecer#codigo="), "{body}");
    let all_sent = json!({ "transport": "smtp", "waiting": 0, "failing": 0, "lastError": null });
    eventually("the outbox is empty", async || mail_status().await == all_sent).await;

    let confirmation = json!({ "code": code_in(&body), "password": "nueva-123" });
    server.visitor.post("/auth/password-reset/confirm", confirmation).await.is(204);
    server.log_in(&shop.email, "nueva-123").await.expect_ok();
}

#[tokio::test]
async fn a_business_name_stays_text_in_a_message() {
    let address = free_address();
    let smtp = Smtp::start(&address).await;
    let server = Server::with(&["--smtp-url", &format!("smtp://{address}")]).await;
    let shop = server.shop_named("Café\r\nBcc: spy@example.com\r\n<b>", "ana@example.com").await;
    shop.owner
        .post("/invitations", json!({ "role": "auditor", "email": "luz@example.com" }))
        .await
        .is(201);
    let mail = smtp.only_message().await;
    assert_eq!(mail["subject"], "Café Bcc: spy@example.com <b> te invita a Lealtad");
    assert_eq!(mail["to"], "luz@example.com");
    assert_eq!(mail["mimeVersion"], "1.0");
}

#[tokio::test]
async fn without_smtp_mail_is_a_private_file_and_an_inbox_cannot_be_flooded() {
    let server = Server::start().await;
    assert!(server.process.greeting.contains("Mail is not being delivered"));
    let shop = server.shop().await;
    for _ in 0..8 {
        server.visitor.post("/auth/password-reset", json!({ "email": shop.email })).await.is(202);
    }
    eventually("all is sent", async || {
        server.database.number("select count(*) from mail_outbox").await == 0
    })
    .await;
    let files = fs::read_dir(server.dir().join("outbox")).unwrap();
    let modes: Vec<u32> =
        files.map(|file| file.unwrap().metadata().unwrap().permissions().mode() & 0o777).collect();
    assert_eq!(modes, [0o600; 5]);
}

#[tokio::test]
async fn a_recipient_that_stalls_delays_nobody_else_and_a_refusal_is_final_and_shown() {
    let address = free_address();
    let smtp = Smtp::start(&address).await;
    let server = Server::with(&["--smtp-url", &format!("smtp://{address}")]).await;
    let (stalled, shop) = (server.shop().await, server.shop().await);
    let invite = async |shop: &Shop, email: String| {
        shop.owner.post("/invitations", json!({ "role": "cashier", "email": email })).await.is(201)
    };
    join_all((0..40).map(|n| invite(&stalled, format!("stalls{n}@example.com")))).await;
    server.visitor.post("/auth/password-reset", json!({ "email": shop.email })).await.is(202);
    assert_eq!(smtp.only_message().await["to"], shop.email);
    assert_eq!(server.database.number("select count(last_error) from jobs").await, 0);

    invite(&shop, "unknown@example.com".to_owned()).await;
    let failure = async || {
        shop.owner.get("/invitations").await.expect_ok()["items"][0]["mailFailure"].clone()
    };
    eventually("the owner is told", async || !failure().await.is_null()).await;
    assert!(text(&failure().await).contains("550"));
    let retried = "select count(*) from mail_outbox where recipient like 'unknown%'";
    assert_eq!(server.database.number(retried).await, 0);

    server.shop_named("Café Sol", "unknown.owner@example.com").await;
    server
        .visitor
        .post("/auth/password-reset", json!({ "email": "unknown.owner@example.com" }))
        .await
        .is(202);
    let is_final =
        "select count(*) from jobs where last_error like '%550' and failed_at is not null";
    eventually("the admin can see it", async || server.database.number(is_final).await == 1).await;
}

#[tokio::test]
async fn a_password_that_could_travel_in_clear_is_warned_of_at_the_start() {
    for (ending, is_exposed) in [("", true), ("?tls=opportunistic", true), ("?tls=required", false)]
    {
        let server = Server::with(&[
            "--smtp-url",
            &format!("smtp://ana:secreto@{}{ending}", free_address()),
        ])
        .await;
        eventually("mail is checked", async || {
            server.process.log().contains("not being delivered")
        })
        .await;
        assert_eq!(server.process.log().contains("end --smtp-url with ?tls=required"), is_exposed);
        assert!(!server.process.log().contains("secreto"));
    }
}
