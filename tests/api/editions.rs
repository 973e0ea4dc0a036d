//! An old form cannot overwrite a newer change.

use crate::support::*;

async fn tag(shop: &Shop, path: &str) -> String {
    let tag = shop.owner.get(path).await.header("etag").to_owned();
    assert!(tag.starts_with('"') && tag.len() > 2, "{tag}");
    tag
}

#[tokio::test]
async fn a_tag_follows_edits_and_not_balances_or_counts() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, survey) = (shop.customer().await, shop.open_survey("¿Pan?").await);
    let tags =
        async || [tag(&shop, "").await, tag(&shop, "/survey").await, tag(&shop, &maria).await];
    let before = tags().await;
    shop.stamp(&maria, 3).await;
    shop.vote(&maria, &survey, 1).await.expect_ok();
    shop.enroll("José", "3312345678").await;
    assert_eq!(tags().await, before);

    for (read, write, first, second) in [
        ("", "/card", json!({ "stampsPerReward": 5 }), json!({ "reward": "Pan" })),
        ("", "", json!({ "address": "Reforma 1" }), json!({ "timeZone": "America/Tijuana" })),
        ("/survey", "/survey", json!({ "question": "¿Té?" }), json!({ "bannerMessage": "Vota" })),
        (&maria, &maria, json!({ "phone": "5500000001" }), json!({ "name": "Mari" })),
    ] {
        let old_form = shop.owner.with("If-Match", &tag(&shop, read).await);
        let once = old_form.keyed(&uuid::Uuid::new_v4().to_string());
        let saved = once.patch(write, first.clone()).await;
        assert_eq!((saved.status, saved.header("etag")), (200, &*tag(&shop, read).await));

        let head = shop.head().await;
        old_form.patch(write, second.clone()).await.refused(412, "changed_meanwhile");
        once.patch(write, first).await.expect_ok();
        assert_eq!(shop.head().await, head);

        let through_a_proxy = format!("\"other\", W/{}", saved.header("etag"));
        shop.owner
            .with("If-Match", &through_a_proxy)
            .patch(write, second.clone())
            .await
            .expect_ok();
        shop.owner.with("If-Match", "*").patch(write, second).await.expect_ok();
    }
}

#[tokio::test]
async fn of_two_forms_saved_at_once_one_wins() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let form = shop.owner.with("If-Match", &tag(&shop, "").await);
    let saves =
        join_all((0..8).map(|n| form.patch("/card", json!({ "reward": format!("Pan {n}") }))));
    let mut statuses: Vec<u16> = saves.await.iter().map(|answer| answer.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 412, 412, 412, 412, 412, 412, 412]);
}

#[tokio::test]
async fn a_page_left_open_through_a_merge_touches_neither_card() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (duplicate, survivor) = (shop.customer().await, shop.enroll("María", "3312345678").await);
    let third = shop.enroll("José", "8112345678").await;
    let pages =
        [(&duplicate, tag(&shop, &duplicate).await), (&survivor, tag(&shop, &survivor).await)];
    shop.merge(&duplicate, &survivor).await.expect_ok();

    for (card, old_tag) in pages {
        let page = shop.owner.with("If-Match", &old_tag);
        let merge = json!({ "sourceId": id_of(card), "sourceIfMatch": old_tag });
        for answer in [
            page.delete(card).await,
            page.patch(card, json!({ "name": "Otra" })).await,
            page.post(&format!("{card}/merges"), json!({ "sourceId": id_of(&third) })).await,
            shop.owner.post(&format!("{third}/merges"), merge).await,
        ] {
            answer.refused(412, "changed_meanwhile");
        }
    }
    assert_eq!(shop.owner.get(&duplicate).await.expect_ok()["id"], id_of(&survivor));
    shop.owner.with("If-Match", &tag(&shop, &duplicate).await).delete(&survivor).await.is(204);
}
