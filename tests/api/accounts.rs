use crate::support::*;

#[tokio::test]
async fn an_email_is_one_account_however_it_is_typed() {
    let server = Server::start().await;
    let shop = server.shop_named("¡¡!!", "Ana@Example.com").await;
    assert_eq!(shop.slug, "negocio");
    let again =
        json!({ "businessName": "Otro", "email": " ANA@example.com ", "password": PASSWORD });
    server.visitor.post("/auth/register", again).await.refused(409, "email_taken");

    let session = server.log_in(" ana@EXAMPLE.com", "contrasen\u{303}a-1").await.expect_ok();
    assert_eq!(
        session["user"],
        json!({ "id": shop.id, "email": "ana@example.com", "isSuperAdmin": false, "mustSetUpSecondFactor": false })
    );
    assert_eq!(session["memberships"][0]["role"], "owner");
    assert!(server.database.dump().await.contains("$argon2id$"));
}

#[tokio::test]
async fn a_password_has_six_to_256_characters() {
    let server = Server::start().await;
    for (length, status) in [(5, 422), (6, 201), (256, 201), (257, 422)] {
        let body = json!({ "businessName": "B", "email": format!("{length}@example.com"), "password": "ñ".repeat(length) });
        server.visitor.post("/auth/register", body).await.is(status);
    }
}

#[tokio::test]
async fn login_and_reset_do_not_reveal_whether_an_account_exists() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let wrong = server.log_in(&shop.email, "wrong").await.refused(401, "invalid_credentials");
    assert_eq!(server.log_in("nobody@example.com", "wrong").await.is(401), wrong);
    let not_admin = server
        .visitor
        .post("/admin/login", json!({ "email": shop.email, "password": PASSWORD }))
        .await;
    assert_eq!(not_admin.is(401), wrong);
    for email in [&shop.email, "nobody@example.com"] {
        server.visitor.post("/auth/password-reset", json!({ "email": email })).await.is(202);
    }
}

#[tokio::test]
async fn logging_out_ends_that_sign_in_here_at_once_and_on_every_server() {
    let server = Server::start().await;
    let (shop, twin) = (server.shop().await, server.twin());
    let other_device =
        server.visitor.signed_in(&server.log_in(&shop.email, PASSWORD).await.expect_ok());
    let elsewhere = shop.account.via(&twin.process.origin);
    elsewhere.get("/auth/me").await.expect_ok();

    shop.account.post("/auth/logout", json!({})).await.is(204);
    shop.account.get("/auth/me").await.refused(401, "not_signed_in");
    assert_eq!(shop.account.get("/auth/session").await.expect_ok(), json!({ "session": null }));
    eventually("the other server notices", async || elsewhere.get("/auth/me").await.status == 401)
        .await;
    other_device.get("/auth/me").await.expect_ok();
}

#[tokio::test]
async fn a_sign_in_lasts_thirty_days_from_its_last_use() {
    let server = Server::start().await;
    let shop = server.shop().await;
    server.database.run("update sessions set expires_at = now() + interval '1 hour'").await;
    shop.account.via(&server.twin().process.origin).get("/auth/me").await.expect_ok();
    let hours_left = "select round(extract(epoch from expires_at - now()) / 3600) from sessions";
    assert_eq!(server.database.number(hours_left).await, 30 * 24);

    server.database.run("update sessions set expires_at = now()").await;
    shop.account.via(&server.twin().process.origin).get("/auth/me").await.is(401);
}

#[tokio::test]
async fn only_a_token_of_this_installation_is_taken() {
    let (server, unrelated) = (Server::start().await, Server::start().await);
    let shop = server.shop().await;
    shop.account.via(&unrelated.process.origin).get("/auth/me").await.is(401);
    let token = text(&server.log_in(&shop.email, PASSWORD).await.expect_ok()["token"]);
    let claims = token.split('.').nth(1).unwrap();
    let unsigned = format!("eyJhbGciOiJub25lIn0.{claims}.");
    for forged in [unsigned, format!("{}AAAA", &token[..token.len() - 4]), "x".to_owned()] {
        server.visitor.signed_in(&json!({ "token": forged })).get("/auth/me").await.is(401);
    }
}

#[tokio::test]
async fn the_cookie_is_hidden_from_scripts_and_useless_to_other_sites() {
    let server = Server::with(&["--public-url", "https://lealtad.example"]).await;
    let shop = server.shop().await;
    let login = server.log_in(&shop.email, PASSWORD).await;
    let (cookie, attributes) = login.header("set-cookie").split_once(';').unwrap();
    assert!(
        ["HttpOnly", "SameSite=Lax", "Secure", "Max-Age=2592000"]
            .iter()
            .all(|one| attributes.contains(one))
    );
    let browser = server.visitor.with("Cookie", &format!("other=1; {cookie}"));
    assert_eq!(browser.get("/auth/me").await.expect_ok().get("token"), None);

    let card = format!("/businesses/{}/card", shop.id);
    for (header, value) in [("Origin", "https://evil.example"), ("Sec-Fetch-Site", "cross-site")] {
        browser
            .with(header, value)
            .patch(&card, json!({ "name": "X" }))
            .await
            .refused(403, "cross_site_request");
    }
    for origin in ["https://lealtad.example", &server.process.origin] {
        browser.with("Origin", origin).patch(&card, json!({})).await.expect_ok();
    }
}

#[tokio::test]
async fn changing_the_password_ends_the_other_sign_ins() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let other_device =
        server.visitor.signed_in(&server.log_in(&shop.email, PASSWORD).await.expect_ok());
    let change = async |current| {
        shop.account
            .post(
                "/auth/password",
                json!({ "currentPassword": current, "newPassword": "nueva-123" }),
            )
            .await
    };
    change("wrong").await.invalid("currentPassword");
    change(PASSWORD).await.is(204);
    shop.account.get("/auth/me").await.expect_ok();
    other_device.get("/auth/me").await.is(401);
    server.log_in(&shop.email, PASSWORD).await.is(401);
    server.log_in(&shop.email, "nueva-123").await.expect_ok();
}

#[tokio::test]
async fn the_operators_reset_link_works_once_and_expires() {
    let server = Server::with(&["--public-url", "https://lealtad.example"]).await;
    let shop = server.shop().await;
    let confirm = async |code: &str| {
        server
            .visitor
            .post("/auth/password-reset/confirm", json!({ "code": code, "password": "nueva-123" }))
            .await
    };
    let expired = code_in(&server.cli(&["admin", "reset-link", &shop.email]).await.expect_ok());
    server.database.run("update password_resets set expires_at = now()").await;
    confirm(&expired).await.refused(403, "invalid_reset_code");

    let link = server.cli(&["admin", "reset-link", &shop.email]).await.expect_ok();
    assert!(link.starts_with("https://lealtad.example/restablecer#codigo="));
    assert!(!server.database.dump().await.contains(&code_in(&link)));
    confirm(&code_in(&link)).await.is(204);
    confirm(&code_in(&link)).await.refused(403, "invalid_reset_code");
    shop.account.get("/auth/me").await.is(401);
    server.log_in(&shop.email, "nueva-123").await.expect_ok();
    server.cli(&["admin", "reset-link", "nobody@example.com"]).await.fails_with("no account");
}

#[tokio::test]
async fn a_write_that_names_its_account_is_never_made_under_another() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (stamps, cashier) =
        (format!("{}/stamps", shop.customer().await), shop.member("cashier").await);
    cashier
        .with("Lealtad-Account", &shop.id)
        .post(&stamps, json!({}))
        .await
        .refused(401, "not_signed_in");
    assert_eq!(
        shop.owner.with("Lealtad-Account", &shop.id).post(&stamps, json!({})).await.expect_ok()["stamps"],
        1
    );
}
