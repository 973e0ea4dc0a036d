use nix::sys::signal::Signal;

use crate::support::*;

fn file_of(customers: usize) -> String {
    let rows: String = (0..customers).map(|n| format!("Cliente {n},33{n:08},3\n")).collect();
    format!("Nombre,Teléfono,Sellos\n{rows}")
}

fn counts(report: &Value) -> Value {
    json!([
        report["created"],
        report["balancesGiven"],
        report["rejected"].as_array().unwrap().len()
    ])
}

#[tokio::test]
async fn importing_twice_changes_nothing_and_a_balance_is_an_event_of_its_own() {
    let server = Server::start().await;
    let shop = server.shop().await;
    assert_eq!(counts(&shop.import("", file_of(3)).await.expect_ok()), json!([3, 0, 0]));
    let again = shop.import("balancesForExisting=true", file_of(3)).await.expect_ok();
    assert_eq!(
        (counts(&again), &again["rejected"][0]["code"]),
        (json!([0, 0, 3]), &json!("phone_taken"))
    );
    assert_eq!(
        (shop.head().await, shop.owner.all("/events?type=OpeningBalanceGiven").await.len()),
        (7, 3)
    );
    assert_eq!(
        each(&shop.owner.get("/customers?q=cliente 2").await.expect_ok(), "stamps"),
        json!([3])
    );
    shop.assert_verifies().await;
}

#[tokio::test]
async fn someone_who_enrolled_first_gets_the_balance_only_by_choice_and_only_once() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let early = shop.enroll("Su propio nombre", "3300000000").await;
    shop.stamp(&early, 1).await;
    let untouched = shop.import("", file_of(1)).await.expect_ok();
    assert_eq!(
        (counts(&untouched), &untouched["existingWithoutBalance"]),
        (json!([0, 0, 1]), &json!(1))
    );
    assert_eq!(
        counts(&shop.import("balancesForExisting=true", file_of(1)).await.expect_ok()),
        json!([0, 1, 0])
    );
    assert_eq!(
        counts(&shop.import("balancesForExisting=true", file_of(1)).await.expect_ok()),
        json!([0, 0, 1])
    );
    let customer = shop.owner.get(&early).await.expect_ok();
    assert_eq!((&customer["name"], &customer["stamps"]), (&json!("Su propio nombre"), &json!(4)));

    let from_paper = json!({ "name": "Luz", "phone": "5512345678", "stamps": 8 });
    shop.member("cashier")
        .await
        .post("/customers", from_paper.clone())
        .await
        .refused(403, "forbidden");
    assert_eq!(shop.owner.post("/customers", from_paper).await.is(201)["stamps"], 8);
    shop.owner.post("/customers", json!({ "stamps": 10_001 })).await.invalid("stamps");
}

#[tokio::test]
async fn the_preview_reports_the_rows_past_the_plans_limit_as_the_import_does() {
    let server = Server::with(&["--default-plan", "Entrepreneur"]).await;
    let shop = server.shop().await;
    shop.customer().await;
    let preview = shop.import("dryRun=true", file_of(1002)).await.expect_ok();
    assert_eq!((counts(&preview), shop.head().await), (json!([999, 0, 3]), 2));
    assert_eq!(
        (&preview["rejected"][0]["row"], &preview["rejected"][0]["code"]),
        (&json!(1001), &json!("plan_limit_reached"))
    );
    assert_eq!(shop.import("", file_of(1002)).await.expect_ok(), preview);
}

#[tokio::test]
async fn the_till_works_during_an_import_and_an_interrupted_one_resumes() {
    let mut server = Server::with(&["--default-plan", "Pro"]).await;
    let shop = server.shop().await;
    let (maria, owner) = (shop.customer().await, shop.owner.keyed("k"));
    // An uncommitted row with the last phone of the file makes the last chunk wait.
    let last_phone = format!(
        "insert into contacts values ('{}', gen_random_uuid(), gen_random_uuid(), '', '', '3300002999')",
        shop.id
    );
    let obstacle = server.database.hold(&last_phone).await;
    let interrupt = async {
        eventually("it has begun", async || {
            server.database.number("select count(*) from contacts").await > 1
        })
        .await;
        shop.stamp(&maria, 1).await;
        server.database.blocked("insert into contacts").await;
        assert_eq!(owner.get("/imports/outcome").await.is(202)["created"], 2750);
        server.restart(Signal::SIGKILL);
        drop(obstacle);
    };
    assert!(tokio::join!(owner.try_send("POST", "/imports", file_of(3000)), interrupt).0.is_err());

    server.database.run("update imports set advanced_at = now() - interval '1 minute'").await;
    let outcome = owner.get("/imports/outcome").await.refused(409, "import_interrupted");
    assert!(text(&outcome["detail"]).contains("2750 clientes"));
    assert_eq!(
        counts(&owner.send("POST", "/imports", file_of(3000)).await.expect_ok()),
        json!([250, 0, 2750])
    );
    let totals = shop.owner.get("/state?customerLimit=0").await.expect_ok()["totals"].clone();
    assert_eq!((&totals["customers"], &totals["stampsGiven"]), (&json!(3001), &json!(9001)));

    let newest = text(&shop.owner.get("/customers").await.expect_ok()["items"][0]["id"]);
    owner.send("POST", "/imports", file_of(1)).await.refused(422, "idempotency_key_reused");
    assert_eq!(owner.send("POST", "/imports", file_of(3000)).await.expect_ok()["created"], 0);
    shop.owner.delete(&format!("/customers/{newest}")).await.is(204);
    owner.send("POST", "/imports", file_of(3000)).await.refused(422, "idempotency_key_reused");
    assert_eq!(shop.owner.get("").await.expect_ok()["customerCount"], 3000);
    shop.assert_verifies().await;
}

#[tokio::test]
async fn an_opening_balance_counts_as_given_through_a_merge_and_until_it_is_undone() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let import = async || shop.import("balancesForExisting=true", file_of(1)).await.expect_ok();
    import().await;
    let imported = format!(
        "/customers/{}",
        text(&shop.owner.get("/customers").await.expect_ok()["items"][0]["id"])
    );
    let maria = shop.customer().await;
    shop.merge(&imported, &maria).await.expect_ok();
    shop.owner.patch(&maria, json!({ "phone": "3300000000" })).await.expect_ok();
    assert_eq!(counts(&import().await), json!([0, 0, 1]));

    shop.reverse(&maria, &shop.owner.all("/events?type=OpeningBalanceGiven").await[0])
        .await
        .expect_ok();
    assert_eq!((counts(&import().await), shop.stamps(&maria).await), (json!([0, 1, 0]), 3));
    shop.assert_verifies().await;
}
