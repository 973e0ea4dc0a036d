use crate::support::*;

const SECOND: &str = "segunda@example.com";

async fn invited_by(admin: &Client, server: &Server) -> (Client, String) {
    let invitation = admin.post("/admin/invitations", json!({})).await.is(201);
    let body = json!({ "email": SECOND, "password": PASSWORD, "invitation": invitation["code"] });
    let session = server.visitor.post("/admin/register", body).await.is(201);
    (server.visitor.signed_in(&session), format!("/admin/admins/{}", text(&session["user"]["id"])))
}

async fn path_of(admin: &Client) -> String {
    format!("/admin/admins/{}", text(&admin.get("/auth/me").await.expect_ok()["user"]["id"]))
}

async fn assert_useless(server: &Server, invitation: &Value) {
    let body =
        json!({ "email": "x@example.com", "password": PASSWORD, "invitation": invitation["code"] });
    server.visitor.post("/admin/register", body).await.refused(403, "invalid_invitation");
}

#[tokio::test]
async fn an_admin_who_is_removed_keeps_their_shop_and_loses_their_invitations_on_every_server() {
    let server = Server::start().await;
    let (first, twin) = (server.admin().await, server.twin());
    first.delete(&path_of(&first).await).await.refused(409, "last_admin");
    let (second, path) = invited_by(&first, &server).await;
    let shop = server.open_business(&second, "Suyo").await;
    let listed = first.get("/admin/admins").await.expect_ok();
    assert_eq!(each(&listed, "email"), json!(["admin@example.com", SECOND]));

    let elsewhere = second.via(&twin.process.origin);
    let (kept, lost) = (
        first.post("/admin/invitations", json!({})).await.is(201),
        elsewhere.post("/admin/invitations", json!({})).await.is(201),
    );
    let pending = async || each(&first.get("/admin/invitations").await.expect_ok(), "issuedBy");
    assert_eq!(pending().await, json!([SECOND, "admin@example.com"]));
    first.keyed("once").delete(&path).await.is(204);
    elsewhere.post("/admin/invitations", json!({})).await.refused(403, "forbidden");
    first.keyed("once").delete(&path).await.is(204);
    first.delete(&path).await.refused(404, "not_found");
    second.get("/admin/businesses").await.refused(403, "forbidden");
    shop.customer().await;
    assert_useless(&server, &lost).await;

    first.delete(&format!("/admin/invitations/{}", text(&kept["id"]))).await.is(204);
    assert_useless(&server, &kept).await;
    assert_eq!(pending().await, json!([]));
    server.cli(&["audit", "verify"]).await.expect_ok();
    server
        .database
        .run(&format!("update accounts set is_super_admin = true where email = '{SECOND}'"))
        .await;
    server.cli(&["audit", "verify"]).await.fails_with("accounts");
}

#[tokio::test]
async fn two_admins_who_remove_each_other_leave_one_whom_only_the_operator_can_remove() {
    let server = Server::start().await;
    let first = server.admin().await;
    let ((second, of_second), of_first) =
        (invited_by(&first, &server).await, path_of(&first).await);
    let (one, other) = tokio::join!(first.delete(&of_second), second.delete(&of_first));
    assert_eq!((one.status.min(other.status), one.status.max(other.status)), (204, 403));

    let cli = async |words: &[&str]| server.cli(&[&["admin"], words].concat()).await;
    cli(&["invite"]).await.expect_ok();
    let listed = cli(&["list"]).await.expect_ok();
    let [admin, invitation] = listed.lines().collect::<Vec<_>>()[..] else { panic!("{listed}") };
    cli(&["revoke-invitation", invitation.split([' ', ',']).nth(1).unwrap()]).await.expect_ok();
    cli(&["remove", "nobody@example.com"]).await.fails_with("no super admin has that e-mail");
    cli(&["remove", admin.split(',').next().unwrap()]).await.expect_ok();
    assert_eq!(cli(&["list"]).await.expect_ok().lines().count(), 1);
}

#[tokio::test]
async fn the_admin_sees_who_changed_or_deleted_what_even_after_they_have_gone() {
    let server = Server::start().await;
    let first = server.admin().await;
    let (second, of_second) = invited_by(&first, &server).await;
    let (kept, doomed) =
        (server.shop().await, server.shop_named("Tacos Ñam", "nam@example.com").await);
    kept.stamp(&kept.customer().await, 1).await;
    for plan in ["Pro", "Entrepreneur"].iter().cycle().take(26) {
        second
            .put(&format!("/admin/businesses/{}/plan", kept.id), json!({ "plan": plan }))
            .await
            .expect_ok();
    }
    server.cli(&["admin", "plan", &kept.slug, "Pro"]).await.expect_ok();
    second.delete(&format!("/admin/businesses/{}", doomed.id)).await.is(204);
    first.delete(&of_second).await.is(204);
    // Registering takes over the e-mail of an account that has no role left.
    server.shop_named("Nuevo", SECOND).await;

    let all = first.all("/admin/activity").await;
    let removal = json!({ "type": "AdminRemoved", "actorEmail": "admin@example.com", "subjectEmail": SECOND });
    let deletion = json!({ "type": "BusinessDeleted", "actorEmail": SECOND, "business": { "id": doomed.id, "name": null, "slug": null } });
    let change = json!({
        "type": "PlanChanged", "actorKind": "operator", "actorEmail": null,
        "business": { "id": kept.id, "name": "Café Luna", "slug": kept.slug },
    });
    for (action, expected) in all.iter().zip([removal, deletion, change]) {
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&action[field], value));
    }
    // With each admin's invitation and registration.
    assert_eq!(all.len(), 3 + 26 + 4);

    let about = async |typed: &str| first.all(&format!("/admin/activity?slug={typed}")).await;
    for typed in ["tacos-nam", "Tacos Ñam", "https://lealtad.example/view/tacos-nam/"] {
        assert_eq!(about(typed).await, all[1..2], "{typed}");
    }
    assert_eq!((about(&kept.slug).await.len(), about("tacos").await.len()), (27, 0));
}

#[tokio::test]
async fn the_admin_sees_each_businesss_last_activity_and_the_last_backup() {
    let clock = Clock::at("2090-01-02 10:00");
    let server = clock.server().await;
    let (admin, shop) = (server.admin().await, server.shop().await);
    let last_activity = async || {
        shop.assert_verifies().await;
        admin.get("/admin/businesses").await.expect_ok()["items"][0]["lastActivityAt"].clone()
    };
    assert_eq!(last_activity().await, Value::Null);
    let maria = shop.customer().await;
    clock.set("2090-01-03 10:00");
    shop.stamp(&maria, 1).await;
    clock.set("2090-01-04 10:00");
    server.cli(&["admin", "plan", &shop.slug, "Pro"]).await.expect_ok();
    assert_eq!(last_activity().await, "2090-01-03T16:00:00Z");

    let last_backup =
        async || admin.get("/admin/overview").await.expect_ok()["lastBackupAt"].clone();
    server.cli(&["backup", &server.file("no/such/folder")]).await.fails_with("cannot be written");
    assert_eq!(last_backup().await, Value::Null);
    let before = chrono::Utc::now();
    server.cli(&["backup", &server.file("backup")]).await.expect_ok();
    assert!(
        (before..chrono::Utc::now()).contains(
            &text(&last_backup().await).parse::<chrono::DateTime<chrono::Utc>>().unwrap()
        )
    );
}
