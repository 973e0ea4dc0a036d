//! A second import of the same sheet is safe.

use crate::support::*;

const SHEET: &str = "Nombre,Teléfono,Sellos\nAna,5500000001,1\nEva,5500000002,2\nLuz,5500000003,3\nSol,5500000004,4\n";

async fn card_of(shop: &Shop, name: &str) -> String {
    let found = shop.owner.get(&format!("/customers?q={name}")).await.expect_ok();
    format!("/customers/{}", text(&found["items"][0]["id"]))
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[tokio::test]
async fn whoever_would_come_back_after_a_change_a_merge_or_a_deletion_is_listed() {
    let server = Server::start().await;
    for change in ["phone", "merge", "deletion", "deletion, by an import with no record", "name"] {
        let shop = server.shop().await;
        shop.import("", SHEET).await.expect_ok();
        let (ana, eva) = (card_of(&shop, "ana").await, card_of(&shop, "eva").await);
        match change {
            "phone" => shop.owner.patch(&ana, json!({ "phone": "3300000001" })).await.expect_ok(),
            "name" => shop.owner.patch(&ana, json!({ "name": "Anita" })).await.expect_ok(),
            "merge" => shop.merge(&ana, &eva).await.expect_ok(),
            _ => shop.owner.delete(&ana).await.is(204),
        };
        if change.ends_with("no record") {
            server.database.run("delete from imports").await;
            shop.import("", "Nombre,Tel\nOtra,8100000000").await.expect_ok();
        }
        let file = format!("{SHEET}Paz,5500000005,0");
        let preview = shop.import("dryRun=true", file.clone()).await.expect_ok();
        let expected = match change {
            "name" => json!([[], []]),
            _ => json!([["changed_since_import"], ["Ana", "Paz"]]),
        };
        assert_eq!(
            json!([column(&preview["warnings"], "code"), column(&preview["toReview"], "name")]),
            expected,
            "{change}"
        );
        assert_eq!(shop.import("", file).await.expect_ok(), preview);
    }
}

#[tokio::test]
async fn a_first_import_is_not_warned_of_earlier_deletions_and_erasure_leaves_nothing() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.owner.delete(&shop.customer().await).await.is(204);
    let only_ana = "Nombre,Teléfono\nAna Zúñiga,5500000001";
    assert_eq!(
        shop.owner.keyed("k").send("POST", "/imports", only_ana).await.expect_ok()["warnings"],
        json!([])
    );
    shop.owner.delete(&card_of(&shop, "ana").await).await.is(204);
    assert_eq!(
        shop.import("dryRun=true", only_ana).await.expect_ok()["warnings"][0]["code"],
        "changed_since_import"
    );
    let dump = server.database.dump().await;
    assert!(!dump.contains("5500000001") && !dump.contains("Zúñiga"));
}

#[tokio::test]
async fn each_card_shows_its_stamps_before_and_after_and_an_own_export_adds_none() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let ana = shop.enroll("Ana Soto", "5500000001").await;
    shop.stamp(&ana, 6).await;
    for format in ["csv", "xlsx"] {
        let export = shop.owner.get(&format!("/customers.{format}")).await.bytes;
        let report = shop.import("balancesForExisting=true", export).await.expect_ok();
        assert!(
            column(&report["warnings"], "code").as_array().unwrap().contains(&json!("own_export"))
        );
        assert_eq!((&report["existingWithoutBalance"], shop.stamps(&ana).await), (&json!(0), 6));
    }
    let apart = &shop.import("dryRun=true", SHEET).await.expect_ok()["rejected"][0];
    assert_eq!(apart["existing"], json!({ "name": "Ana Soto", "stamps": 6, "stampsInFile": 1 }));
    let added = shop.import("balancesForExisting=true", SHEET).await.expect_ok();
    assert_eq!(
        added["balanceChanges"],
        json!([{ "row": 2, "name": "Ana Soto", "before": 6, "after": 7 }])
    );
    assert_eq!(shop.stamps(&ana).await, 7);
}

#[tokio::test]
async fn an_import_whose_answer_was_lost_is_found_out_by_its_key() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let owner = shop.owner.keyed("k");
    owner.send("POST", "/imports?dryRun=true", SHEET).await.expect_ok();
    owner.get("/imports/outcome").await.refused(404, "not_found");
    for is_repeat in [false, true] {
        assert_eq!(owner.send("POST", "/imports", SHEET).await.expect_ok()["repeated"], is_repeat);
        let finished = json!({  "created": 4, "balancesGiven": 0 });
        assert_eq!(owner.get("/imports/outcome").await.expect_ok(), finished);
    }
    shop.owner.keyed("other").get("/imports/outcome").await.refused(404, "not_found");
}
