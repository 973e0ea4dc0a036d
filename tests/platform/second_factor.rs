use chrono::Utc;

use crate::support::*;

const REQUIRED: &str = "second_factor_required";

async fn log_in(server: &Server, email: &str, code: &str) -> Answer {
    let body = json!({ "email": email, "password": PASSWORD, "secondFactor": code });
    server.visitor.post("/auth/login", body).await
}

fn proof(code: &str) -> Value {
    json!({ "password": PASSWORD, "secondFactor": code })
}

#[tokio::test]
async fn it_counts_once_it_is_confirmed_which_ends_the_other_sign_ins() {
    let server = Server::start().await;
    let Shop { account, email, .. } = server.shop().await;
    let (start, confirm) = ("/auth/second-factor", "/auth/second-factor/confirm");
    account
        .post(confirm, json!({ "code": "123456" }))
        .await
        .refused(409, "second_factor_not_started");
    account.post(start, json!({ "password": "otra-clave" })).await.invalid("password");
    let offer = account.post(start, proof("")).await.expect_ok();
    assert_eq!(account.post(start, proof("")).await.expect_ok(), offer);
    let (app, uri) = (Authenticator::with_secret(text(&offer["secret"])), text(&offer["uri"]));
    assert!(
        uri.starts_with("otpauth://totp/Lealtad:")
            && uri.contains(&format!("secret={}", app.secret))
    );
    let laptop = server.visitor.signed_in(&server.log_in(&email, PASSWORD).await.expect_ok());

    account.post(confirm, json!({ "code": app.code(5) })).await.invalid("code");
    let typed = json!({ "code": app.code(0) });
    let codes = account.keyed("on").post(confirm, typed.clone()).await.expect_ok();
    assert_eq!(account.keyed("on").post(confirm, typed.clone()).await.expect_ok(), codes);
    account
        .keyed("another")
        .post(confirm, typed.clone())
        .await
        .refused(409, "second_factor_not_started");
    let state = json!({ "isEnabled": true, "isRequired": false, "recoveryCodesLeft": 10 });
    assert_eq!(account.get(start).await.expect_ok(), state);
    laptop.get("/auth/me").await.refused(401, "not_signed_in");

    server.log_in(&email, PASSWORD).await.refused(401, REQUIRED);
    server.log_in(&email, "otra-clave").await.refused(401, "invalid_credentials");
    log_in(&server, &email, &text(&typed["code"])).await.refused(401, REQUIRED);
    let (dump, recovery) = (server.database.dump().await, text(&codes["recoveryCodes"][0]));
    assert!(!dump.contains(&recovery) && !dump.contains(&recovery.replace('-', "")));
    log_in(&server, &email, &format!(" {} ", recovery.to_uppercase().replace('-', " ")))
        .await
        .expect_ok();
    log_in(&server, &email, &recovery).await.refused(401, REQUIRED);
}

#[tokio::test]
async fn a_code_is_good_for_one_step_either_way_and_once_on_all_servers() {
    let server = Server::start().await;
    let twin = server.twin();
    // Tried again if the step ends meanwhile, which moves the codes that are good.
    loop {
        let Shop { account, email, .. } = server.shop().await;
        let step = Utc::now().timestamp() / 30;
        let app = Authenticator::turn_on(&account).await;
        let mut statuses = Vec::new();
        for code in [-2, 2, 1, -1, 1].map(|steps| app.code(steps)) {
            statuses.push(
                log_in(&server, &email, &format!("{} {}", &code[..3], &code[3..])).await.status,
            );
        }
        if step == Utc::now().timestamp() / 30 {
            assert_eq!(statuses, [401, 401, 200, 200, 401]);
            break;
        }
    }
    let Shop { account, email, .. } = server.shop().await;
    let app = Authenticator::turn_on(&account).await;
    for code in [app.code(1), app.recovery_code()] {
        let tries =
            join_all([&server, &twin, &server, &twin].map(|one| log_in(one, &email, &code))).await;
        assert_eq!(tries.iter().filter(|answer| answer.status == 200).count(), 1, "{tries:?}");
    }
}

#[tokio::test]
async fn guessing_waits_and_a_recovery_code_still_lets_its_owner_in() {
    let server = Server::start().await;
    let Shop { account, email, .. } = server.shop().await;
    let app = Authenticator::turn_on(&account).await;
    let wrong = app.code(9);
    let guesses = join_all((0..8).map(|_| log_in(&server, &email, &wrong))).await;
    let count = |status| guesses.iter().filter(|answer| answer.status == status).count();
    assert_eq!((count(401), count(429)), (5, 3));
    log_in(&server, &email, &app.code(1)).await.refused(429, "rate_limited");
    log_in(&server, &email, &app.recovery_code()).await.expect_ok();
    server
        .database
        .run("update accounts set wrong_code_at = wrong_code_at - interval '15 minutes'")
        .await;
    log_in(&server, &email, &app.code(1)).await.expect_ok();
}

#[tokio::test]
async fn no_invitation_reset_or_registration_goes_round_it() {
    let server = Server::start().await;
    let (Shop { account, email, .. }, other) = (server.shop().await, server.shop().await);
    let app = Authenticator::turn_on(&account).await;

    let reset = code_in(&server.cli(&["admin", "reset-link", &email]).await.expect_ok());
    let confirmation = json!({ "code": reset, "password": PASSWORD });
    server.visitor.post("/auth/password-reset/confirm", confirmation).await.is(204);
    server.log_in(&email, PASSWORD).await.refused(401, REQUIRED);

    let invitation = other.owner.post("/invitations", json!({ "role": "cashier" })).await.is(201);
    let for_admin = code_in(&server.cli(&["admin", "invite"]).await.expect_ok());
    let mut body = json!({ "email": email, "password": PASSWORD, "code": invitation["code"], "invitation": for_admin });
    for (path, status) in
        [("/auth/invitation", 201), ("/admin/register", 201), ("/admin/login", 200)]
    {
        body["secondFactor"] = Value::Null;
        server.visitor.post(path, body.clone()).await.refused(401, REQUIRED);
        body["secondFactor"] = json!(app.recovery_code());
        server.visitor.post(path, body.clone()).await.is(status);
    }

    let former = other.join("cashier", "Beto").await;
    Authenticator::turn_on(&former.account).await;
    other.owner.delete(&format!("/members/{}", former.id)).await.is(204);
    let own = json!({ "businessName": "Mío", "email": "beto@example.com", "password": PASSWORD });
    server.visitor.post("/auth/register", own).await.refused(409, "email_taken");
}

#[tokio::test]
async fn moving_it_renewing_its_codes_and_turning_it_off_each_take_a_code() {
    let server = Server::start().await;
    let Shop { account, email, .. } = server.shop().await;
    let (old, at) = (Authenticator::turn_on(&account).await, account.at("/auth/second-factor"));
    for path in ["", "/recovery-codes", "/removal"] {
        at.post(path, proof("")).await.invalid("secondFactor");
    }
    let (stale, given) = (old.recovery_code(), proof(&old.recovery_code()));
    let codes = at.keyed("new").post("/recovery-codes", given.clone()).await.expect_ok();
    assert_eq!(at.keyed("new").post("/recovery-codes", given).await.expect_ok(), codes);
    log_in(&server, &email, &stale).await.refused(401, REQUIRED);

    let offer = at.post("", proof(&text(&codes["recoveryCodes"][0]))).await.expect_ok();
    let new = Authenticator::with_secret(text(&offer["secret"]));
    log_in(&server, &email, &new.code(0)).await.refused(401, REQUIRED);
    at.post("/confirm", json!({ "code": new.code(0) })).await.expect_ok();
    log_in(&server, &email, &old.code(1)).await.refused(401, REQUIRED);

    let last = proof(&new.code(1));
    at.post("/removal", last.clone()).await.is(204);
    at.post("/removal", last).await.is(204);
    server.log_in(&email, PASSWORD).await.expect_ok();
    assert_eq!(at.get("").await.expect_ok()["recoveryCodesLeft"], 0);
}

#[tokio::test]
async fn an_operator_can_require_it_of_admins_and_clear_it() {
    let server = Server::with(&["--no-rate-limits", "--require-admin-second-factor"]).await;
    let (admin, shop) = (server.admin().await, server.shop().await);
    let must_set_up = async |caller: &Client| {
        caller.get("/auth/me").await.expect_ok()["user"]["mustSetUpSecondFactor"].clone()
    };
    assert_eq!([must_set_up(&admin).await, must_set_up(&shop.account).await], [true, false]);
    let withheld = ["/admin/businesses".to_owned(), format!("/businesses/{}/events", shop.id)];
    for path in &withheld {
        admin.get(path).await.refused(403, "second_factor_setup_required");
    }
    let own = server.open_business(&admin, "Mío").await;
    own.stamp(&own.customer().await, 1).await;

    let app = Authenticator::turn_on(&admin).await;
    for path in &withheld {
        admin.get(path).await.expect_ok();
    }
    let removal = admin.post("/auth/second-factor/removal", proof(&app.code(1))).await;
    removal.refused(409, "second_factor_is_required");

    let clear = async |email| server.cli(&["admin", "clear-second-factor", email]).await;
    clear("nobody@example.com").await.fails_with("no account has that e-mail");
    assert!(clear("Admin@example.com").await.expect_ok().contains("password alone"));
    assert!(clear("admin@example.com").await.expect_ok().contains("has no second factor"));
    eventually("the lost phone is signed out", async || admin.get("/auth/me").await.status == 401)
        .await;
    let again =
        server.visitor.signed_in(&server.log_in("admin@example.com", PASSWORD).await.expect_ok());
    assert_eq!(must_set_up(&again).await, true);
}

#[tokio::test]
async fn the_recovery_code_that_opened_a_sign_in_moves_the_factor_too_for_a_while() {
    let server = Server::start().await;
    let Shop { account, email, .. } = server.shop().await;
    let code = Authenticator::turn_on(&account).await.recovery_code();
    let new_phone = server.visitor.signed_in(&log_in(&server, &email, &code).await.expect_ok());
    let offer = async |caller: &Client| caller.post("/auth/second-factor", proof(&code)).await;
    assert_eq!(offer(&new_phone).await.expect_ok(), offer(&new_phone).await.expect_ok());
    offer(&account).await.invalid("secondFactor");
    server
        .database
        .run("update sessions set code_given_at = code_given_at - interval '15 minutes'")
        .await;
    offer(&new_phone).await.invalid("secondFactor");
}
