//! Every route, tried as every role and as another business.

use std::collections::BTreeSet;

use crate::support::*;

/// What each caller gets: `y` is let in, `1` is a 401, `3` a 403, `4` a 404, and `k` is asked for the
/// card's key. The four groups are:
///
/// - a visitor, the owner, a cashier, an auditor, a super admin and another business's owner;
/// - a partner, a till with nobody's PIN, and staff on a shift;
/// - a revoked till, a shift on it, removed staff, a removed partner, and one who has another business;
/// - API keys that read, serve and manage, a revoked one, and another business's.
///
/// The rows that destroy something come last.
const RIGHTS: &str = "
    yyyyyy yyy yyyyy yyyyy GET    /site
    yyyyyy yyy yyyyy yyyyy POST   /page-views
    yyyyyy yyy yyyyy yyyyy POST   /auth/register
    yyyyyy yyy yyyyy yyyyy POST   /auth/login
    yyyyyy yyy yyyyy yyyyy GET    /auth/session
    yyyyyy yyy yyyyy yyyyy POST   /auth/password-reset
    yyyyyy yyy yyyyy yyyyy POST   /auth/password-reset/confirm
    yyyyyy yyy yyyyy yyyyy POST   /auth/password-reset/preview
    yyyyyy yyy yyyyy yyyyy POST   /auth/invitation
    yyyyyy yyy yyyyy yyyyy POST   /auth/invitation/preview
    yyyyyy yyy yyyyy yyyyy POST   /auth/email/confirm
    yyyyyy yyy yyyyy yyyyy POST   /auth/till
    yyyyyy yyy yyyyy yyyyy POST   /admin/login
    yyyyyy yyy yyyyy yyyyy POST   /admin/register
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/pictures/{pictureId}
    yyyyyy yyy yyyyy yyyyy POST   /public/{slug}/lookup
    yyyyyy yyy yyyyy yyyyy POST   /public/{slug}/customers
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/cards/{customerId}
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/cards/{customerId}/stream
    yyyyyy yyy yyyyy yyyyy DELETE /public/{slug}/cards/{customerId}/consent
    yyyyyy yyy yyyyy yyyyy POST   /public/{slug}/votes
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/manifest.webmanifest
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/icon.png
    yyyyyy yyy yyyyy yyyyy GET    /public/{slug}/stamps.png
    yyyyyy yyy yyyyy yyyyy DELETE /public/{slug}/cards/{customerId}/subscriptions/{subscriptionId}
    kkkkkk kkk kkkkk kkkkk POST   /public/{slug}/cards/{customerId}/subscriptions
    kkkkkk kkk kkkkk kkkkk GET    /public/{slug}/cards/{customerId}/history
    kkkkkk kkk kkkkk kkkkk PUT    /public/{slug}/cards/{customerId}/birthday
    kkkkkk kkk kkkkk kkkkk PUT    /public/{slug}/cards/{customerId}/consent
    kkkkkk kkk kkkkk kkkkk GET    /public/{slug}/cards/{customerId}/pass.pkpass
    kkkkkk kkk kkkkk kkkkk GET    /public/{slug}/cards/{customerId}/passes/apple
    kkkkkk kkk kkkkk kkkkk GET    /public/{slug}/cards/{customerId}/passes/google
    1yyyyy yyy 1111y 33313 GET    /auth/me
    1yyyyy y33 1111y 33313 POST   /auth/password
    1yyyyy y33 1111y 33313 POST   /auth/email
    1yyyyy y33 1111y 33313 GET    /auth/second-factor
    1yyyyy y33 1111y 33313 POST   /auth/second-factor
    1yyyyy y33 1111y 33313 POST   /auth/second-factor/confirm
    1yyyyy y33 1111y 33313 POST   /auth/second-factor/recovery-codes
    1yyyyy y33 1111y 33313 POST   /auth/second-factor/removal
    1yyyyy y33 1111y 33313 GET    /auth/sign-ins
    1yyyyy y33 1111y 33313 DELETE /auth/sign-ins
    1yyyyy y33 1111y 33313 DELETE /auth/sign-ins/{signInId}
    133333 3yy 11113 33313 POST   /auth/till/shift
    133333 3yy 11113 33313 POST   /auth/till/contact
    133333 333 11113 yyy1y GET    /auth/key
    1yyyyy y33 1111y 33313 POST   /businesses
    1yyyy4 yyy 11114 yyy14 GET    B
    1y3334 y33 11114 33314 GET    B/billing
    1y3334 y33 11114 33y14 PATCH  B
    1y3334 y33 11114 33y14 PATCH  B/card
    1y3334 y33 11114 33y14 PUT    B/logo
    1y3334 y33 11114 33y14 DELETE B/logo
    1y3334 y33 11114 33y14 PUT    B/stamp-picture
    1y3334 y33 11114 33y14 DELETE B/stamp-picture
    1yyyy4 yyy 11114 yyy14 GET    B/program
    1y3334 y33 11114 33y14 PATCH  B/program
    1y3334 y33 11114 33y14 POST   B/program/simulations
    1yyyy4 yyy 11114 yyy14 GET    B/changes
    1y3334 y33 11114 y3y14 GET    B/survey
    1y3334 y33 11114 33y14 PATCH  B/survey
    1y3334 y33 11114 y3y14 GET    B/survey/results
    1y3334 y33 11114 y3y14 GET    B/survey/responses
    1yy334 yyy 11114 yyy14 GET    B/customers
    1yy334 yyy 11114 3yy14 POST   B/customers
    1yy334 yyy 11114 yyy14 GET    B/customers/{customerId}
    1y3334 y33 11114 33y14 PATCH  B/customers/{customerId}
    1yy334 yyy 11114 3yy14 POST   B/customers/{customerId}/stamps
    1yy334 yyy 11114 3yy14 POST   B/customers/{customerId}/redemptions
    1yy334 yyy 11114 yyy14 GET    B/customers/{customerId}/history
    1yy334 yyy 11114 3yy14 POST   B/customers/{customerId}/reversals
    1yy334 yyy 11114 3yy14 GET    B/customers/{customerId}/card-key
    1yy334 yyy 11114 3yy14 POST   B/customers/{customerId}/card-key
    1yy334 yyy 11114 3yy14 PUT    B/customers/{customerId}/consent
    1yy334 yyy 11114 3yy14 DELETE B/customers/{customerId}/consent
    1y3334 y33 11114 33y14 POST   B/customers/{customerId}/merges
    1y3334 y33 11114 y3y14 GET    B/customers/{customerId}/data
    1y3334 y33 11114 y3y14 GET    B/customers.csv
    1y3334 y33 11114 y3y14 GET    B/customers.xlsx
    1y3334 y33 11114 33314 GET    B/archive.zip
    1y3334 y33 11114 33y14 POST   B/imports
    1y3334 y33 11114 33y14 GET    B/imports/outcome
    1y3334 y33 11114 y3y14 GET    B/insights
    1y3334 y33 11114 y3y14 GET    B/insights/customers
    1y3334 y33 11114 y3y14 GET    B/insights/cohorts
    1y3334 y33 11114 y3y14 GET    B/insights/today
    1y3334 y33 11114 33y14 GET    B/card/goal-impact
    1y3334 y33 11114 33y14 GET    B/promotions/reach
    1y3334 y33 11114 33y14 GET    B/promotions
    1y3334 y33 11114 33y14 POST   B/promotions
    1y3334 y33 11114 33y14 GET    B/promotions/{promotionId}
    1y3334 y33 11114 33y14 GET    B/promotions/{promotionId}/contacts
    1y3334 y33 11114 33y14 PUT    B/promotions/{promotionId}/contacts/{customerId}
    1y3334 y33 11114 33y14 DELETE B/promotions/{promotionId}/contacts/{customerId}
    1y3334 y33 11114 33314 GET    B/members
    1y3334 y33 11114 33314 PATCH  B/members/{memberId}
    1yyy34 y33 11114 33314 PATCH  B/membership
    1y3334 y33 11114 33314 GET    B/invitations
    1y3334 y33 11114 33314 POST   B/invitations
    1yyyy4 yyy 11114 yyy14 GET    B/branches
    1y3334 y33 11114 33y14 POST   B/branches
    1y3334 y33 11114 33y14 PATCH  B/branches/{branchId}
    1y3334 y33 11114 33314 GET    B/staff
    1y3334 y33 11114 33314 POST   B/staff
    1y3334 y33 11114 33314 PATCH  B/staff/{memberId}
    1y3334 y33 11114 33314 GET    B/tills
    1y3334 y33 11114 33314 POST   B/tills
    1y3334 y33 11114 33314 PATCH  B/tills/{tillId}
    1y3334 y33 11114 33314 POST   B/tills/{tillId}/code
    1y3334 y33 11114 y3y14 GET    B/held-stamps
    1y3334 y33 11114 33y14 POST   B/held-stamps/{id}/approval
    1y3334 y33 11114 33314 GET    B/api-keys
    1y3334 y33 11114 33314 POST   B/api-keys
    1y3334 y33 11114 3yy14 POST   B/sales
    1y3334 y33 11114 yyy14 GET    B/sales/{orderId}
    1y3334 y33 11114 3yy14 POST   B/sales/{orderId}/refund
    1y3334 y33 11114 yyy14 GET    B/feed
    1y3334 y33 11114 33y14 GET    B/webhooks
    1y3334 y33 11114 33y14 POST   B/webhooks
    1y3334 y33 11114 33y14 PATCH  B/webhooks/{webhookId}
    1y3334 y33 11114 33y14 POST   B/webhooks/{webhookId}/secret
    1y3334 y33 11114 33y14 POST   B/webhooks/{webhookId}/tests
    1y3334 y33 11114 33y14 GET    B/webhooks/{webhookId}/deliveries
    1y3334 y33 11114 33y14 POST   B/webhooks/{webhookId}/deliveries/{deliveryId}/resend
    1y3334 333 11114 33314 POST   B/transfer
    1yyy34 y33 11114 33314 POST   B/transfer/acceptance
    1yyy34 y33 11114 33314 DELETE B/transfer
    1y3334 333 11114 33314 POST   B/closure
    1y3334 333 11114 33314 DELETE B/closure
    1y3yy4 y33 11114 y3y14 GET    B/events
    1y3yy4 y33 11114 y3y14 GET    B/events.ndjson
    1y3yy4 y33 11114 y3y14 GET    B/state
    1y3yy4 y33 11114 y3y14 POST   B/verifications
    1333y3 333 11113 33313 GET    /admin/businesses
    1333y3 333 11113 33313 GET    /admin/overview
    1333y3 333 11113 33313 GET    /admin/activity
    1333y3 333 11113 33313 GET    /admin/admins
    1333y3 333 11113 33313 DELETE /admin/admins/{adminId}
    1333y3 333 11113 33313 GET    /admin/invitations
    1333y3 333 11113 33313 DELETE /admin/invitations/{invitationId}
    1333y3 333 11113 33313 POST   /admin/invitations
    1333y3 333 11113 33313 PUT    /admin/businesses/{businessId}/plan
    1y3334 y33 11114 33y14 DELETE B/promotions/{promotionId}
    1y3334 y33 11114 33314 DELETE B/invitations/{invitationId}
    1y3334 y33 11114 33314 DELETE B/members/{memberId}
    1y3334 y33 11114 33314 DELETE B/staff/{memberId}
    1y3334 y33 11114 33314 DELETE B/tills/{tillId}
    1y3334 y33 11114 33314 DELETE B/api-keys/{keyId}
    1y3334 y33 11114 33y14 DELETE B/webhooks/{webhookId}
    1y3334 y33 11114 33y14 DELETE B/held-stamps/{id}
    1y3334 y33 11114 33y14 DELETE B/customers/{customerId}
    1333y3 333 11113 33313 DELETE /admin/businesses/{otherBusinessId}
    1yyyyy yyy 1111y 33313 POST   /auth/logout";

fn rows() -> impl Iterator<Item = (String, &'static str, String)> {
    RIGHTS.trim().lines().map(|row| {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let path =
            cells[5].strip_prefix('B').map(|rest| format!("/businesses/{{businessId}}{rest}"));
        (cells[..4].concat(), cells[4], path.unwrap_or(cells[5].to_owned()))
    })
}

/// The third group of the table. Each is let in first, so that the server has their sign-in in mind.
async fn revoked_callers(server: &Server, shop: &Shop) -> [Client; 5] {
    let (lost, kept) = (shop.pair_till("Perdida", None).await, shop.pair_till("Otra", None).await);
    let (stays, leaves) = (shop.add_staff("Se queda").await, shop.add_staff("Se va").await);
    let (on_lost, removed) = (lost.shift(&stays).await, kept.shift(&leaves).await);
    let partner = shop.join("partner", "Socio").await;
    let neighbour = shop.caller(&shop.admit("partner", &server.shop().await.email, "Vecino").await);
    let removals = [
        format!("/tills/{}", lost.id),
        format!("/staff/{leaves}"),
        format!("/members/{}", partner.id),
        format!("/members/{}", neighbour.id),
    ];
    let callers = [lost, on_lost, removed, partner, neighbour];
    for caller in &callers {
        caller.business.get("/customers").await.expect_ok();
    }
    for path in removals {
        shop.owner.delete(&path).await.is(204);
    }
    callers.map(|caller| caller.account)
}

async fn keys(shop: &Shop, stranger: &Shop) -> [Client; 5] {
    let revoked = shop.key("manage").await;
    revoked.business.get("/customers").await.expect_ok();
    shop.revoke(&revoked).await;
    let [read, serve, manage] =
        [shop.key("read").await, shop.key("serve").await, shop.key("manage").await];
    [read, serve, manage, revoked, stranger.key("manage").await].map(|key| key.account)
}

#[tokio::test]
async fn the_table_has_every_route() {
    let api = Server::start().await.visitor.get("/openapi.json").await.expect_ok();
    let described: BTreeSet<String> = (api["paths"].as_object().unwrap().iter())
        .flat_map(|(path, item)| {
            item.as_object()
                .unwrap()
                .keys()
                .map(move |method| format!("{} {path}", method.to_uppercase()))
        })
        .collect();
    let listed =
        rows().map(|(_, method, path)| format!("{method} {}", path.replace("otherB", "b")));
    assert_eq!(listed.collect::<BTreeSet<_>>(), described);
}

#[tokio::test]
async fn each_role_may_do_exactly_what_the_table_says() {
    let server = Server::with(&["--no-rate-limits", "--allow-private-targets"]).await;
    let (shop, stranger, doomed) = (server.shop().await, server.shop().await, server.shop().await);
    let member = async |role| {
        server.visitor.signed_in(&shop.admit(role, &format!("{role}@example.com"), role).await)
    };
    let (till, busy_till) =
        (shop.pair_till("Barra", None).await, shop.pair_till("Caja", None).await);
    let mut callers = vec![
        server.visitor.clone(),
        shop.account.clone(),
        member("cashier").await,
        member("auditor").await,
        server.admin().await,
        stranger.account.clone(),
        member("partner").await,
        till.account.clone(),
        busy_till.shift(&shop.add_staff("Ana").await).await.account,
    ];
    callers.extend(revoked_callers(&server, &shop).await);
    callers.extend(keys(&shop, &stranger).await);
    let (maria, receiver) = (shop.customer().await, Receiver::of(&shop.owner).await);
    shop.owner.post("/sales", json!({ "orderId": "1", "customerId": id_of(&maria) })).await.is(201);
    shop.limit_cashiers(json!({ "stampsPerDay": 2 })).await;
    let hold = till.stamp(&maria, 3).await.is(202);
    let invitation = shop.owner.post("/invitations", json!({ "role": "cashier" })).await.is(201);
    let offer = json!({ "message": "Hola", "audience": "all" });
    let promotion = shop.owner.post("/promotions", offer).await.is(201);
    let ids = [
        ("{businessId}", shop.id.clone()),
        ("{otherBusinessId}", doomed.id),
        ("{slug}", shop.slug.clone()),
        ("{customerId}", id_of(&maria).to_owned()),
        ("staff/{memberId}", format!("staff/{}", shop.add_staff("Sobra").await)),
        ("{branchId}", shop.open_branch("Centro").await),
        ("{tillId}", shop.pair_till("Sobra", None).await.id),
        ("{id}", text(&hold["heldId"])),
        (
            "{memberId}",
            text(&shop.admit("cashier", "spare@example.com", "Spare").await["user"]["id"]),
        ),
        ("{signInId}", uuid::Uuid::new_v4().to_string()),
        ("{adminId}", uuid::Uuid::new_v4().to_string()),
        ("{pictureId}", uuid::Uuid::new_v4().to_string()),
        ("{subscriptionId}", uuid::Uuid::new_v4().to_string()),
        ("{promotionId}", text(&promotion["id"])),
        ("{invitationId}", text(&invitation["id"])),
        ("{keyId}", shop.key("read").await.id),
        ("{orderId}", "1".to_owned()),
        ("/webhooks/{webhookId}", receiver.path.clone()),
        ("{deliveryId}", text(&receiver.accepts(1).await[0]["id"])),
    ];
    let mut differences = Vec::new();
    for (expected, method, template) in rows() {
        let path = ids.iter().fold(template, |path, (name, id)| path.replace(name, id));
        let mut found = String::new();
        for caller in &callers {
            let answer = caller.send(method, &path, "").await;
            found.push(match (answer.status, answer.body["code"].as_str()) {
                (401, Some("not_signed_in")) => '1',
                (403, Some("forbidden")) => '3',
                (403, Some("invalid_card_key")) => 'k',
                (404, Some("business_not_found")) => '4',
                (200..=204 | 409 | 422, _)
                | (403, Some("invalid_invitation" | "invalid_reset_code"))
                | (403, Some("invalid_till_code" | "invalid_email_code" | "wrong_pin"))
                | (404, Some("not_found")) => 'y',
                // The owner has just deleted them.
                (404, Some("customer_not_found")) if method == "DELETE" => 'y',
                _ => panic!("{method} {path}: {}", answer.text),
            });
        }
        if found != expected {
            differences.push(format!("{method} {path}: {found} in place of {expected}"));
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[tokio::test]
async fn the_ids_of_one_business_open_nothing_in_another() {
    let server = Server::start().await;
    let (shop, other) = (server.shop().await, server.shop().await);
    let (maria, survey) = (shop.customer().await, other.open_survey("¿Pan?").await);
    for (method, end) in [
        ("GET", ""),
        ("PATCH", ""),
        ("DELETE", ""),
        ("POST", "/stamps"),
        ("POST", "/redemptions"),
        ("GET", "/history"),
        ("GET", "/data"),
        ("GET", "/card-key"),
        ("POST", "/card-key"),
        ("PUT", "/consent"),
        ("DELETE", "/consent"),
    ] {
        other
            .owner
            .send(method, &format!("{maria}{end}"), "")
            .await
            .refused(404, "customer_not_found");
    }
    other.public.get(&maria.replace("customers", "cards")).await.refused(404, "customer_not_found");
    let own = other.customer().await;
    let merge = json!({ "sourceId": id_of(&maria) });
    other.owner.post(&format!("{own}/merges"), merge).await.refused(404, "customer_not_found");
    other.vote(&maria, &survey, 1).await.refused(404, "customer_not_found");

    let member = text(&shop.admit("cashier", "c@example.com", "Caja").await["user"]["id"]);
    let invitation =
        text(&shop.owner.post("/invitations", json!({ "role": "auditor" })).await.is(201)["id"]);
    other.owner.delete(&format!("/members/{member}")).await.refused(404, "not_found");
    other.owner.delete(&format!("/invitations/{invitation}")).await.refused(404, "not_found");
}

#[tokio::test]
async fn the_branches_tills_staff_and_holds_of_one_business_are_nothing_in_another() {
    let server = Server::start().await;
    let (shop, other) = (server.shop().await, server.shop().await);
    let (maria, branch) = (shop.customer().await, shop.open_branch("Centro").await);
    let (till, ana) = (shop.pair_till("Barra", Some(&branch)).await, shop.add_staff("Ana").await);
    let partner = shop.join("partner", "Socia").await;
    shop.limit_cashiers(json!({ "stampsPerDay": 2 })).await;
    let hold = text(&till.stamp(&maria, 3).await.is(202)["heldId"]);
    let (own, own_till) = (other.customer().await, other.pair_till("Propia", None).await);
    other.stamp(&own, 10).await;
    let heads = [shop.head().await, other.head().await];

    let changes = json!({ "name": "Mía", "role": "auditor" });
    for (method, path) in [
        ("PATCH", format!("/branches/{branch}")),
        ("PATCH", format!("/tills/{}", till.id)),
        ("POST", format!("/tills/{}/code", till.id)),
        ("DELETE", format!("/tills/{}", till.id)),
        ("PATCH", format!("/staff/{ana}")),
        ("DELETE", format!("/staff/{ana}")),
        ("PATCH", format!("/members/{}", partner.id)),
        ("POST", format!("/held-stamps/{hold}/approval")),
        ("DELETE", format!("/held-stamps/{hold}")),
    ] {
        other.owner.send(method, &path, changes.to_string()).await.refused(404, "not_found");
    }
    let (stamps, there) = (format!("{own}/stamps"), json!({ "name": "Mía", "branchId": branch }));
    for path in [&stamps, &format!("{own}/redemptions"), "/tills"] {
        other.owner.post(path, there.clone()).await.invalid("branchId");
    }
    other.owner.patch(&format!("/tills/{}", own_till.id), there).await.invalid("branchId");
    for view in ["?", "/today?", "/cohorts?", "/customers?list=notSeen&"] {
        other.owner.get(&format!("/insights{view}branchId={branch}")).await.invalid("branchId");
    }
    other.owner.post(&stamps, json!({ "onBehalfOf": till.id })).await.invalid("onBehalfOf");
    let picked = json!({ "pickedMemberId": ana });
    own_till.business.post(&stamps, picked).await.invalid("pickedMemberId");
    let offer = json!({ "memberId": partner.id, "password": PASSWORD });
    other.owner.post("/transfer", offer).await.invalid("memberId");

    let theirs = format!("/businesses/{}/customers", other.id);
    till.account.get(&theirs).await.refused(404, "business_not_found");
    assert_eq!([shop.head().await, other.head().await], heads);
    till.shift(&ana).await.account.get(&theirs).await.refused(404, "business_not_found");
}
