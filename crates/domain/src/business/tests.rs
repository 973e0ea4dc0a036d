use super::{BusinessCommand::*, BusinessEvent::*, *};
use crate::{testing::*, values::Color};

#[test]
fn a_new_business_gets_the_default_card() {
    let command = RegisterBusiness {
        name: text("Café Sol"),
        slug: Slug::from_name("Café Sol"),
        plan: Plan::Gratis,
    };
    let events = given([]).when(command).events();
    assert_eq!(
        events[0].to_stored().data,
        serde_json::json!({
            "slug": "cafe-sol", "plan": "Gratis", "customerLimit": 100, "timeZone": "America/Mexico_City",
            "card": {
                "name": "Café Sol", "reward": "Tu Recompensa", "color": "#FEF3C7",
                "textColorScheme": "dark", "logoUrl": "", "stampsPerReward": 10,
            },
        })
    );
}

#[test]
fn a_business_registers_once() {
    let again =
        RegisterBusiness { name: text("Otro"), slug: Slug::from_name("Otro"), plan: Plan::Pro };
    given([registered()]).when(again).then_refused(Refusal::AlreadyRegistered);
}

#[test]
fn designing_the_card_keeps_what_was_not_mentioned() {
    let color = Color::parse("#7C2D12").unwrap();
    given([registered()])
        .when(DesignCard(CardChanges { color: Some(color.clone()), ..CardChanges::default() }))
        .then([CardDesigned(Card { color, ..card() }).into()]);
}

#[test]
fn a_change_that_changes_nothing_records_nothing() {
    given([registered()])
        .when(DesignCard(CardChanges { name: Some(card().name), ..CardChanges::default() }))
        .then([]);
    given([registered()]).when(ChangePlan(Plan::Gratis)).then([]);
    given([registered()]).when(ChangeTimeZone(Some(DEFAULT_TIME_ZONE))).then([]);
}

#[test]
fn a_plan_change_records_the_limit_that_came_with_it() {
    for (plan, customer_limit) in [(Plan::Entrepreneur, Some(1000)), (Plan::Pro, None)] {
        given([registered()])
            .when(ChangePlan(plan))
            .then([PlanChanged { plan, customer_limit }.into()]);
    }
}

#[test]
fn the_time_zone_can_change() {
    let time_zone = Tz::America__Tijuana;
    given([registered()])
        .when(ChangeTimeZone(Some(time_zone)))
        .then([TimeZoneChanged { time_zone }.into()]);
}

#[test]
fn an_evening_in_mexico_is_still_today() {
    let evening = "2026-03-02T01:00:00Z".parse().unwrap();
    assert_eq!(
        given([registered()]).ledger().business.local_date(evening).to_string(),
        "2026-03-01"
    );
}
