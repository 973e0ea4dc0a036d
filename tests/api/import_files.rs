//! The same customers, as people and programs save them.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::support::*;

const CLEAN: &str = "Nombre,Teléfono,Email,Sellos
Lucía Ibáñez,5598761234,lucia@example.com,4
\"Muñoz, Tomás\",3398761234,,0
Íñigo Ríos,8198761234,inigo@example.com,15
";

fn expected() -> Value {
    json!([
        ["Lucía Ibáñez", "5598761234", "lucia@example.com", 4],
        ["Muñoz, Tomás", "3398761234", null, 0],
        ["Íñigo Ríos", "8198761234", "inigo@example.com", 15],
    ])
}

pub async fn preview(shop: &Shop, file: impl Into<Vec<u8>>) -> Value {
    shop.import("dryRun=true", file).await.expect_ok()
}

pub fn read(report: &Value) -> Value {
    let rows = report["sample"].as_array().unwrap().iter();
    rows.map(|row| json!([row["name"], row["phone"], row["email"], row["stamps"]])).collect()
}

pub fn warnings(report: &Value) -> Value {
    let warnings = report["warnings"].as_array().unwrap();
    warnings.iter().map(|warning| json!([warning["row"], warning["code"]])).collect()
}

pub fn rejections(report: &Value) -> Value {
    report["rejected"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["row"], one["code"]]))
        .collect()
}

#[tokio::test]
async fn separators_line_ends_titles_and_encodings_make_no_difference() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let separated = |separator: &str| {
        CLEAN
            .replace(',', separator)
            .replace(&format!("\"Muñoz{separator} Tomás\""), "Muñoz, Tomás")
    };
    let notebook = "\u{FEFF}Mis clientes, con teléfono y sellos;;;\r\n;;;\r\n\r\nSELLOS ; NOMBRE COMPLETO ;Notas;Cel.;Correo electrónico\r\n\
                    4,0;  Lucía  Ibáñez ;\"dos\r\nlíneas \";+52 1 55 9876 1234;LUCIA@example.com\r\n;;;\r\n\
                    ;Muñoz, Tomás;;(33) 9876-1234;\r\n15.00;I\u{301}ñigo Ríos;;8198761234.0;inigo@example.com";
    let utf16: Vec<u8> =
        format!("\u{FEFF}{}", separated("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n\n"),
        format!("sep=;\n{}", separated(";")),
        separated("|"),
        notebook.to_owned(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let report = preview(&shop, file.clone()).await;
        assert_eq!(
            (read(&report), rejections(&report)),
            (expected(), json!([])),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
    assert_eq!(shop.head().await, 1);
}

#[tokio::test]
async fn the_exports_of_other_products_are_recognised() {
    let server = Server::start().await;
    let shop = server.shop().await;
    for file in [
        "First Name,Middle Name,Last Name,Phonetic First Name,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,Phone 2 - Value\n\
         Ana,Luz,Ríos,Anna,Home,ana@example.com ::: b@example.com,Mobile,+1 415 555 0100 ::: +52 55 9876 1234,3300000000",
        "Name,Given Name,Additional Name,Family Name,E-mail 1 - Type,E-mail 1 - Value,Phone 1 - Type,Phone 1 - Value\n\
         Ana Luz Ríos,Ana,Luz,Ríos,Home,ana@example.com,Mobile,5598761234",
        "Reference ID,First Name,Last Name,Email Address,Phone Number,Company Name,Email Subscription Status\n\
         7,Ana Luz,Ríos,ana@example.com,'+525598761234,Acme,subscribed",
        "Customer ID,First Name,Last Name,Email,Accepts Email Marketing,Default Address Phone,Phone,Accepts SMS Marketing\n\
         '81,Ana Luz,Ríos,ana@example.com,yes,3300000000,'+525598761234,no",
        "Customer ID,Customer name,Email,Phone,Customer code,Points balance,Total visits\n9,Ana Luz Ríos,ana@example.com,5598761234,4,250.00,8",
        "Número,Cliente,Nombre,Apellido paterno,Teléfono fijo,WhatsApp,Correo\n1,A-7,Ana Luz,Ríos,3300000000,5598761234,ana@example.com",
    ] {
        assert_eq!(
            read(&preview(&shop, file).await),
            json!([["Ana Luz Ríos", "5598761234", "ana@example.com", 0]]),
            "{file}"
        );
    }
}

#[tokio::test]
async fn each_bad_row_is_rejected_by_the_number_that_a_spreadsheet_shows() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let file = "Nombre,Teléfono,Sellos,Email\r\n\"Lucía\r\nIbáñez\",5598761234,4\r\n\r\nLucy,+5215598761234,1\r\n\
                A,5.25599E+11,1\r\nB,5.59876123E9,1\r\nC,8.198761234E9,3\r\n,2298761234,1\r\nD,6698761234,-2\r\nE,6698761234,1.000\r\n\
                F,,1\r\nG,+1 415 555 0100,1\r\nH,6698761234,muchos\r\n#NAME?,6698761234\r\nMuñoz, Tomás,3398761234\r\n=2*3,9998761234,0\r\n";
    let report = shop.import("", file).await.expect_ok();
    let expected = json!([
        [4, "duplicate_in_file"],
        [5, "damaged_phone"],
        [6, "damaged_phone"],
        [8, "name_required"],
        [9, "invalid_stamps"],
        [10, "invalid_stamps"],
        [11, "phone_required"],
        [12, "invalid_phone"],
        [13, "invalid_stamps"],
        [14, "invalid_name"],
        [15, "invalid_phone"],
    ]);
    assert_eq!(rejections(&report), expected);
    assert_eq!(report["rejected"][0]["cells"], json!(["Lucy", "+5215598761234", "1"]));
    let created = shop.owner.get("/customers").await.expect_ok();
    assert_eq!(each(&created, "name"), json!(["=2*3", "C", "Lucía Ibáñez"]));
    assert_eq!(each(&created, "phone")[1], "8198761234");
}

#[tokio::test]
async fn a_workbook_may_hold_numbers_a_title_and_other_sheets() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Vacía").unwrap();
    let sheet = workbook.add_worksheet().set_name("Clientes").unwrap();
    sheet
        .write(0, 1, "Clientes de 2026")
        .unwrap()
        .write_row(2, 1, ["Nombre", "Teléfono", "Email", "Sellos"])
        .unwrap();
    for (row, customer) in (3..).zip(expected().as_array().unwrap()) {
        sheet
            .write(row, 1, text(&customer[0]))
            .unwrap()
            .write(row, 2, text(&customer[1]).parse::<f64>().unwrap())
            .unwrap();
        sheet
            .write(row, 3, customer[2].as_str())
            .unwrap()
            .write(row, 4, customer[3].as_f64())
            .unwrap();
    }
    let (date, as_date) =
        (ExcelDateTime::from_ymd(1900, 1, 7).unwrap(), Format::new().set_num_format("d/m"));
    sheet
        .write_row(900_000, 1, ["Lejos", "2298761234"])
        .unwrap()
        .write_with_format(900_000, 4, date, &as_date)
        .unwrap();
    workbook.add_worksheet().set_name("Notas").unwrap().write(0, 0, "x").unwrap();

    let report = preview(&shop, workbook.save_to_buffer().unwrap()).await;
    assert_eq!(
        (read(&report), rejections(&report)),
        (expected(), json!([[900_001, "invalid_stamps"]]))
    );
    assert_eq!(
        (&report["sheet"], &report["otherSheets"], &report["headerRow"]),
        (&json!("Clientes"), &json!(["Notas"]), &json!(3))
    );
}

#[tokio::test]
async fn unknown_or_absent_headings_are_mapped_by_hand() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let rows = CLEAN.split_once('\n').unwrap().1;
    for (file, header_row) in
        [(rows.to_owned(), Value::Null), (format!("Quién,Marcar a,Buzón,Lleva\n{rows}"), json!(1))]
    {
        let guess = preview(&shop, file.clone()).await;
        assert_eq!(
            (&guess["missing"], &guess["headerRow"]),
            (&json!(["name", "phone"]), &header_row)
        );
        assert_eq!(guess["columns"][1]["example"], "5598761234");
        shop.import("", file.clone()).await.refused(422, "missing_columns");
        assert_eq!(
            read(
                &shop
                    .import("dryRun=true&mapping=0:name,1:phone,2:email,3:stamps", file)
                    .await
                    .expect_ok()
            ),
            expected()
        );
    }
    shop.import("mapping=0:edad", CLEAN).await.invalid("mapping");
    for unclear in ["dryRun=si", "dryRun=", "dryRun"] {
        shop.import(unclear, CLEAN).await.invalid("dryRun");
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_read_says_why_and_writes_nothing() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file(
        "xl/sharedStrings.xml",
        zip::write::SimpleFileOptions::default().compression_level(Some(1)),
    )
    .unwrap();
    (0..201).for_each(|_| bomb.write_all(&[b' '; 1 << 20]).unwrap());
    let mut protected = b"\xD0\xCF\x11\xE0".to_vec();
    protected.resize(1024, 0);
    protected.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    let latin1: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    let rows = |count| format!("Nombre,Tel\n{}", "a,1\n".repeat(count)).into_bytes();
    for (file, code, says) in [
        (latin1, "unreadable_file", "CSV UTF-8"),
        (b"PK\x03\x04 broken".to_vec(), "unreadable_file", "XLSX"),
        (b"\xD0\xCF\x11\xE0 and so on".to_vec(), "unreadable_file", "(.xls)"),
        (protected, "unreadable_file", "contraseña"),
        (b"\r\n<HTML><table><tr><td>Ana".to_vec(), "unreadable_file", "HTML"),
        (b"%PDF-1.7".to_vec(), "unreadable_file", "PDF"),
        (files::archive(&[("content.xml", b"<a/>")]), "unreadable_file", ".ods"),
        (b" \n,,\n".to_vec(), "unreadable_file", "ninguna fila"),
        (CLEAN.replace("Lucía", "\"Lucía").into_bytes(), "unreadable_file", "fila 2"),
        (b"Nombre,Tel\n\"Ana,5500000001\n\"Eva,5500000002\n".to_vec(), "unreadable_file", "fila 2"),
        (bomb.finish().unwrap().into_inner(), "unreadable_file", "demasiados datos"),
        (rows(200_001), "too_many_rows", "200000"),
    ] {
        let detail = text(&shop.import("", file).await.refused(422, code)["detail"]);
        assert!(detail.contains(says), "{detail}");
    }
    shop.import("", vec![b'\n'; 50 * 1024 * 1024 + 1]).await.refused(413, "file_too_large");
    assert_eq!(shop.head().await, 1);
}

#[tokio::test]
async fn a_confusing_file_is_read_rightly_or_reported() {
    let server = Server::start().await;
    let shop = server.shop().await;
    for file in [
        "Nombre,Celular de emergencia,Teléfono,Sellos usados,Sellos disponibles\n#1 Fan!,3300000000,5598761234,20,4",
        "Nombre,Teléfono,Sellos para premio,Sellos acumulados,Sellos actuales\n#1 Fan!,5598761234,10,24,4",
        "Nombre,Teléfono,Sellos al 31/12/2025\n#1 Fan!,5598761234,4",
        "Nombre,Teléfono,Saldo inicial,\n#1 Fan!,5598761234,4,una nota",
    ] {
        assert_eq!(
            read(&preview(&shop, file).await),
            json!([["#1 Fan!", "5598761234", null, 4]]),
            "{file}"
        );
    }
    let file = "Nombre,Tel,Sellos\nAna,5500000001,1\nEva,5500000002,1,000\nMar\u{FFFD}a,5500000003\nNombre,Tel,Edad,Sellos\nLuz,5500000004,34,2";
    let report = preview(&shop, file).await;
    assert_eq!(read(&report), json!([["Ana", "5500000001", null, 1]]));
    assert_eq!(
        rejections(&report),
        json!([[3, "extra_cells"], [4, "invalid_name"], [5, "extra_cells"], [6, "extra_cells"]])
    );
}
