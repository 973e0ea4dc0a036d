//! Tells a file's kind by its contents, whatever it is called, and reads it as a sheet. Every reader
//! checks a size before it allocates for it, and takes time in proportion to the file.

mod delimited;
mod vcard;
mod workbook;

use super::{Interest, Unreadable, sheet::Sheet};

const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
const OTHER_FILES: [(&[u8], &str); 5] = [
    (b"%PDF", "un PDF"),
    (b"\xFF\xD8\xFF", "una foto"),
    (b"\x89PNG", "una imagen"),
    (b"{\\rtf", "un documento de texto (RTF)"),
    (b"\x1F\x8B", "un archivo comprimido"),
];
const OTHER_TEXTS: [(&str, &str); 6] = [
    ("<html", "una página web (HTML), aunque se llame .xls"),
    ("<!doctype html", "una página web (HTML), aunque se llame .xls"),
    ("<table", "una página web (HTML), aunque se llame .xls"),
    ("<meta", "una página web (HTML), aunque se llame .xls"),
    ("mime-version:", "una página web (MHTML), aunque se llame .xls"),
    ("<?xml", "un documento XML"),
];

pub fn read(
    file: Vec<u8>,
    sheet_name: Option<&str>,
    interest: &Interest,
) -> Result<Sheet, Unreadable> {
    let sheet = if file.starts_with(b"PK\x03\x04") {
        workbook::read(&file, sheet_name, interest)?
    } else {
        let text = text_of(file)?;
        if let Some((_, kind)) =
            OTHER_TEXTS.iter().find(|(start, _)| begins_with(text.trim_start(), start))
        {
            return Err(Unreadable::OtherFormat(kind));
        }
        match begins_with(text.trim_start(), vcard::BEGINNING) {
            true => vcard::read(&text, interest)?,
            false => delimited::read(&text, interest)?,
        }
    };
    if sheet.rows.iter().all(|row| row.number == 0) { Err(Unreadable::Empty) } else { Ok(sheet) }
}

/// Every line of it ends in `\n` alone.
fn text_of(file: Vec<u8>) -> Result<String, Unreadable> {
    if file.starts_with(OLD_OFFICE) {
        // A protected workbook is one of these containers, with a stream of this name in it.
        let name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let is_protected = file.chunks(128).any(|entry| entry.starts_with(&name));
        let old = Unreadable::OtherFormat("un libro antiguo de Excel (.xls)");
        return Err(if is_protected { Unreadable::Protected } else { old });
    }
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(start, _)| file.starts_with(start)) {
        return Err(Unreadable::OtherFormat(kind));
    }
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(&file);
    if had_errors || text.contains('\0') {
        return Err(Unreadable::Encoding);
    }
    let mut lines = String::with_capacity(text.len());
    for (index, piece) in text.trim_end().split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            lines.push('\n');
        }
        lines.push_str(piece);
    }
    Ok(lines)
}

fn begins_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}
