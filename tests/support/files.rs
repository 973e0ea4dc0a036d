//! Files to import that no spreadsheet would write.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The parts of a workbook of one sheet, from the XML of its rows, shared strings and cell styles.
pub fn workbook_parts(rows: &str, strings: &str, styles: &str) -> Vec<(&'static str, Vec<u8>)> {
    let relations = |targets: &[(&str, &str)]| {
        let relation = |(kind, target): &(&str, &str)| {
            format!(r#"<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{target}"/>"#)
        };
        format!(
            "<Relationships>{}</Relationships>",
            targets.iter().map(relation).collect::<String>()
        )
    };
    let parts = [
        ("_rels/.rels", relations(&[("officeDocument", "xl/workbook.xml")])),
        (
            "xl/_rels/workbook.xml.rels",
            relations(&[
                ("worksheet", "/xl/sheet.xml"),
                ("sharedStrings", "sharedStrings.xml"),
                ("styles", "styles.xml"),
            ]),
        ),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Hoja" r:id="worksheet"/></sheets></workbook>"#
                .to_owned(),
        ),
        ("xl/sheet.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
        ("xl/styles.xml", format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
    ];
    parts.map(|(name, xml)| (name, xml.into_bytes())).into()
}

pub fn pack(parts: &[(&str, Vec<u8>)]) -> Vec<u8> {
    archive(&parts.iter().map(|(name, xml)| (*name, &xml[..])).collect::<Vec<_>>())
}

pub fn workbook(rows: &str, strings: &str) -> Vec<u8> {
    pack(&workbook_parts(rows, strings, "<xf/>"))
}

/// What a file is, and how to make it.
pub type Hostile = (&'static str, fn() -> Vec<u8>);

/// Those that are refused after little work, even by a build with no optimisation.
pub const OVERSIZED: [Hostile; 8] = [
    ("a 32 MB string in 256 cells", || {
        workbook(&shared_cells(256), &format!("<si><t>{}</t></si>", "a".repeat(32 << 20)))
    }),
    ("the same, in runs", || {
        workbook(
            &shared_cells(256),
            &format!(
                "<si>{}</si>",
                format!("<r><t>{}</t></r>", "a".repeat(1 << 15)).repeat(1 << 10)
            ),
        )
    }),
    ("a 30 kB string in every row", || {
        workbook(&shared_cells(8).repeat(5000), &format!("<si><t>{}</t></si>", "a".repeat(30_000)))
    }),
    ("2 million styles", || pack(&workbook_parts("", "", &"<xf/>".repeat(2_000_000)))),
    ("a million nested tags", || workbook(&"<row>".repeat(1_000_000), "")),
    ("200,000 quoted cells with line breaks", || {
        csv(&(0..200_000).map(|n| format!("\"{n}\n\",")).collect::<String>())
    }),
    ("one 48 MB record of commas", || csv(&format!("\"\n\"{}", ",".repeat(1000)).repeat(48_000))),
    ("199,000 rows of control characters", || {
        csv(&format!("{},1\n", "\u{1}".repeat(240)).repeat(199_000))
    }),
];

/// Those that are refused by counting to millions.
#[allow(dead_code, reason = "only the benchmark tries them")]
pub const NUMEROUS: [Hostile; 7] = [
    ("11 million shared strings", || {
        workbook(&shared_cells(1), &"<si><t>a</t></si>".repeat(11_000_000))
    }),
    ("12 million empty cells", || {
        workbook(&format!("<row>{}</row>", "<c/>".repeat(1000)).repeat(12_000), "")
    }),
    ("9 million empty cells with a style", || {
        workbook(&format!("<row>{}</row>", r#"<c r="A1" s="1"/>"#.repeat(1000)).repeat(9_000), "")
    }),
    ("an archive of 60,000 parts", || {
        let names: Vec<String> = (0..60_000).map(|n| n.to_string()).collect();
        archive(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>())
    }),
    ("48 MB of empty rows", || csv(&",\n".repeat(24_000_000))),
    ("a vCard of 48 MB", || format!("BEGIN:VCARD\nN:{}", ";".repeat(48 << 20)).into_bytes()),
    ("48 MB of vCards of empty values", || {
        format!("BEGIN:VCARD\nN:{}\nEND:VCARD\n", ";".repeat(100_000)).repeat(480).into_bytes()
    }),
];

fn shared_cells(count: usize) -> String {
    format!("<row>{}</row>", r#"<c t="s"><v>0</v></c>"#.repeat(count))
}

fn csv(rows: &str) -> Vec<u8> {
    format!("Nombre,Teléfono\n{rows}").into_bytes()
}
