//! Birthdays, counts of rewards and dates of enrolment, on their way in and out.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::import_files::warnings;
use crate::support::*;

/// Of each customer, by phone: the birthday, the rewards, and the day of enrolment in the shop.
async fn extras(shop: &Shop) -> Vec<Value> {
    let mut customers = shop.owner.all("/customers").await;
    customers.sort_by_key(|customer| text(&customer["phone"]));
    let extras = |customer: &Value| {
        json!([customer["birthday"], customer["rewardsRedeemed"], customer["enrollmentDate"]])
    };
    customers.iter().map(extras).collect()
}

fn read(report: &Value) -> Value {
    let extras = |row: &Value| json!([row["birthday"], row["rewardsRedeemed"], row["enrolledOn"]]);
    report["sample"].as_array().unwrap().iter().map(extras).collect()
}

#[tokio::test]
async fn they_survive_both_exports() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let file = "Nombre,Celular,Sellos,Cumpleaños,Canjes,Cliente desde\n\
                Ana,5500000001,10,29/02,3,01/02/2019\n\
                Beto,5500000002,0,1 de diciembre,0,31-dic-24\n\
                Caro,5500000003,2,,,2025-01-01\n";
    assert_eq!(warnings(&shop.import("", file).await.expect_ok()), json!([]));
    let ana = shop.owner.get("/customers?q=Ana").await.expect_ok();
    shop.redeem(&format!("/customers/{}", text(&ana["items"][0]["id"]))).await.expect_ok();
    let expected = [
        json!(["02-29", 4, "2019-02-01"]),
        json!(["12-01", 0, "2024-12-31"]),
        json!([null, 0, "2025-01-01"]),
    ];
    assert_eq!(extras(&shop).await, expected);
    assert!(shop.owner.get("/customers.csv").await.text.contains(",\"29 de febrero\"\r\n"));

    for format in ["csv", "xlsx"] {
        let file = shop.owner.get(&format!("/customers.{format}")).await.bytes;
        let copy = server.shop().await;
        copy.import("", file).await.expect_ok();
        assert_eq!(extras(&copy).await, expected, "{format}");
        copy.assert_verifies().await;
    }
}

#[tokio::test]
async fn a_cell_that_cannot_be_read_costs_a_warning_and_not_the_customer() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let file = "Name,Phone,Date of birth,Rewards redeemed,Created at\n\
                Ana,5500000001,03/04,dos,03/04/2020 10:22\n\
                Beto,5500000002,15/03,1,03/15/2020\n\
                Caro,5500000003,03/15,N/A,15 de marzo\n\
                Dani,5500000004,01/01/1900,,2999-01-01\n\
                Eli,5500000005,0/0/00,-,no tiene\n";
    let report = shop.import("", file).await.expect_ok();
    let none = json!([null, 0, null]);
    assert_eq!(
        read(&report),
        json!([
            [null, 0, "2020-03-04"],
            ["03-15", 1, "2020-03-15"],
            ["03-15", 0, null],
            none,
            none
        ])
    );
    let expected = json!([
        [null, "month_first_dates"],
        [2, "ambiguous_date"],
        [2, "invalid_rewards_redeemed"],
        [4, "invalid_enrollment_date"],
        [5, "invalid_birthday"],
        [5, "invalid_enrollment_date"],
    ]);
    assert_eq!(warnings(&report), expected);
}

#[tokio::test]
async fn the_date_cells_of_a_workbook_are_read_when_they_show_a_day() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Nombre", "Teléfono", "Fecha de nacimiento", "Fecha de alta"]).unwrap();
    let date = ExcelDateTime::from_ymd(2015, 3, 1).unwrap().and_hms(23, 30, 0).unwrap();
    for (row, look) in (1..).zip(["mm/dd/yy", "mmm-yy"]) {
        sheet.write_row(row, 0, ["Ana", &format!("550000000{row}")]).unwrap();
        sheet.write_with_format(row, 2, &date, &Format::new().set_num_format(look)).unwrap();
    }
    sheet.write_with_format(1, 3, &date, &Format::new().set_num_format_index(22)).unwrap();
    sheet.write_formula(2, 3, "=TODAY()").unwrap();
    let report = shop.import("", workbook.save_to_buffer().unwrap()).await.expect_ok();
    assert_eq!(read(&report), json!([["03-01", 0, "2015-03-01"], [null, 0, null]]));
    assert_eq!(warnings(&report), json!([[3, "invalid_birthday"], [3, "invalid_enrollment_date"]]));

    let rows = r#"<row><c t="str"><v>Nombre</v></c><c t="str"><v>Tel</v></c><c t="str"><v>Alta</v></c></row>
                  <row><c t="str"><v>Beto</v></c><c><v>5500000009</v></c><c s="1"><v>40602</v></c></row>"#;
    let mut parts = files::workbook_parts(rows, "", r#"<xf/><xf numFmtId="14"/>"#);
    let of_an_old_mac = String::from_utf8_lossy(&parts[2].1)
        .replace("<sheets>", r#"<workbookPr date1904="1"/><sheets>"#);
    parts[2].1 = of_an_old_mac.into_bytes();
    let report = shop.import("", files::pack(&parts)).await.expect_ok();
    assert_eq!(read(&report), json!([[null, 0, "2015-03-01"]]));
}

#[tokio::test]
async fn a_vcard_brings_its_birthday() {
    let server = Server::start().await;
    let spellings = [
        ":1990-03-05",
        ":19900305",
        ":--0305",
        ":--03-05",
        ";X-APPLE-OMIT-YEAR=1604:1604-03-05",
        ":1990",
    ];
    for version in ["3.0", "4.0"] {
        let card = |(n, birthday)| {
            format!(
                "BEGIN:VCARD\nVERSION:{version}\nFN:Ana\nTEL:550000000{n}\nBDAY{birthday}\nEND:VCARD\n"
            )
        };
        let file: String = spellings.iter().enumerate().map(card).collect();
        let report = server.shop().await.import("", file).await.expect_ok();
        let birthdays = each(&json!({ "items": report["sample"] }), "birthday");
        assert_eq!(birthdays, json!(["03-05", "03-05", "03-05", "03-05", "03-05", null]));
        assert_eq!(warnings(&report), json!([[6, "invalid_birthday"]]));
    }
}

#[tokio::test]
async fn their_columns_are_reported_and_chosen_apart_from_the_released_fields() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let file =
        "Nombre,Teléfono,Cumpleaños,Fiesta,Lugar de nacimiento\nAna,5500000001,1/2,3/4,León\n";
    let report = shop.import("mapping=0:name,1:phone,3:birthday", file).await.expect_ok();
    let columns = json!({ "items": report["columns"] });
    assert_eq!(each(&columns, "field"), json!(["name", "phone", null, null, null]));
    assert_eq!(each(&columns, "guessedField"), each(&columns, "field"));
    assert_eq!(each(&columns, "extraField"), json!([null, null, null, "birthday", null]));
    assert_eq!(each(&columns, "guessedExtraField"), json!([null, null, "birthday", null, null]));
    assert_eq!(read(&report), json!([["04-03", 0, null]]));
    shop.import("mapping=0:name,1:phone,2:birthday,3:birthday", file).await.invalid("mapping");
}

#[tokio::test]
async fn someone_already_enrolled_is_left_as_they_are_and_the_report_says_so() {
    let server = Server::start().await;
    let shop = server.shop().await;
    shop.enroll("Ana", "5500000001").await;
    let before = extras(&shop).await;
    let file = "Nombre,Teléfono,Cumpleaños\nAna,5500000001,15/03\n";
    let report = shop.import("", file).await.expect_ok();
    assert_eq!(warnings(&report), json!([[null, "extras_not_applied"]]));

    let released = "Nombre,Teléfono,Email,Sellos,Recompensas canjeadas,Fecha de registro,Acepta promociones\n\
                    Ana,5500000001,,5,0,2026-01-01,\n";
    let report = shop.import("balancesForExisting=true", released).await.expect_ok();
    assert_eq!(warnings(&report), json!([[null, "own_export"]]));
    assert_eq!(extras(&shop).await, before);
}
