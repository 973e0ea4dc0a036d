use crate::support::{
    forgery::{lines, rehashed, verify_file},
    *,
};

/// A log of seven events: the registration, an enrolment, and five stamps of three.
async fn stamped_shop(server: &Server) -> (Shop, String) {
    let shop = server.shop().await;
    let maria = shop.customer().await;
    for _ in 0..5 {
        shop.stamp(&maria, 3).await;
    }
    (shop, maria)
}

fn first_problem(verification: &Value) -> Value {
    assert_eq!(verification["ok"], false);
    json!([verification["problems"][0]["kind"], verification["problems"][0]["position"]])
}

#[tokio::test]
async fn the_database_refuses_to_change_history() {
    let server = Server::start().await;
    stamped_shop(&server).await;
    for statement in [
        "update events set version = 1",
        "delete from events",
        "truncate events",
        "delete from logs",
    ] {
        let refusal = server.database.try_run(statement).await.unwrap_err();
        assert!(refusal.to_string().contains("append-only"), "{refusal}");
    }
}

#[tokio::test]
async fn an_edited_removed_reordered_or_truncated_event_in_the_database_is_located() {
    let server = Server::start().await;
    for (tampering, position) in [
        (
            r#"update events set data = '{"balance":6,"quantity":30,"source":"visit"}' where OURS and position = 4"#,
            4,
        ),
        ("update events set actor_kind = 'cashier' where OURS and position = 5", 5),
        ("update events set at = at + interval '1 ms' where OURS and position = 7", 7),
        ("delete from events where OURS and position = 3", 3),
        (
            "update events set position = -position where OURS and position in (4, 5);
             update events set position = 9 + position where OURS and position < 0",
            4,
        ),
        ("delete from events where OURS and position > 5", 6),
    ] {
        let (shop, _) = stamped_shop(&server).await;
        shop.assert_verifies().await;
        server
            .database
            .tamper(&tampering.replace("OURS", &format!("business_id = '{}'", shop.id)))
            .await;
        assert_eq!(
            first_problem(&shop.verification().await),
            json!(["chain", position]),
            "{tampering}"
        );
        let outcome = server.cli(&["audit", "verify", "--business", &shop.id]).await;
        outcome.fails_with(&format!("Chain at position {position}:"));
    }
    server.cli(&["audit", "verify"]).await.fails_with("6 of 7 logs failed");
}

#[tokio::test]
async fn only_a_receipt_exposes_a_log_that_was_cut_with_care() {
    let server = Server::start().await;
    let (shop, maria) = stamped_shop(&server).await;
    let receipt = text(&shop.verification().await["receipt"]);
    let against_receipt =
        async || shop.owner.post("/verifications", json!({ "expect": receipt })).await.expect_ok();
    shop.stamp(&maria, 1).await;
    assert_eq!(against_receipt().await["ok"], true);

    let cut = "delete from events where position > 5;
               update logs set position = 5, hash = e.hash from events e where e.position = 5 and e.business_id = logs.business_id";
    server.database.tamper(cut).await;
    server.cli(&["projections", "rebuild"]).await.expect_ok();
    shop.assert_verifies().await;
    assert_eq!(first_problem(&against_receipt().await), json!(["receipt", 7]));

    join_all((0..3).map(|_| shop.stamp(&maria, 1))).await;
    assert_eq!(first_problem(&against_receipt().await), json!(["receipt", 7]));
    let outcome =
        server.cli(&["audit", "verify", "--business", &shop.id, "--expect", &receipt]).await;
    outcome.fails_with("Receipt at position 7");
    shop.owner.post("/verifications", json!({ "expect": "7" })).await.invalid("expect");
}

#[tokio::test]
async fn a_corrupt_row_is_named_and_a_rebuild_mends_it() {
    let server = Server::start().await;
    let (shop, maria) = stamped_shop(&server).await;
    shop.vote(&maria, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();
    let customer = text(&shop.owner.get(&maria).await.expect_ok()["ref"]);
    for (corruption, kind, named) in [
        ("update customer_cards set stamps = 99", "readModel", customer.as_str()),
        (
            "update customer_cards set stamps = 99",
            "readModel",
            "99 en «sellos», pero la historia da 16",
        ),
        ("update customer_cards set enrolled_at = 'infinity'", "readModel", "fecha de inscripción"),
        ("delete from customer_cards", "readModel", &customer),
        ("update admin_summaries set total_stamps = 1", "readModel", "admin_summaries"),
        ("update survey_rounds set votes2 = 5", "readModel", "survey_rounds"),
        ("update customer_cards set standing = 0", "readModel", "cercanía a la recompensa"),
        ("update card_thresholds set balances = '{1, 2}'", "readModel", "card_thresholds"),
        ("update survey_votes set option = 2", "readModel", "survey_votes"),
        ("update business_profiles set plan = 'Pro'", "readModel", "business_profiles"),
        (
            "update business_profiles set time_zone = 'Luna'",
            "readModel",
            "«Luna» en «zona horaria», pero la historia da «America/Mexico_City»",
        ),
        (
            "update business_profiles set registered_at = 'infinity'",
            "readModel",
            "fecha de registro",
        ),
        (
            r#"update snapshots set state = replace(state, '"stamps":16', '"stamps":61')"#,
            "snapshot",
            &customer,
        ),
    ] {
        shop.assert_verifies().await;
        server.database.run(corruption).await;
        let problems = shop.verification().await["problems"].clone();
        assert_eq!(problems[0]["kind"], kind, "{corruption}");
        assert!(text(&problems[0]["detail"]).contains(named), "{problems}");
        server.cli(&["projections", "rebuild"]).await.expect_ok();
    }
    shop.assert_verifies().await;
    server.database.run("delete from contacts").await;
    assert_eq!(first_problem(&shop.verification().await), json!(["contact", null]));
}

#[tokio::test]
async fn verification_raises_no_false_alarm_while_writes_go_on() {
    let server = Server::start().await;
    let (shop, maria) = stamped_shop(&server).await;
    let (shop, maria) = (&shop, &maria);
    let write = |till: usize| async move {
        for n in 0.. {
            let passing = shop.enroll("Ana", &format!("33{till}{n:07}")).await;
            shop.stamp(maria, 1).await;
            shop.owner.delete(&passing).await.is(204);
        }
    };
    let verify = async {
        for _ in 0..25 {
            shop.assert_verifies().await;
        }
    };
    tokio::select! {
        _ = join_all((0..4).map(write)) => unreachable!(),
        () = verify => assert!(shop.head().await > 20),
    }
}

#[tokio::test]
async fn an_export_verifies_by_the_documented_recipe_and_however_it_was_saved() {
    let server = Server::start().await;
    let (shop, maria) = stamped_shop(&server).await;
    shop.owner.patch("/card", json!({ "reward": "Café \"ñ\" \\ 😀 </script>" })).await.expect_ok();
    shop.redeem(&maria).await.expect_ok();
    let events = shop.exported_log().await;
    assert_eq!(rehashed(events.clone()), events);

    let original = server.cli(&["audit", "export", "--business", &shop.id]).await.expect_ok();
    assert_eq!(original, shop.owner.get("/events.ndjson").await.text);
    let report = format!(
        "receipt {}\n  customers 1, stamps given 15, stamps outstanding 5, rewards redeemed 1\n",
        text(&shop.verification().await["receipt"])
    );
    for saved in [
        original.clone(),
        original.trim_end().to_owned(),
        format!("\u{FEFF}{}\r\n", original.replace('\n', "\r\n\r\n")),
        lines(&events).replace("\":", "\": ").replace('ñ', "\\u00f1"),
    ] {
        assert!(verify_file(saved, &[]).await.expect_ok().ends_with(&report));
    }
    let utf16: Vec<u8> =
        format!("\u{FEFF}{original}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    verify_file(utf16, &[]).await.fails_with("UTF-8");
    verify_file("", &[]).await.fails_with("no tiene eventos");
}

#[tokio::test]
async fn an_edited_removed_reordered_truncated_or_rewritten_export_is_located() {
    let server = Server::start().await;
    let (shop, _) = stamped_shop(&server).await;
    let (events, receipt) =
        (shop.exported_log().await, text(&shop.verification().await["receipt"]));
    let changed = |change: &dyn Fn(&mut Vec<Value>)| {
        let mut events = events.clone();
        change(&mut events);
        events
    };
    let inflated = changed(&|events| events[3]["data"]["quantity"] = 30.into());
    let reattributed = changed(&|events| events[3]["actor"]["kind"] = "cashier".into());
    let whole = lines(&events);
    for (contents, finding) in [
        (lines(&inflated), "Chain at position 4"),
        (lines(&changed(&|events| drop(events.remove(2)))), "Chain at position 3"),
        (lines(&changed(&|events| events.swap(4, 5))), "Chain at position 5"),
        (whole[..whole.len() - 20].to_owned(), "Chain at position 7"),
        (lines(&events[..5]), "Receipt at position 7"),
        (lines(&rehashed(inflated)), "Rule at position 4"),
        (lines(&rehashed(reattributed)), "Receipt at position 7"),
    ] {
        verify_file(contents, &["--expect", &receipt]).await.fails_with(finding);
    }
    verify_file(whole, &["--expect", &receipt]).await.expect_ok();
}

#[tokio::test]
async fn a_forged_brand_is_located() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.owner.patch("/card", json!({ "stampIcon": "taco" })).await.expect_ok();
    for (field, value) in [("hidesLealtad", json!(true)), ("stampPictureId", json!(shop.id))] {
        let mut events = shop.exported_log().await;
        events[1]["data"][field] = value;
        verify_file(lines(&events), &[]).await.fails_with("Chain at position 2");
        verify_file(lines(&rehashed(events)), &[]).await.fails_with("Rule at position 2");
    }
    shop.assert_verifies().await;
    server.database.run("update business_profiles set hides_lealtad = true").await;
    assert_eq!(shop.verification().await["problems"][0]["kind"], "readModel");
}

#[tokio::test]
async fn every_table_that_a_decision_reads_is_checked_against_the_log() {
    let server = Server::start().await;
    for (corruption, table) in [
        (
            "insert into members select business_id, gen_random_uuid(), 'cashier', 'x', now() from logs where OURS",
            "members",
        ),
        ("update members set role = 'cashier' where OURS", "members"),
        ("update members set removed_at = null where OURS", "members"),
        ("delete from reversals where OURS", "reversals"),
        ("update reversals set reversed_position = 3 where OURS", "reversals"),
        ("delete from merged_cards where OURS", "merged_cards"),
        ("update merged_cards set survivor_id = gen_random_uuid() where OURS", "merged_cards"),
        ("update slugs set slug = 'otro' where OURS", "slugs"),
        ("update idempotency_keys set position = 99 where OURS", "idempotency_keys"),
    ] {
        let shop = server.shop().await;
        let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
        let entry =
            shop.owner.keyed("k").post(&format!("{maria}/stamps"), json!({})).await.expect_ok();
        shop.reverse(&maria, &entry).await.expect_ok();
        shop.merge(&maria, &jose).await.expect_ok();
        let member = text(&shop.admit("cashier", "caja@example.com", "Caja").await["user"]["id"]);
        shop.owner.delete(&format!("/members/{member}")).await.is(204);
        shop.assert_verifies().await;

        server
            .database
            .run(&corruption.replace("OURS", &format!("business_id = '{}'", shop.id)))
            .await;
        let problems = shop.verification().await["problems"].clone();
        assert!(text(&problems[0]["detail"]).contains(table), "{corruption}: {problems}");
    }
    let platform = ["audit", "verify", "--business", "00000000-0000-0000-0000-000000000000"];
    server.admin().await;
    server.cli(&platform).await.expect_ok();
    server.database.run("update accounts set is_super_admin = true").await;
    server.cli(&platform).await.fails_with("Super administradores");
}
