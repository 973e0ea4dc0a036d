//! The list of those who consent and have no subscription, whom the owner writes to herself.

use super::stage::*;
use crate::support::*;

#[tokio::test]
async fn marking_someone_contacted_keeps_the_rules_of_a_push_and_gives_the_gift_once() {
    let stage = Stage::start().await;
    let owner = &stage.shop.owner;
    let [ana, bea, cris, dora] = [
        stage.consenting("Ana Ruiz").await,
        stage.consenting("Bea").await,
        stage.consenting("Cris").await,
        stage.consenting("Dora").await,
    ];
    let (unwilling, (pushed, _browser)) =
        (stage.enrol("Eva").await, stage.subscriber("Flor").await);
    let promotion = stage.promote(to_all_with_gift("Hola, {nombre}.")).await;
    let rival = stage.promote(to_all("Otra")).await;
    let contact = |customer: &Customer| format!("{promotion}/contacts/{}", customer.id);
    let mark = async |customer| owner.put(&contact(customer), json!({})).await;
    let list = async |is_contacted: bool| {
        let path = format!("{promotion}/contacts?contacted={is_contacted}");
        let line = |contact: &Value| (text(&contact["name"]), contact["blockedBy"].clone());
        owner.all(&path).await.iter().map(line).collect::<Value>()
    };
    assert_eq!(
        list(false).await,
        json!({ "Ana Ruiz": null, "Bea": null, "Cris": null, "Dora": null })
    );
    assert_eq!(ana.gifts().await, json!([]));
    assert_eq!([mark(&unwilling).await.status, mark(&pushed).await.status], [404, 404]);

    // The gift's days count from when she writes.
    stage.clock.set("2090-01-03 11:00");
    let anas = json!({
        "customerId": ana.id, "name": "Ana Ruiz", "phone": ana.phone, "blockedBy": null,
        "text": "Hola, Ana. Tu regalo: Una concha, hasta el 17 de enero.",
        "contactedAt": "2090-01-03T17:00:00Z",
    });
    let mut answers = join_all([mark(&ana), mark(&ana)]).await;
    answers.sort_by_key(|answer| answer.status);
    assert_eq!(answers[0].expect_ok(), anas);
    answers[1].refused(409, "already_contacted");
    assert_eq!(list(true).await, json!({ "Ana Ruiz": null }));
    let counts = json!({ "reachedByPush": 1, "reachedByWhatsApp": 1, "toWrite": 3 });
    stage.assert_counts(&promotion, counts.clone()).await;

    assert_eq!(owner.delete(&contact(&ana)).await.expect_ok()["contactedAt"], Value::Null);
    stage.assert_counts(&promotion, json!({ "reachedByPush": 1, "toWrite": 4 })).await;
    let rivals = |customer: &Customer| format!("{rival}/contacts/{}", customer.id);
    owner.put(&rivals(&ana), json!({})).await.refused(409, "promoted_this_week");
    assert_eq!(mark(&ana).await.expect_ok(), anas);
    stage.assert_counts(&promotion, counts).await;
    assert_shows(&ana.gifts().await, &json!([{ "kind": "promotion", "expiresOn": "2090-01-17" }]));

    bea.withdraw_consent().await;
    owner.put(&rivals(&cris), json!({})).await.expect_ok();
    assert_eq!(list(false).await, json!({ "Bea": "declined", "Cris": "resting", "Dora": null }));
    mark(&bea).await.refused(409, "no_consent");
    let counts = json!({ "reachedByPush": 1, "reachedByWhatsApp": 1, "toWrite": 2, "dropped": 1 });
    stage.assert_counts(&promotion, counts).await;
    mark(&cris).await.refused(409, "promoted_this_week");
    stage.clock.set("2090-01-03 20:00");
    assert_eq!(list(false).await["Dora"], "hours");
    mark(&dora).await.refused(409, "outside_hours");
    stage.clock.set("2090-01-10 09:00");
    mark(&cris).await.expect_ok();

    owner.delete(&promotion).await.is(204);
    mark(&dora).await.refused(409, "promotion_ended");
    assert_eq!([bea.gifts().await, dora.gifts().await], [json!([]), json!([])]);
    assert_eq!(stage.events("GiftGranted").await.len(), 3);
    stage.shop.assert_verifies().await;
}

#[tokio::test]
async fn someone_who_comes_back_is_no_longer_left_to_write_to() {
    let stage = Stage::start().await;
    let (ana, _bea) = (stage.consenting("Ana").await, stage.consenting("Bea").await);
    stage.clock.set("2090-02-02 10:00");
    let promotion =
        stage.promote(json!({ "message": "Vuelve", "audience": "notSeen", "afterDays": 14 })).await;
    stage.assert_counts(&promotion, json!({ "toWrite": 2 })).await;
    stage.shop.stamp(&ana.path, 1).await;
    stage.assert_counts(&promotion, json!({ "toWrite": 1, "dropped": 1 })).await;
}
