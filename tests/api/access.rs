//! Every route, tried as every role and as another business.

use std::collections::BTreeSet;

use crate::support::*;

/// What a visitor, the owner, a cashier, an auditor, a super admin and another business's owner get:
/// `y` is let in, `1` is a 401, `3` a 403 and `4` a 404. The rows that destroy something come last.
const RIGHTS: &str = "
    yyyyyy GET    /site
    yyyyyy POST   /page-views
    yyyyyy POST   /auth/register
    yyyyyy POST   /auth/login
    yyyyyy GET    /auth/session
    yyyyyy POST   /auth/password-reset
    yyyyyy POST   /auth/password-reset/confirm
    yyyyyy POST   /auth/password-reset/preview
    yyyyyy POST   /auth/invitation
    yyyyyy POST   /auth/invitation/preview
    yyyyyy POST   /admin/login
    yyyyyy POST   /admin/register
    yyyyyy GET    /public/{slug}
    yyyyyy GET    /public/{slug}/pictures/{pictureId}
    yyyyyy POST   /public/{slug}/lookup
    yyyyyy POST   /public/{slug}/customers
    yyyyyy GET    /public/{slug}/cards/{customerId}
    yyyyyy GET    /public/{slug}/cards/{customerId}/stream
    yyyyyy DELETE /public/{slug}/cards/{customerId}/consent
    yyyyyy POST   /public/{slug}/votes
    1yyyyy GET    /auth/me
    1yyyyy POST   /auth/password
    1yyyy4 GET    B
    1y3334 PATCH  B
    1y3334 PATCH  B/card
    1y3334 PUT    B/logo
    1y3334 DELETE B/logo
    1y3334 PUT    B/stamp-picture
    1y3334 DELETE B/stamp-picture
    1yyyy4 GET    B/program
    1y3334 PATCH  B/program
    1y3334 POST   B/program/simulations
    1yyyy4 GET    B/changes
    1y3334 GET    B/survey
    1y3334 PATCH  B/survey
    1y3334 GET    B/survey/results
    1y3334 GET    B/survey/responses
    1yy334 GET    B/customers
    1yy334 POST   B/customers
    1yy334 GET    B/customers/{customerId}
    1y3334 PATCH  B/customers/{customerId}
    1yy334 POST   B/customers/{customerId}/stamps
    1yy334 POST   B/customers/{customerId}/redemptions
    1yy334 GET    B/customers/{customerId}/history
    1yy334 POST   B/customers/{customerId}/reversals
    1y3334 POST   B/customers/{customerId}/merges
    1y3334 GET    B/customers/{customerId}/data
    1y3334 GET    B/customers.csv
    1y3334 GET    B/customers.xlsx
    1y3334 POST   B/imports
    1y3334 GET    B/imports/outcome
    1y3334 GET    B/insights
    1y3334 GET    B/insights/customers
    1y3334 GET    B/card/goal-impact
    1y3334 GET    B/members
    1y3334 GET    B/invitations
    1y3334 POST   B/invitations
    1y3yy4 GET    B/events
    1y3yy4 GET    B/events.ndjson
    1y3yy4 GET    B/state
    1y3yy4 POST   B/verifications
    1333y3 GET    /admin/businesses
    1333y3 GET    /admin/overview
    1333y3 POST   /admin/invitations
    1333y3 PUT    /admin/businesses/{businessId}/plan
    1y3334 DELETE B/invitations/{invitationId}
    1y3334 DELETE B/members/{memberId}
    1y3334 DELETE B/customers/{customerId}
    1333y3 DELETE /admin/businesses/{otherBusinessId}
    1yyyyy POST   /auth/logout";

fn rows() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    RIGHTS.trim().lines().map(|row| {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let path =
            cells[2].strip_prefix('B').map(|rest| format!("/businesses/{{businessId}}{rest}"));
        (cells[0], cells[1], path.unwrap_or(cells[2].to_owned()))
    })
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
    let server = Server::start().await;
    let (shop, stranger, doomed) = (server.shop().await, server.shop().await, server.shop().await);
    let member = async |role| {
        server.visitor.signed_in(&shop.admit(role, &format!("{role}@example.com"), role).await)
    };
    let callers = [
        server.visitor.clone(),
        shop.account.clone(),
        member("cashier").await,
        member("auditor").await,
        server.admin().await,
        stranger.account,
    ];
    let invitation = shop.owner.post("/invitations", json!({ "role": "cashier" })).await.is(201);
    let ids = [
        ("{businessId}", shop.id.clone()),
        ("{otherBusinessId}", doomed.id),
        ("{slug}", shop.slug.clone()),
        ("{customerId}", shop.customer().await.replace("/customers/", "")),
        (
            "{memberId}",
            text(&shop.admit("cashier", "spare@example.com", "Spare").await["user"]["id"]),
        ),
        ("{pictureId}", uuid::Uuid::new_v4().to_string()),
        ("{invitationId}", text(&invitation["id"])),
    ];
    for (expected, method, template) in rows() {
        let path = ids.iter().fold(template, |path, (name, id)| path.replace(name, id));
        let mut found = String::new();
        for caller in &callers {
            let answer = caller.send(method, &path, "").await;
            found.push(match (answer.status, answer.body["code"].as_str()) {
                (401, Some("not_signed_in")) => '1',
                (403, Some("forbidden")) => '3',
                (404, Some("business_not_found")) => '4',
                (200..=204 | 409 | 422, _)
                | (403, Some("invalid_invitation" | "invalid_reset_code"))
                | (404, Some("not_found")) => 'y',
                _ => panic!("{method} {path}: {}", answer.text),
            });
        }
        assert_eq!(found, expected, "{method} {path}");
    }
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
