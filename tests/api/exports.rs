use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::support::*;

const NAMES: [&str; 8] =
    ["Ñoño Peña", "=1+1", "+SUM(A1)", "-2", "@home", "'=quoted", "O'Hara, \"Jo\"", "a;=1+1"];

async fn stocked(server: &Server) -> Shop {
    let shop = server.shop().await;
    for (n, name) in NAMES.iter().enumerate() {
        let details = json!({ "name": name, "phone": format!("05{n:08}"), "email": "-a@example.com", "stamps": n * 3 });
        shop.owner.post("/customers", details).await.is(201);
    }
    shop
}

async fn customers(shop: &Shop) -> [Value; 4] {
    let list = shop.owner.get("/customers").await.expect_ok();
    ["name", "phone", "email", "stamps"].map(|field| each(&list, field))
}

#[tokio::test]
async fn both_exports_import_back_to_the_same_customers() {
    let server = Server::start().await;
    let shop = stocked(&server).await;
    for format in ["csv", "xlsx"] {
        let (file, copy) =
            (shop.owner.get(&format!("/customers.{format}")).await, server.shop().await);
        assert_eq!(copy.import("", file.bytes).await.expect_ok()["rejected"], json!([]));
        assert_eq!(customers(&copy).await, customers(&shop).await, "{format}");
    }
}

#[tokio::test]
async fn no_cell_can_run_as_a_formula_and_accents_and_phones_survive_excel() {
    let server = Server::start().await;
    let shop = stocked(&server).await;
    let csv = shop.owner.get("/customers.csv").await.text;
    assert!(csv.starts_with("\u{FEFF}\"Nombre\",\"Teléfono\""));
    assert!(csv.contains("\r\n\"'=1+1\",0500000001,\"'-a@example.com\",3,"), "{csv}");
    assert!(
        csv.lines().all(|line| !line.trim_start_matches('"').starts_with(['=', '+', '-', '@']))
    );

    let mut workbook =
        Xlsx::new(Cursor::new(shop.owner.get("/customers.xlsx").await.bytes)).unwrap();
    assert!(workbook.worksheet_formula("Clientes").unwrap().is_empty());
    let sheet = workbook.worksheet_range("Clientes").unwrap();
    assert_eq!(sheet[2][..2], [Data::String("=1+1".into()), Data::String("0500000001".into())]);
}
