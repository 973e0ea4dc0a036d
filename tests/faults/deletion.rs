use nix::sys::signal::Signal;

use crate::support::*;

/// With their balances, more events than four steps purge.
const CUSTOMERS: usize = 4500;

#[tokio::test]
async fn a_large_business_is_gone_for_everyone_at_once_and_purged_in_steps_that_survive_kills() {
    let mut one = Server::with(&["--no-rate-limits", "--default-plan", "Pro"]).await;
    let (mut other, database, admin) = (one.twin(), one.database.clone(), one.admin().await);
    let (shop, neighbour) =
        (one.shop_named("Tacos Ñam", "nam@example.com").await, one.shop().await);
    let rows: String = (0..CUSTOMERS).map(|n| format!("Clienta Borrada,33{n:08},1\n")).collect();
    shop.import("", format!("Nombre,Teléfono,Sellos\n{rows}")).await.expect_ok();
    let (last, survey) =
        (shop.enroll("Clienta Borrada", "9999999999").await, shop.open_survey("¿Salsa?").await);
    shop.vote(&last, &survey, 1).await.expect_ok();
    let maria = neighbour.customer().await;
    shop.assert_verifies().await;

    // The other server goes on trusting this sign-in for a few seconds.
    let owner = shop.owner.via(&other.process.origin);
    owner.get("").await.expect_ok();
    let reactor = database.hold("select from reactor_checkpoints for update").await;
    admin.delete(&format!("/admin/businesses/{}", shop.id)).await.is(204);

    let left =
        |table: &str| format!("select count(*) from {table} where business_id = '{}'", shop.id);
    let survivor =
        format!("select customer_id::text from contacts where business_id = '{}' limit 1", shop.id);
    let survivor = database.texts(&survivor).await;
    let card = format!("/customers/{}", survivor[0]);

    let auditor = admin.via(&other.process.origin).at(&format!("/businesses/{}", shop.id));
    let history = format!("{card}/history");
    let responses = format!("/survey/responses?surveyId={survey}");
    for path in [
        &history,
        &card,
        &responses,
        "",
        "/customers",
        "/customers?q=Clienta",
        "/customers.csv",
        "/insights",
        "/events",
    ] {
        assert!([401, 404].contains(&owner.get(path).await.status), "{path}");
    }
    assert!([401, 404].contains(&owner.post(&format!("{card}/stamps"), json!({})).await.status));
    for path in ["", "/events", "/events.ndjson", "/state"] {
        auditor.get(path).await.refused(404, "business_not_found");
    }
    auditor.post("/verifications", json!({})).await.refused(404, "business_not_found");
    let public = shop.public.via(&other.process.origin);
    public.get(&format!("/cards/{}", survivor[0])).await.refused(404, "business_not_found");
    assert_eq!(
        each(&admin.get("/admin/businesses").await.expect_ok(), "id"),
        json!([neighbour.id])
    );
    one.cli(&["audit", "verify"]).await.expect_ok();
    let reborn = one.shop_named("Tacos Ñam", "nam@example.com").await;
    assert_eq!(reborn.slug, shop.slug);

    // Both servers die inside a step that is not the job's first.
    let events_before = database.number(&left("events")).await;
    database.run(
            "create function stall() returns trigger language plpgsql as $$ begin
                 if (select count(*) from events) < 4000 then perform pg_advisory_xact_lock(1); end if;
                 return null;
             end $$;
             create trigger stall after delete on events execute function stall()").await;
    let obstacle = database.hold("select pg_advisory_xact_lock(1)").await;
    drop(reactor);
    database.blocked("delete from events").await;
    neighbour.stamp(&maria, 1).await;
    one.process.end(Signal::SIGKILL);
    other.process.end(Signal::SIGKILL);
    drop(obstacle);
    assert!((1..events_before).contains(&database.number(&left("events")).await));

    other.restart(Signal::SIGKILL);
    database.comes_to("select count(*) from jobs", 0).await;
    let dump = database.dump().await;
    assert_eq!((dump.matches(&shop.id).count(), dump.contains("Borrada")), (1, false));
    assert_eq!(
        neighbour.owner.via(&other.process.origin).get(&maria).await.expect_ok()["stamps"],
        1
    );
    other.cli(&["audit", "verify"]).await.expect_ok();
}
