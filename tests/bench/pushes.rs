//! A promotion to every customer of a large business, and what it does to that business's till.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};

use crate::{
    fleet::flags_with,
    load::keyed,
    neighbours::{milliseconds, report_p99},
    report::{self, Target},
    support::{outside::*, *},
};

const CUSTOMERS: usize = 10_000;
const SERVICE_TAKES: Duration = Duration::from_millis(100);
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

pub async fn run(keeper: &Server) {
    let (clock, service) =
        (Clock::at("2090-01-02 10:00"), PushService::answering_after(SERVICE_TAKES));
    let file = clock.file();
    let flags = flags_with(&["--allow-private-targets", "--clock-file", &file]);
    let server = Server::facing_outside(&keeper.database.sibling().await, &flags);
    let shop = server.shop().await;
    let browsers = subscribe_everyone(&server, &shop, &service).await;
    let (till, stamps) =
        (shop.owner.keeping_connections(), format!("{}/stamps", shop.customer().await));
    let reach = till.get("/promotions/reach?audience=all").await.expect_ok();
    assert_eq!(reach["byPush"], CUSTOMERS);

    let (started, mut latencies) = (Instant::now(), Vec::new());
    let offer = json!({ "message": "Hola, {nombre}.", "audience": "all", "gift": "Una concha" });
    let promotion =
        format!("/promotions/{}", text(&till.post("/promotions", offer).await.is(201)["id"]));
    while browsers.iter().any(|browser| browser.received() == 0) {
        assert!(started.elapsed() < GIVE_UP_AFTER, "the promotion does not finish");
        latencies.push(milliseconds(keyed(&till).post(&stamps, json!({}))).await);
        tokio::time::sleep(POLL).await;
    }
    let seconds = started.elapsed().as_secs_f64();

    eventually("it is sent", async || till.get(&promotion).await.expect_ok()["state"] == "sent")
        .await;
    let results = json!({ "reached": CUSTOMERS, "giftsGiven": CUSTOMERS });
    assert_shows(&till.get(&promotion).await.expect_ok()["results"], &results);
    for (number, browser) in browsers.iter().enumerate() {
        let body = format!("Hola, Ana{number}. Tu regalo: Una concha, hasta el 16 de enero.");
        assert_eq!(browser.bodies(), [body]);
    }
    server.cli(&["audit", "verify"]).await.expect_ok();
    report::row(
        "A promotion with a gift to 10,000 subscribers, until the last push",
        seconds,
        "s",
        &format!(
            "the service answers in 100 ms; server memory {} MB",
            server.process.peak_megabytes()
        ),
        Target::AtMost(60.0),
    );
    report_p99("A stamp in that business meanwhile, p99", latencies);
}

async fn subscribe_everyone(server: &Server, shop: &Shop, service: &PushService) -> Vec<Browser> {
    let server_key = text(&server.visitor.get("/site").await.expect_ok()["pushKey"]);
    let public = shop.public.keeping_connections();
    let subscribe = async |number| {
        let details = json!({ "name": format!("Ana{number}"), "phone": nth_phone(number), "acceptsPromotions": true });
        let (card, browser) =
            (public.post("/customers", details).await.is(201), service.subscribe(&server_key));
        let path = format!("/cards/{}/subscriptions", text(&card["customerId"]));
        let holder = public.with("Lealtad-Card-Key", &text(&card["cardKey"]));
        holder.post(&path, browser.subscription()).await.is(201);
        browser
    };
    stream::iter(0..CUSTOMERS).map(subscribe).buffered(16).collect().await
}
