use nix::sys::signal::Signal;

use crate::support::*;

async fn register(server: &Server, email: &str, password: &str, invitation: &str) -> Answer {
    let body = json!({ "email": email, "password": password, "invitation": invitation });
    server.visitor.post("/admin/register", body).await
}

#[tokio::test]
async fn becoming_an_admin_takes_an_invitation_and_first_start_links_die_with_the_first_admin() {
    let mut server = Server::start().await;
    let earlier_link = code_in(&server.process.greeting);
    server.restart(Signal::SIGTERM);
    let link = code_in(&server.process.greeting);
    let cashiers =
        server.shop().await.owner.post("/invitations", json!({ "role": "cashier" })).await.is(201);
    for invalid in ["", "0000", &text(&cashiers["code"])] {
        register(&server, "a@example.com", PASSWORD, invalid)
            .await
            .refused(403, "invalid_invitation");
    }
    let session = register(&server, "a@example.com", PASSWORD, &link).await.is(201);
    assert_eq!(
        (&session["user"]["isSuperAdmin"], &session["business"]),
        (&json!(true), &Value::Null)
    );
    for dead in [&link, &earlier_link] {
        register(&server, "b@example.com", PASSWORD, dead).await.refused(403, "invalid_invitation");
    }
    let invitation =
        server.visitor.signed_in(&session).post("/admin/invitations", json!({})).await.is(201);
    register(&server, "b@example.com", PASSWORD, &text(&invitation["link"])).await.is(201);
    server
        .visitor
        .post("/admin/login", json!({ "email": "b@example.com", "password": PASSWORD }))
        .await
        .expect_ok();
    server.restart(Signal::SIGTERM);
    assert!(!server.process.greeting.contains("invitacion"));
}

#[tokio::test]
async fn an_existing_account_becomes_an_admin_only_with_its_own_password() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let code = code_in(&server.cli(&["admin", "invite"]).await.expect_ok());
    register(&server, &shop.email, "another-password", &code).await.refused(409, "email_taken");
    assert_eq!(
        register(&server, &shop.email, PASSWORD, &code).await.is(201)["business"]["id"],
        shop.id
    );
    shop.account.get("/admin/businesses").await.expect_ok();
}

#[tokio::test]
async fn the_list_counts_the_stamps_ever_given_to_current_customers() {
    let server = Server::start().await;
    let (shop, admin) =
        (server.shop_named("Café Luna", "luna@example.com").await, server.admin().await);
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    for customer in [&maria, &jose] {
        shop.stamp(customer, 12).await;
        shop.redeem(customer).await.expect_ok();
    }
    shop.owner.delete(&jose).await.is(204);
    shop.assert_verifies().await;
    let listed = admin.get("/admin/businesses").await.expect_ok()["items"].clone();
    let expected = json!([{
        "id": shop.id, "name": "Café Luna", "slug": "cafe-luna", "email": "luna@example.com", "plan": "Gratis",
        "customerCount": 1, "totalStamps": 12, "totalRewards": 1, "paidUntil": null, "isOverdue": false,
        "lastActivityAt": listed[0]["lastActivityAt"],
    }]);
    assert_eq!(listed, expected);
    let totals =
        json!({ "businesses": 1, "overdue": 0, "customers": 1, "stamps": 12, "rewards": 1 });
    assert_eq!(admin.get("/admin/overview").await.expect_ok()["totals"], totals);
}

#[tokio::test]
async fn the_list_is_searched_and_paged() {
    let server = Server::start().await;
    let admin = server.admin().await;
    server.shop_named("Panadería Ñandú", "pan@example.com").await;
    for _ in 0..27 {
        server.shop().await;
    }
    for typed in ["NANDU", "pan%40", "panader%C3%ADa"] {
        let found = admin.get(&format!("/admin/businesses?q={typed}")).await.expect_ok();
        assert_eq!(each(&found, "email"), json!(["pan@example.com"]));
    }
    let all = admin.all("/admin/businesses").await;
    assert_eq!((all.len(), &all[27]["email"]), (28, &json!("pan@example.com")));
}

#[tokio::test]
async fn a_downgrade_keeps_every_customer_and_blocks_only_new_ones() {
    let server = Server::start().await;
    let (shop, admin) = (server.shop().await, server.admin().await);
    let plan = format!("/admin/businesses/{}/plan", shop.id);
    admin.put(&plan, json!({ "plan": "Oro" })).await.invalid("plan");
    assert_eq!(
        admin.put(&plan, json!({ "plan": "Entrepreneur" })).await.expect_ok()["customerLimit"],
        1000
    );
    let phones: Vec<String> = (0..101).map(|n| format!("33{n:08}")).collect();
    let customers = join_all(phones.iter().map(|phone| shop.enroll("Ana", phone))).await;

    server.cli(&["admin", "plan", &shop.slug, "gratis"]).await.expect_ok();
    server.cli(&["admin", "plan", "nothing", "Pro"]).await.fails_with("no business has the slug");
    let extra = json!({ "name": "Luz", "phone": "5512345678" });
    shop.owner.post("/customers", extra).await.refused(409, "plan_limit_reached");
    shop.stamp(&customers[100], 1).await;
    let changes = shop.owner.get("/events?type=PlanChanged").await.expect_ok();
    assert_eq!(each(&changes, "actor")[1], json!({ "kind": "operator", "id": null }));
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_deleted_business_leaves_only_a_tombstone_and_frees_its_name() {
    let server = Server::start().await;
    let (shop, admin) =
        (server.shop_named("Tacos Ñam", "nam@example.com").await, server.admin().await);
    let neighbour = server.shop().await;
    let (maria, survey) = (shop.customer().await, shop.open_survey("¿Salsa?").await);
    shop.vote(&maria, &survey, 1).await.expect_ok();
    shop.owner.keyed("k").post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
    let cashier = shop.member("cashier").await;
    shop.admit("auditor", &neighbour.email, "Vecina").await;
    shop.owner
        .post("/invitations", json!({ "role": "auditor", "email": "pending@example.com" }))
        .await
        .is(201);
    let receipt = shop.verification().await;

    let path = format!("/admin/businesses/{}", shop.id);
    admin.delete(&path).await.is(204);
    admin.delete(&path).await.refused(404, "business_not_found");
    shop.owner.get("").await.is(401);
    cashier.get("").await.is(401);
    shop.public.get("").await.refused(404, "business_not_found");
    assert_eq!(
        neighbour.account.get("/auth/me").await.expect_ok()["memberships"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let dump = server.database.dump().await;
    for trace in
        ["Tacos", "tacos", "nam@", "cashier@", "pending@", "María", "5512345678", "Salsa", "Vecina"]
    {
        assert!(!dump.contains(trace), "{trace} is still there");
    }
    assert_eq!(dump.matches(&shop.id).count(), 1);
    let platform = admin
        .get(&format!("/businesses/{}/events?order=newest", uuid::Uuid::nil()))
        .await
        .expect_ok();
    let tombstone =
        json!({ "businessId": shop.id, "position": receipt["position"], "hash": receipt["hash"] });
    assert_eq!(platform["items"][0]["data"], tombstone);

    let reborn = server.shop_named("Tacos Ñam", "nam@example.com").await;
    assert_eq!((reborn.slug.as_str(), reborn.head().await), ("tacos-nam", 1));
    admin.delete(&format!("/admin/businesses/{}", uuid::Uuid::nil())).await.is(404);
    server.cli(&["audit", "verify"]).await.expect_ok();
}
