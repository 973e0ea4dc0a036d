//! No filled cell is dropped, joined or guessed in silence.

use rust_xlsxwriter::{Format, Formula, Workbook};

use super::import_files::{preview, read, rejections, warnings};
use crate::support::*;

/// Each sheet is its name and its rows, with cells between commas.
fn workbook_of(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(rows.lines()) {
            sheet.write_row(row, 0, cells.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

async fn assert_each(cases: &[(&str, Value, Value, Value)]) {
    let server = Server::start().await;
    let shop = server.shop().await;
    for (file, customers, rejected, warned) in cases {
        let report = preview(&shop, *file).await;
        assert_eq!(
            (&read(&report), &rejections(&report), &warnings(&report)),
            (customers, rejected, warned),
            "{file}"
        );
    }
}

#[tokio::test]
async fn her_own_number_is_chosen_and_every_other_is_named() {
    let ana = || json!([["Ana", "5598761234", null, 0]]);
    let other = || json!([[2, "other_phone"]]);
    assert_each(&[
        ("Nombre,Tel\nAna,55 9876 1234 ext. 12\nEva,5000-1000 ext. 12", ana(), json!([[3, "invalid_phone"]]), json!([[2, "extension_dropped"]])),
        ("Name,Phone,Default Address Phone\nAna,+525598761234,\nSam,+17755550154,(775) 555-0154", ana(), json!([[3, "invalid_phone"]]), json!([])),
        ("Name,Phone 1 - Label,Phone 1 - Value,Phone 2 - Label,Phone 2 - Value\nAna,Home,5550001000,Mobile,5598761234\nEva,Assistant,3398761234,,", ana(), json!([[3, "invalid_phone"]]), other()),
        ("Nombre,Teléfonos\nAna,Casa: 55 5000 1000 / Cel: 55 9876 1234\nEva,Conmutador 33 9876 1234", ana(), json!([[3, "invalid_phone"]]), other()),
        ("Name,Assistant's Phone,Company Main Phone,Mobile Phone\nAna,,,5598761234\nEva,3398761234,8198761234,", ana(), json!([[3, "phone_required"]]), json!([[null, "column_not_imported"], [null, "column_not_imported"]])),
        ("Nombre,Celular,Teléfono\nAna,no tiene,+52 01 55 9876 1234", ana(), json!([]), json!([])),
    ])
    .await;
}

#[tokio::test]
async fn a_name_keeps_every_surname_and_gains_none() {
    let named = |names: &[&str]| -> Value {
        (1..).zip(names).map(|(n, name)| json!([name, format!("550000000{n}"), null, 0])).collect()
    };
    assert_each(&[
        ("Nombre,Paterno,Materno,Cel\nAna,Soto,Luna,5500000001\nEva,Ruiz,N/A,5500000002", named(&["Ana Soto Luna", "Eva Ruiz"]), json!([]), json!([])),
        (
            "Nombre,Apellido paterno,Apellido materno,Cel\nLuis Martín,Martín,Paz,5500000001\nEva,Ruiz,Ruiz,5500000002\nAna Soto Luna,Soto,Luna,5500000003",
            named(&["Luis Martín Martín Paz", "Eva Ruiz Ruiz", "Ana Soto Luna"]),
            json!([]),
            json!([[2, "name_repeats"]]),
        ),
        ("Name,Given Name,Family Name,Cel\nChayo,Rosario,Soto,5500000001", named(&["Rosario Soto"]), json!([]), json!([[2, "other_name"]])),
        ("Nombre,Nombre completo,Cel\nAna,Ana Soto,5500000001", named(&["Ana Soto"]), json!([]), json!([])),
        ("Nombre,Apellido,Cel\nAna Soto,Soto,5500000001\nEva Ruiz,Ruiz,5500000002\nLuz,Paz,5500000003", named(&["Ana Soto", "Eva Ruiz", "Luz Paz"]), json!([]), json!([])),
    ])
    .await;
}

#[tokio::test]
async fn none_is_no_error_and_a_mistyped_email_is_left_out_with_a_warning() {
    assert_each(&[
        (
            "Nombre,Tel,Correo,Sellos\nAna,5500000001,N/A,7\nEva,5500000002,no tiene,-\nLuz,5500000003,-,Ninguno",
            json!([["Ana", "5500000001", null, 7], ["Eva", "5500000002", null, 0], ["Luz", "5500000003", null, 0]]),
            json!([]),
            json!([]),
        ),
        (
            "Nombre;Tel;Correo\nAna;5500000001;ana,soto@example.com\nEva;5500000002;eva@example.com,mx\nLuz;5500000003;a@example.com, b@example.com",
            json!([["Ana", "5500000001", null, 0], ["Eva", "5500000002", null, 0], ["Luz", "5500000003", "a@example.com", 0]]),
            json!([]),
            json!([[2, "invalid_email"], [3, "invalid_email"], [4, "other_email"]]),
        ),
    ])
    .await;
}

#[tokio::test]
async fn a_balance_is_mapped_or_asked_about_and_no_other_column_goes_unnamed() {
    let ana = |stamps| json!([["Ana", "5500000001", null, stamps]]);
    assert_each(&[
        ("Nombre,Tel,Núm. de sellos\nAna,5500000001,7", ana(7), json!([]), json!([])),
        (
            "Nombre,Tel,Saldo,Edad\nAna,5500000001,7,34",
            ana(0),
            json!([]),
            json!([[null, "possible_stamps_column"], [null, "column_not_imported"]]),
        ),
        (
            "Mis clientes\nNombre,Tel,Vacía,\nAna,5500000001,,vecina",
            ana(0),
            json!([]),
            json!([[null, "column_not_imported"], [1, "row_skipped"]]),
        ),
        (
            "Nombre,Tel,Sellos (no importar)\nAna,5500000001,x",
            ana(0),
            json!([]),
            json!([[null, "column_not_imported"]]),
        ),
    ])
    .await;
}

#[tokio::test]
async fn without_headings_the_rows_above_the_first_good_phone_are_listed() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let late_cell = format!("{}Paz,12,3,nota", "Ana,5500000001,4\n".repeat(30));
    let file = format!("Eva,1234,1\nLuz,sin cel,2\nSol\n{late_cell}");
    let report =
        shop.import("dryRun=true&mapping=0:name,1:phone,2:stamps", file.clone()).await.expect_ok();
    let expected = json!([[1, "invalid_phone"], [2, "phone_required"], [3, "phone_required"]]);
    assert_eq!(rejections(&report).as_array().unwrap()[..3], expected.as_array().unwrap()[..]);
    assert_eq!(
        (&report["headerRow"], &report["columns"][3]["example"]),
        (&Value::Null, &json!("nota"))
    );

    let nothing =
        shop.import("dryRun=true&mapping=none", "Nombre,Tel\nAna,5500000001").await.expect_ok();
    assert_eq!(
        (&nothing["missing"], &nothing["columns"][0]["guessedField"]),
        (&json!(["name", "phone"]), &json!("name"))
    );
}

#[tokio::test]
async fn a_workbook_is_read_however_it_is_laid_out() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let both = json!([["Ana", "5500000001", null, 7], ["Eva", "5500000002", null, 2]]);

    let beside =
        "Nombre,Tel,Sellos,,Nombre,Tel,Sellos\nAna,5500000001,7,,,,\nLuz,,1,,Eva,5500000002,2";
    let report = preview(&shop, workbook_of(&[("Hoja", beside)])).await;
    assert_eq!(
        (read(&report), rejections(&report)),
        (both.clone(), json!([[3, "phone_required"]]))
    );

    for headings in
        ["Datos del cliente,,Sellos\nNombre,Tel,", "Nombre,Contacto,Sellos\n,Tel,Actuales"]
    {
        let rows = format!("{headings}\nAna,5500000001,7\nEva,5500000002,2");
        let report = preview(&shop, workbook_of(&[("Hoja", &rows)])).await;
        assert_eq!((read(&report), warnings(&report)), (both.clone(), json!([])), "{headings}");
    }

    let sheets = workbook_of(&[
        ("Portada", "Mi café"),
        ("Centro", "Nombre,Tel,Sellos\nAna,5500000001,7\nEva,5500000002,2"),
        ("Sur & Co", "Nombre,Tel\nLuz_x000D_,5500000003"),
    ]);
    let report = preview(&shop, sheets.clone()).await;
    assert_eq!((read(&report), &report["otherSheets"]), (both, &json!(["Portada", "Sur & Co"])));
    assert_eq!(warnings(&report), json!([[null, "sheet_not_read"], [null, "sheet_not_read"]]));
    let other = shop.import("dryRun=true&sheet=Sur%20%26%20Co", sheets.clone()).await.expect_ok();
    assert_eq!(read(&other), json!([["Luz_x000D_", "5500000003", null, 0]]));
    shop.import("sheet=Norte", sheets).await.refused(422, "unreadable_file");
}

#[tokio::test]
async fn a_formula_counts_only_with_its_result() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row_matrix(
            0,
            0,
            [vec!["Nombre", "Tel", "Sellos"], vec!["Ana", "5500000001"], vec!["Eva", "5500000002"]],
        )
        .unwrap();
    let with_unit = Format::new().set_num_format("0 \"sellos\"");
    sheet
        .write_formula_with_format(1, 2, Formula::new("=3+4").set_result("7"), &with_unit)
        .unwrap();
    sheet.write_formula(2, 2, "=1+1").unwrap();
    let report = preview(&shop, workbook.save_to_buffer().unwrap()).await;
    assert_eq!(
        (read(&report), rejections(&report)),
        (json!([["Ana", "5500000001", null, 7]]), json!([[3, "formula_without_value"]]))
    );

    let inline = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let [name, phone, stamps, ana] = ["Nombre", "Tel", "Sellos", "Ana"].map(inline);
    let rows = format!(
        "<row>{name}{phone}{stamps}</row><row>{ana}<c><v>5500000001</v></c><c><f>D2</f><v/></c></row>"
    );
    let report = preview(&shop, files::workbook(&rows, "")).await;
    assert!(text(&report["rejected"][0]["detail"]).contains("guárdalo"));
}

#[tokio::test]
async fn a_phones_contacts_are_read_as_android_and_ios_export_them() {
    let picture = format!(
        "PHOTO;ENCODING=b;TYPE=JPEG:AAAA\r\n{}",
        " AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\r\n".repeat(10_000)
    );
    let file = format!(
        "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Ib=C3=A1=C3=B1ez;Luc=C3=\r\n=ADa;;;\r\n\
         TEL;HOME:55 5000 1000\r\nTEL;CELL;PREF:+52 1 55 9876 1234\r\nEND:VCARD\r\n\
         BEGIN:VCARD\r\nVERSION:3.0\r\nN:Muñoz;Tomás;;;\r\nFN:Muñoz\\, To\r\n más\r\n{picture}\
         item1.TEL;type=pref:8100000000\r\nitem1.X-ABLabel:_$!<Assistant>!$_\r\nTEL;type=VOICE:33 9876 1234\r\n\
         EMAIL;type=INTERNET:tomas@example.com\r\nNOTE:Sin azúcar\r\nEND:VCARD\r\n\
         BEGIN:VCARD\r\nVERSION:4.0\r\nFN:Eva\r\nTEL;VALUE=uri;TYPE=\"voice,cell\":tel:+52-81-9876-1234\r\nEND:VCARD\r\n\
         BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Sin número\r\nTEL;TYPE=FAX:5500000009\r\nEND:VCARD\r\n"
    );
    let customers = json!([
        ["Lucía Ibáñez", "5598761234", null, 0],
        ["Muñoz, Tomás", "3398761234", "tomas@example.com", 0],
        ["Eva", "8198761234", null, 0],
    ]);
    let warned = json!([[null, "column_not_imported"], [1, "other_phone"], [2, "other_phone"]]);
    assert_each(&[(&file, customers, json!([[4, "invalid_phone"]]), warned)]).await;
}

#[tokio::test]
async fn titles_subheadings_and_second_lists_give_nobody_anothers_figures() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let ana = || json!([["Ana", "5500000001", null, 7]]);
    let both = || json!([["Ana", "5500000001", null, 7], ["Eva", "5500000002", null, 2]]);
    for (rows, expected) in [
        ("Sellos 2026,,,Diciembre\nNo.,Nombre,Tel,Sellos\n1,Ana,5500000001,7", ana()),
        ("Lista de WhatsApp,,,Centro\nFolio,Nombre,Tel,Sellos\n1000000001,Ana,5500000001,7", ana()),
        ("Nombre,Tel,Sellos,,Al 25/12/2026 10:30\nAna,5500000001,7", ana()),
        ("Nombre,Tel,Sellos\n,,Canjeados,Disponibles\nAna,5500000001,20,7", ana()),
        (
            "Nombre,Teléfono,,Sellos\n,Casa,Celular\nAna,5550001000,5500000001,7\nEva,5500000002,,2",
            both(),
        ),
        ("Cliente,,,Emergencia\nNombre,Tel,Sellos,Celular\nAna,5500000001,7,3300000000", ana()),
        ("Nombre,Tel,Sellos,,Cliente,Celular,Sellos\nAna,5500000001,7,,Eva,5500000002,2", both()),
        (
            "Cliente,Tel,Sellos,Cliente,Tel,Sellos,Nombre,Premio\nAna,5500000001,7,Eva,5500000002,2,Luz,Pan",
            both(),
        ),
        ("Nombre,Tel,Sellos,,Tel,Nombre,Sellos\nAna,5500000001,7,,5500000002,Eva,2", both()),
        ("Clientes,Tel. 5000-1000\nNombre,Tel,Sellos\nAna,5500000001,7", ana()),
        (
            ",,,Contacto de emergencia,,Notas\nNombre,Tel,Sellos,Nombre,Tel\nAna,5500000001,7,Luz,3300000000",
            ana(),
        ),
        ("Nombre,Tel,WhatsApp,Sellos\nAna,5500000001,+,7", ana()),
        ("Tel,Nombre,Sellos,Tel,Nombre,Sellos\n5500000001,Ana,7,5500000002,Eva,2", both()),
        (
            "Nombre,Tel,Sellos,Edad\nAna,5500000001,7,30\nNombre,Tel,Edad,Sellos\nLuz,5500000003,35,1\nNombre,Tel,Sellos,Edad\nEva,5500000002,2,40",
            both(),
        ),
        (
            "Nombre,Apellido del tutor,Teléfono / Fax,Sellos\nAna,Soto,5500000001,7\nEva,,1234-5678 y 79,1",
            ana(),
        ),
    ] {
        assert_eq!(read(&preview(&shop, workbook_of(&[("Hoja", rows)])).await), expected, "{rows}");
    }
    for headings in ["Sellos 2025,Sellos 2026", "Sellos a la fecha,Puntos"] {
        let report = preview(&shop, format!("Nombre,Tel,{headings}\nAna,5500000001,1,2")).await;
        assert_eq!(
            warnings(&report),
            json!([[null, "possible_stamps_column"], [null, "possible_stamps_column"]])
        );
    }
    for phones in [
        "TEL;X-Asistente:5550001000\nTEL;HOME:5500000001",
        "a.TEL:5550001000\na.X-ABLabel:_$!<AssistantPhone>!$_\nTEL;HOME:5500000001",
    ] {
        let report = preview(&shop, format!("BEGIN:VCARD\nFN:Ana\n{phones}\nEND:VCARD")).await;
        assert_eq!(report["sample"][0]["phone"], "5500000001", "{phones}");
    }
}
