use crate::support::*;

const LINK: &str = "https://pagos.example/{plan}?referencia={businessId}";

struct Stage {
    server: Server,
    clock: Clock,
    admin: Client,
    shop: Shop,
}

impl Stage {
    async fn start(flags: &[&str]) -> Self {
        let clock = Clock::at("2090-01-02 10:00");
        let own = ["--no-rate-limits", "--payment-link", LINK, "--clock-file", &clock.file()];
        let server = Server::with(&[flags, &own].concat()).await;
        Self { admin: server.admin().await, shop: server.shop().await, server, clock }
    }

    async fn set(&self, plan: Value) -> Answer {
        self.admin.put(&format!("/admin/businesses/{}/plan", self.shop.id), plan).await
    }

    async fn billing(&self) -> Value {
        self.shop.owner.get("/billing").await.expect_ok()
    }

    /// Moves the clock and calls the job, which waits by the database's.
    async fn at(&self, local: &str) {
        let (database, job) = (&self.server.database, "kind = 'remind_of_payment'");
        let running = format!(
            "select count(*) from jobs where {job} and (lease_id is not null or run_at <= now())"
        );
        database.comes_to(&running, 0).await;
        self.clock.set(local);
        database.run(&format!("update jobs set run_at = now() where {job}")).await;
        self.server.wake_worker().await;
        database.comes_to(&running, 0).await;
    }

    async fn letters_written(&self) -> i64 {
        self.server.database.number("select count(*) from payment_reminders").await
    }
}

#[tokio::test]
async fn the_owner_is_reminded_once_before_and_once_after_and_nothing_stops_a_stamp() {
    let stage = Stage::start(&[]).await;
    let Stage { server, admin, shop, .. } = &stage;
    let neighbour = server.shop().await;
    assert_eq!(
        stage.billing().await,
        json!({ "plan": "Gratis", "paidUntil": null, "state": "unbilled", "paymentLink": null })
    );
    stage.set(json!({ "plan": "Pro", "paidUntil": "2090-01-31" })).await.expect_ok();
    let link = format!("https://pagos.example/Pro?referencia={}", shop.id);
    assert_eq!(
        stage.billing().await,
        json!({ "plan": "Pro", "paidUntil": "2090-01-31", "state": "paid", "paymentLink": link })
    );

    // No read waits for the admin's list, and a verification does.
    shop.assert_verifies().await;
    let overdue =
        async || each(&admin.get("/admin/businesses?overdue=true").await.expect_ok(), "id");
    for (time, state, letters, subject) in [
        ("2090-01-25 08:59", "due", 0, None),
        ("2090-01-25 09:00", "due", 1, Some("Tu plan de Lealtad vence el 31 de enero de 2090")),
        ("2090-01-31 23:59", "due", 1, None),
        (
            "2090-02-01 09:00",
            "overdue",
            2,
            Some("Tu plan de Lealtad venció el 31 de enero de 2090"),
        ),
        ("2091-02-01 09:00", "overdue", 2, None),
    ] {
        stage.at(time).await;
        assert_eq!(
            (&stage.billing().await["state"], stage.letters_written().await),
            (&json!(state), letters),
            "{time}"
        );
        assert_eq!(overdue().await, if state == "overdue" { json!([shop.id]) } else { json!([]) });
        if let Some(subject) = subject {
            let mail = server.take_mail().await;
            assert_eq!((&mail["to"], &mail["subject"]), (&json!(shop.email), &json!(subject)));
            assert!(text(&mail["body"]).contains(&link));
        }
    }
    let listed = admin.get("/admin/businesses").await.expect_ok();
    assert_eq!(
        listed["items"].as_array().unwrap().iter().find(|it| it["id"] == *neighbour.id).unwrap()["isOverdue"],
        false
    );
    assert_eq!(admin.get("/admin/overview").await.expect_ok()["totals"]["overdue"], 1);
    assert_eq!(shop.stamp(&shop.customer().await, 1).await["stamps"], 1);
    assert_eq!(shop.owner.get("").await.expect_ok()["plan"], "Pro");
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_payment_withdraws_a_reminder_that_has_not_left() {
    let stage = Stage::start(&["--smtp-url", &format!("smtp://{}", free_address())]).await;
    let waiting = "select count(*) from mail_outbox";
    stage.set(json!({ "plan": "Pro", "paidUntil": "2089-12-31" })).await.expect_ok();
    stage.server.database.comes_to(waiting, 1).await;
    let pay = ["admin", "plan", &stage.shop.slug, "Pro", "--paid-until", "2090-02-28"];
    assert!(stage.server.cli(&pay).await.expect_ok().contains("paid until 2090-02-28"));
    assert_eq!(stage.server.database.number(waiting).await, 0);
    assert_eq!(stage.billing().await["state"], "paid");
}

#[tokio::test]
async fn a_date_or_a_link_that_cannot_be_meant_is_named() {
    let stage = Stage::start(&[]).await;
    for (plan, date) in [("Pro", "31/01/2090"), ("Pro", "2090-02-30"), ("Gratis", "2090-01-31")] {
        stage.set(json!({ "plan": plan, "paidUntil": date })).await.invalid("paidUntil");
        stage
            .server
            .cli(&["admin", "plan", &stage.shop.slug, plan, "--paid-until", date])
            .await
            .fails_with("--paid-until");
    }
    stage.admin.get("/admin/businesses?overdue=quizá").await.invalid("overdue");
    for (link, cause) in
        [("pagos.example/a", "https://"), ("https://pagos.example/{negocio}", "{slug}")]
    {
        lealtad(&["serve", "--payment-link", link]).await.fails_with(cause);
    }
}
