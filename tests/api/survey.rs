use crate::support::*;

#[tokio::test]
async fn a_survey_needs_a_question_and_both_options() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let unsaved = json!({
        "isEnabled": false, "bannerMessage": "¡Gana un sello extra! Contesta nuestra encuesta.",
        "question": "", "option1": "", "option2": "", "surveyId": null,
    });
    assert_eq!(shop.owner.get("/survey").await.expect_ok(), unsaved);
    assert_eq!(
        shop.owner.get("/survey/results").await.expect_ok(),
        json!({ "surveyId": null, "total": 0, "options": [] })
    );
    let incomplete =
        shop.owner.patch("/survey", json!({ "question": "¿Pan?", "option1": "Sí" })).await;
    assert_eq!(incomplete.invalid("option2"), "La pregunta y ambas opciones son requeridas.");
    assert_eq!(shop.public.get("").await.expect_ok()["survey"], Value::Null);
}

#[tokio::test]
async fn a_vote_earns_one_stamp_and_counts_once() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let survey = shop.open_survey("¿Pan?").await;
    assert_eq!(shop.public.get("").await.expect_ok()["survey"]["surveyId"], survey);
    let mut voters = Vec::new();
    for (n, option) in [1, 1, 2].into_iter().enumerate() {
        voters.push(shop.enroll(&format!("Voter {n}"), &format!("55{n:08}")).await);
        let card = shop.vote(&voters[n], &survey, option).await.expect_ok();
        assert_eq!((&card["stamps"], &card["hasVoted"]), (&json!(1), &json!(true)));
    }
    shop.vote(&voters[0], &survey, 2).await.refused(409, "already_voted");
    shop.vote(&voters[0], &survey, 3).await.invalid("option");

    shop.owner.delete(&voters[2]).await.is(204);
    let options = json!([{ "text": "Sí", "count": 2, "percent": 67 }, { "text": "No", "count": 1, "percent": 33 }]);
    assert_eq!(
        shop.owner.get("/survey/results").await.expect_ok(),
        json!({ "surveyId": survey, "total": 3, "options": options })
    );
    let responses = shop.owner.get("/survey/responses").await.expect_ok();
    assert_eq!(each(&responses, "customerName"), json!([null, "Voter 1", "Voter 0"]));
    assert_eq!(each(&responses, "response"), json!(["No", "Sí", "Sí"]));
    shop.assert_verifies().await;
}

#[tokio::test]
async fn only_a_new_question_or_option_starts_a_round_and_only_the_open_round_takes_votes() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, first) = (shop.customer().await, shop.open_survey("¿Pan?").await);
    let card = maria.replace("customers", "cards");
    let millis: i64 = first.strip_prefix("survey_").unwrap().parse().unwrap();
    assert!((chrono::Utc::now().timestamp_millis() - millis).abs() < 3_600_000);

    let paused = json!({ "isEnabled": false, "bannerMessage": "Vota", "question": " ¿Pan? " });
    assert_eq!(shop.owner.patch("/survey", paused).await.expect_ok()["surveyId"], first);
    shop.vote(&maria, &first, 1).await.refused(409, "survey_not_active");
    assert_eq!(shop.open_survey("¿Pan?").await, first);
    shop.vote(&maria, &first, 1).await.expect_ok();
    assert_eq!(shop.public.get(&card).await.expect_ok()["hasVoted"], true);

    let second = text(
        &shop.owner.patch("/survey", json!({ "option2": "Tal vez" })).await.expect_ok()["surveyId"],
    );
    assert!(second > first);
    assert_eq!(shop.public.get(&card).await.expect_ok()["hasVoted"], false);
    assert_eq!(shop.owner.get("/survey/results").await.expect_ok()["total"], 0);
    shop.vote(&maria, &first, 1).await.refused(409, "survey_not_active");
    assert_eq!(shop.vote(&maria, &second, 2).await.expect_ok()["stamps"], 2);
    let earlier = shop.owner.get(&format!("/survey/responses?surveyId={first}")).await.expect_ok();
    assert_eq!(each(&earlier, "response"), json!(["Sí"]));
}
