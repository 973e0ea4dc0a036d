use super::stage::Stage;
use crate::support::*;

const CLOSING_JOBS: &str = "from jobs where kind = 'delete_closed_business'";

async fn close(shop: &Shop) -> Value {
    shop.owner.post("/closure", json!({ "password": PASSWORD })).await.expect_ok()
}

/// Jobs wait by the database's clock, so each is called early, and must look at the log's by itself.
async fn run_closing_jobs_at(stage: &Stage, local: &str) {
    let database = &stage.server.database;
    stage.clock.set(local);
    database
        .run(&format!("update jobs set run_at = now() where id in (select id {CLOSING_JOBS})"))
        .await;
    stage.server.wake_worker().await;
    let unfinished = "(lease_id is not null or run_at <= now() or last_error is not null)";
    database.comes_to(&format!("select count(*) {CLOSING_JOBS} and {unfinished}"), 0).await;
}

async fn wait_for_closing_job(stage: &Stage) {
    let has_job = format!("select count(*) {CLOSING_JOBS}");
    eventually("the deletion is scheduled", async || {
        stage.server.database.number(&has_job).await > 0
    })
    .await;
}

#[tokio::test]
async fn a_closed_business_serves_nobody_but_can_be_read_and_reopened_as_it_was() {
    let stage = Stage::limited(json!({ "stampsPerDay": 2 })).await;
    let (shop, maria) = (&stage.shop, &stage.maria);
    let (entry, survey) = (shop.stamp(maria, 10).await, shop.open_survey("¿Pan?").await);
    let hold = stage.till.stamp(maria, 3).await.is(202);
    shop.owner.post("/closure", json!({ "password": "wrong" })).await.invalid("password");
    let closure =
        json!({ "closedAt": "2090-01-02T16:00:00Z", "deletesAt": "2090-02-01T16:00:00Z" });
    assert_eq!(close(shop).await["closure"], closure);
    let head = shop.head().await;

    let (card, jose) =
        (format!("/cards/{}", id_of(maria)), json!({ "name": "José", "phone": "3312345678" }));
    for answer in [
        shop.public.get("").await,
        shop.public.get(&card).await,
        shop.public.get(&format!("{card}/stream")).await,
        shop.public.post("/lookup", json!({ "phone": "5512345678" })).await,
        shop.public.post("/customers", jose.clone()).await,
        shop.vote(maria, &survey, 1).await,
    ] {
        answer.refused(404, "business_not_found");
    }
    for answer in [
        stage.till.stamp(maria, 1).await,
        stage.lupita.stamp(maria, 3).await,
        shop.redeem(maria).await,
        shop.reverse(maria, &entry).await,
        shop.owner.post("/customers", jose).await,
        shop.owner
            .post("/transfer", json!({ "memberId": stage.lupita.id, "password": PASSWORD }))
            .await,
    ] {
        answer.refused(409, "business_closed");
    }
    assert_eq!(shop.head().await, head);
    for path in ["/customers", "/insights", "/customers.csv", "/archive.zip", "/events.ndjson"] {
        shop.owner.get(path).await.expect_ok();
    }
    assert_ne!(stage.server.shop().await.slug, shop.slug);

    assert_eq!(shop.owner.delete("/closure").await.expect_ok()["closure"], Value::Null);
    stage.till.stamp(maria, 1).await.expect_ok();
    shop.approve(&hold).await.expect_ok();
    assert_eq!(shop.public.get(&card).await.expect_ok()["stamps"], 14);
    stage.assert_verifies_and_rebuilds().await;
}

#[tokio::test]
async fn thirty_days_after_closing_nothing_is_left_but_a_tombstone() {
    let stage = Stage::limited(json!({ "stampsPerDay": 2 })).await;
    let (shop, neighbour) = (&stage.shop, stage.server.shop_named("Vecino", "v@example.com").await);
    shop.open_branch("Tlalpan").await;
    let shift = stage.till.shift(&shop.add_staff("Citlali").await).await;
    shift.stamp(&stage.maria, 3).await.is(202);
    close(shop).await;
    wait_for_closing_job(&stage).await;
    run_closing_jobs_at(&stage, "2090-02-01 09:59").await;
    let receipt = shop.verification().await;

    run_closing_jobs_at(&stage, "2090-02-01 10:00").await;
    for caller in [&shop.owner, &stage.lupita.business, &stage.till.business, &shift.business] {
        eventually("they are signed out", async || caller.get("").await.status == 401).await;
    }
    eventually("only the tombstone names it", async || {
        stage.server.database.dump().await.matches(&shop.id).count() == 1
    })
    .await;
    let dump = stage.server.database.dump().await;
    for trace in
        ["Tlalpan", "Citlali", "Barra", "María", "lupita@", &shop.email, &stage.till.id, &shift.id]
    {
        assert!(!dump.contains(trace), "{trace} is still there");
    }
    assert!(dump.contains(&text(&receipt["hash"])));
    neighbour.customer().await;
    stage.server.cli(&["audit", "verify"]).await.expect_ok();
}

#[tokio::test]
async fn reopening_calls_the_deletion_off_and_closing_again_starts_the_thirty_days_anew() {
    let stage = Stage::new().await;
    close(&stage.shop).await;
    wait_for_closing_job(&stage).await;
    stage.shop.owner.delete("/closure").await.expect_ok();
    run_closing_jobs_at(&stage, "2090-03-01 10:00").await;
    stage.shop.public.get("").await.expect_ok();

    close(&stage.shop).await;
    wait_for_closing_job(&stage).await;
    stage.clock.set("2090-03-20 10:00");
    stage.shop.owner.delete("/closure").await.expect_ok();
    close(&stage.shop).await;
    run_closing_jobs_at(&stage, "2090-04-19 09:59").await;
    stage.shop.assert_verifies().await;
    eventually("it is deleted", async || {
        run_closing_jobs_at(&stage, "2090-04-19 10:00").await;
        stage.shop.owner.get("").await.status == 401
    })
    .await;
}
