//! The block that the manual gives, in a real nginx.

use std::{fs, process::Stdio};

use nix::sys::signal::Signal;

use crate::support::*;

const MANUAL: &str = include_str!("../../docs/operations.md");

#[tokio::test]
async fn the_documented_block_carries_streams_uploads_refusals_and_addresses() {
    let server = Server::with(&["--trusted-proxies", "127.0.0.1"]).await;
    let block = MANUAL.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let block = block.replace("127.0.0.1:8080", server.process.address());
    let (dir, port) = (scratch(), free_port());
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"));
    let settings = format!(
        "daemon off; pid pid; events {{}}
         http {{ access_log off; {} server {{ listen 127.0.0.1:{port}; {block} }} }}",
        folders.concat()
    );
    fs::write(dir.path().join("nginx.conf"), settings).unwrap();
    let mut nginx = unprivileged(&in_sbin("nginx"), dir.path());
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(dir.path()).stderr(Stdio::null());
    let _nginx = Started(nginx.spawn().unwrap(), Signal::SIGTERM);
    listening(port).await;

    let (origin, shop) = (format!("http://127.0.0.1:{port}"), server.shop().await);
    let owner = shop.owner.via(&origin).with("Origin", &origin);
    let mut changes = owner.events("/changes").await;
    assert_eq!(changes.next_named().await.1["position"], 1);
    let file = format!("Nombre,Teléfono\nAna,5512345678\n{}", "\n".repeat(8 << 20));
    assert_eq!(owner.send("POST", "/imports", file.clone()).await.expect_ok()["created"], 1);
    assert_eq!(changes.next_named().await.1["position"], 2);

    let signed_out = owner.with("Authorization", "Bearer expired");
    for _ in 0..10 {
        signed_out.send("POST", "/imports", file.clone()).await.refused(401, "not_signed_in");
    }
    let mut guesses = Vec::new();
    for _ in 0..12 {
        let visitor = server.visitor.via(&origin).with("X-Forwarded-For", "192.0.2.1");
        guesses.push(
            visitor
                .post("/auth/login", json!({ "email": shop.email, "password": "wrong" }))
                .await
                .status,
        );
    }
    assert_eq!(guesses.last(), Some(&429));
    let elsewhere = server.visitor.via(&origin).with("X-Forwarded-For", "192.0.2.2");
    elsewhere
        .post("/auth/login", json!({ "email": shop.email, "password": PASSWORD }))
        .await
        .expect_ok();
}
