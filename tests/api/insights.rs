//! Insights against a count that is made here, from the exported log alone.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Datelike, Days, FixedOffset, NaiveDate, TimeDelta, Timelike, Utc};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::*;

/// Mexico City keeps six hours behind UTC all year.
fn local(time: &Value) -> DateTime<FixedOffset> {
    text(time)
        .parse::<DateTime<Utc>>()
        .unwrap()
        .with_timezone(&FixedOffset::west_opt(6 * 3600).unwrap())
}

/// What still counts of a log: each entry with its final card and its local time.
fn surviving(log: &str) -> Vec<(String, DateTime<FixedOffset>, Value)> {
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let of_type = |name: &'static str| {
        events.iter().filter(move |event| text(&event["type"]).ends_with(name))
    };
    let merged: HashMap<String, String> = of_type("CardMergedAway")
        .map(|event| (text(&event["stream"]), format!("customer-{}", text(&event["data"]["into"]))))
        .collect();
    let deleted: HashSet<String> =
        of_type("CustomerDeleted").map(|event| text(&event["stream"])).collect();
    let undone: HashSet<&Value> =
        of_type("Reversed").map(|event| &event["data"]["position"]).collect();
    let entries = events.iter().filter(|event| !undone.contains(&event["position"])).map(|event| {
        let card =
            std::iter::successors(Some(text(&event["stream"])), |card| merged.get(card).cloned())
                .last()
                .unwrap();
        (card, local(event["data"].get("givenAt").unwrap_or(&event["at"])), event.clone())
    });
    entries.filter(|(card, ..)| !deleted.contains(card)).collect()
}

async fn assert_equals_the_log(shop: &Shop, days: u64) {
    let found = shop.owner.get(&format!("/insights?days={days}")).await.expect_ok();
    let entries = surviving(&shop.owner.get("/events.ndjson").await.text);
    let last_day: NaiveDate = text(&found["to"]).parse().unwrap();
    let period: Vec<NaiveDate> = (0..days).rev().map(|ago| last_day - Days::new(ago)).collect();
    let mut enrolled: HashMap<&String, NaiveDate> = HashMap::new();
    for (card, time, _) in entries.iter().filter(|(.., event)| event["type"] == "CustomerEnrolled")
    {
        enrolled.entry(card).or_insert(time.date_naive());
    }
    let in_period = || entries.iter().filter(|(_, time, _)| period.contains(&time.date_naive()));
    let visits = || in_period().filter(|(.., event)| event["data"]["source"] == "visit");
    let returning = |days: &[NaiveDate]| {
        let later = visits().filter(|(card, time, _)| {
            days.contains(&time.date_naive()) && enrolled[card] < time.date_naive()
        });
        later.map(|(card, ..)| card).collect::<HashSet<_>>().len()
    };
    let daily = period.iter().map(|&day| {
        json!({
            "day": day,
            "visits": visits().filter(|(_, time, _)| time.date_naive() == day).count(),
            "newCustomers": enrolled.values().filter(|&&enrolment| enrolment == day).count(),
            "returningCustomers": returning(&[day]),
            "rewards": in_period().filter(|(_, time, event)| time.date_naive() == day && event["type"] == "RewardRedeemed").count(),
        })
    });
    assert_eq!(found["daily"], daily.collect::<Value>());
    assert_eq!(
        (&found["totals"]["visits"], &found["totals"]["returningCustomers"]),
        (&json!(visits().count()), &json!(returning(&period)))
    );
    let weekdays = (0..7).map(|day| {
        visits().filter(|(_, time, _)| time.weekday().num_days_from_monday() == day).count()
    });
    assert_eq!(found["weekdays"], weekdays.collect::<Value>());
    assert_eq!(
        found["hours"],
        (0..24)
            .map(|hour| visits().filter(|(_, time, _)| time.hour() == hour).count())
            .collect::<Value>()
    );
    for member in found["staff"].as_array().unwrap() {
        let own = visits().filter(|(.., event)| event["actor"]["id"] == member["id"]);
        assert_eq!(
            member["stamps"],
            own.map(|(.., event)| event["data"]["quantity"].as_i64().unwrap()).sum::<i64>()
        );
    }
    assert_eq!(
        found["totals"]["stampsOutstanding"],
        shop.owner.get("/state").await.expect_ok()["totals"]["stampsOutstanding"]
    );
}

/// The demonstration supplies enrolments and visits of past months, which the API cannot make.
#[tokio::test]
async fn insights_equal_a_count_of_the_log_through_reversals_merges_deletions_and_late_stamps() {
    let server = Server::with(&["--demo"]).await;
    let password =
        server.database.texts("select value from installation where name = 'demo_password'").await;
    let shop =
        Shop::of(&server, &server.log_in("cafe@lealtad.example", &password[0]).await.expect_ok());
    let customers = shop.owner.all("/customers").await;
    let mut customers: Vec<String> =
        customers.iter().map(|one| format!("/customers/{}", text(&one["id"]))).collect();
    shop.import("", "Nombre,Tel,Sellos\nDe papel,5500000000,9").await.expect_ok();

    let mut chance = StdRng::seed_from_u64(7);
    for round in 0..120 {
        let customer = customers.choose(&mut chance).unwrap().clone();
        let given_at = Utc::now() - TimeDelta::minutes(chance.random_range(0..60 * 24 * 12));
        shop.owner
            .post(&format!("{customer}/stamps"), json!({ "givenAt": given_at }))
            .await
            .expect_ok();
        if round % 3 == 0 {
            let history = shop.owner.all(&format!("{customer}/history")).await;
            shop.reverse(&customer, history.choose(&mut chance).unwrap()).await;
        }
        if round % 15 == 0 {
            shop.merge(&customers.pop().unwrap(), &customers[round / 15]).await.expect_ok();
            shop.owner.delete(&customers.pop().unwrap()).await.is(204);
        }
    }
    assert!(shop.owner.all("/events?type=StampsReversed").await.len() > 5);
    for days in [1, 7, 30, 366] {
        assert_equals_the_log(&shop, days).await;
    }
    shop.owner.get("/insights?days=367").await.invalid("days");

    let entries = surviving(&shop.owner.get("/events.ndjson").await.text);
    let cutoff = local(&json!(Utc::now())).date_naive() - Days::new(30);
    let cards_with = |wanted: &dyn Fn(NaiveDate, &Value) -> bool| -> HashSet<&String> {
        entries
            .iter()
            .filter(|(_, time, event)| wanted(time.date_naive(), event))
            .map(|(card, ..)| card)
            .collect()
    };
    let old_hands = cards_with(&|day, event| day <= cutoff && event["type"] == "CustomerEnrolled");
    let seen = cards_with(&|day, event| day > cutoff && event["data"]["source"] == "visit");
    assert_eq!(
        shop.owner.all("/insights/customers?list=notSeen").await.len(),
        old_hands.difference(&seen).count()
    );
    shop.assert_verifies().await;
}

#[tokio::test]
async fn unusual_patterns_are_flagged_at_their_thresholds_with_who_gave_them() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    let cashier = shop.member("cashier").await;
    let stamp = async |customer: &str, quantity: i64, hours_ago: i64| {
        let body =
            json!({ "quantity": quantity, "givenAt": Utc::now() - TimeDelta::hours(hours_ago) });
        cashier.post(&format!("{customer}/stamps"), body).await.expect_ok()
    };
    let flags = async || -> HashSet<Value> {
        let found = shop.owner.get("/insights").await.expect_ok();
        found["flags"]
            .as_array()
            .unwrap()
            .iter()
            .map(|flag| json!([flag["kind"], flag["amount"], flag["customerName"], flag["staff"]]))
            .collect()
    };
    let one_moment = json!({ "givenAt": Utc::now() });
    let visit =
        async || cashier.post(&format!("{maria}/stamps"), one_moment.clone()).await.expect_ok();
    join_all((0..5).map(|_| visit())).await;
    stamp(&jose, 9, 47).await;
    assert_eq!(flags().await, HashSet::new());

    let sixth = visit().await;
    stamp(&jose, 10, 0).await;
    stamp(&jose, 1, 24 * 90 + 1).await;
    let (large, late) = (
        json!(["largeQuantity", 10, "José", ["cashier"]]),
        json!(["lateEntry", 90, "José", ["cashier"]]),
    );
    let many = json!(["manyVisits", 6, "María Gómez", ["cashier"]]);
    assert_eq!(flags().await, [many, large.clone(), late.clone()].into());
    shop.reverse(&maria, &sixth).await.expect_ok();
    assert_eq!(flags().await, [large, late].into());
}

#[tokio::test]
async fn the_lists_follow_the_goal_and_past_rounds_stay() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.owner.patch("/card", json!({ "stampsPerReward": 6 })).await.expect_ok();
    for stamps in [3, 4, 5, 6, 13] {
        shop.stamp(&shop.enroll("Ana", &format!("55{stamps:08}")).await, stamps).await;
    }
    let list = async |name: &str| shop.owner.get(&format!("/insights/customers?list={name}")).await;
    assert_eq!(each(&list("closeToReward").await.expect_ok(), "stamps"), json!([5, 4]));
    assert_eq!(each(&list("rewardWaiting").await.expect_ok(), "stamps"), json!([13, 6]));
    assert_eq!(each(&list("notSeen").await.expect_ok(), "stamps"), json!([]));
    list("everyone").await.invalid("list");

    shop.vote(&shop.customer().await, &shop.open_survey("¿Pan?").await, 1).await.expect_ok();
    shop.open_survey("¿Té?").await;
    let found = shop.owner.get("/insights").await.expect_ok();
    assert_eq!(
        (&found["totals"]["rewardsWaiting"], &found["totals"]["visits"]),
        (&json!(3), &json!(5))
    );
    assert_eq!(
        (&found["rounds"][1]["question"], &found["rounds"][1]["total"]),
        (&json!("¿Pan?"), &json!(1))
    );
}
