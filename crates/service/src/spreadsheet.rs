//! Customers as files that a spreadsheet opens safely, and that import back the same.

use chrono::NaiveDate;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::{Error, Result, spanish::MONTHS};

const HEADINGS: [&str; 8] = [
    "Nombre",
    "Teléfono",
    "Email",
    "Sellos",
    "Recompensas canjeadas",
    "Fecha de registro",
    "Acepta promociones",
    "Cumpleaños",
];
/// How many of them every version has written.
const FIRST_HEADINGS: usize = 7;
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const WIDTHS: [u8; 8] = [32, 14, 32, 8, 22, 18, 20, 18];
/// Without it, Excel reads the accents as another encoding's.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct Line {
    pub name: String,
    pub phone: String,
    pub email: Option<String>,
    pub stamps: i64,
    pub rewards_redeemed: i64,
    pub enrolled_on: NaiveDate,
    pub accepts_promotions: bool,
    /// `MM-DD`.
    pub birthday: Option<String>,
}

pub fn csv(lines: impl Iterator<Item = Line>) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    // All text is quoted, so that a spreadsheet that splits on `;` cannot start a cell inside a name.
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
    let mut writer = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(HEADINGS).map_err(Error::internal)?;
    for line in lines {
        let cells = [
            guard_formula(&line.name),
            line.phone,
            guard_formula(&line.email.unwrap_or_default()),
            line.stamps.to_string(),
            line.rewards_redeemed.to_string(),
            line.enrolled_on.to_string(),
            yes_or_no(line.accepts_promotions).to_owned(),
            in_words(line.birthday.as_deref()).unwrap_or_default(),
        ];
        writer.write_record(cells).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

pub fn xlsx(lines: impl Iterator<Item = Line>) -> Result<Vec<u8>> {
    write_workbook(lines).map_err(Error::internal)
}

fn write_workbook(lines: impl Iterator<Item = Line>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory()?.set_name("Clientes")?;
    // The text format keeps a cell text even when someone edits it.
    let (bold, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    for (column, (heading, width)) in (0..).zip(HEADINGS.into_iter().zip(WIDTHS)) {
        sheet
            .set_column_width(column, width)?
            .write_string_with_format(0, column, heading, &bold)?;
    }
    sheet.set_freeze_panes(1, 0)?;
    for (row, line) in (1..).zip(lines) {
        for (column, value) in (0..).zip([line.name, line.phone, line.email.unwrap_or_default()]) {
            sheet.write_string_with_format(row, column, value, &text)?;
        }
        sheet.write_number(row, 3, line.stamps as f64)?.write_number(
            row,
            4,
            line.rewards_redeemed as f64,
        )?;
        sheet.write_string(row, 5, line.enrolled_on.to_string())?;
        sheet.write_string(row, 6, yes_or_no(line.accepts_promotions))?;
        let birthday = in_words(line.birthday.as_deref()).unwrap_or_default();
        sheet.write_string_with_format(row, 7, birthday, &text)?;
    }
    workbook.save_to_buffer()
}

/// Keeps a spreadsheet from running a CSV cell. An import undoes it.
pub(crate) fn guard_formula(text: &str) -> String {
    let guard = if text.trim_start_matches('\'').starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{text}")
}

/// Whether a file with these headings is one that Lealtad exported.
pub(crate) fn is_own(headings: &[String]) -> bool {
    headings.get(..FIRST_HEADINGS).is_some_and(|first| first == &HEADINGS[..FIRST_HEADINGS])
}

/// As in "3 de abril". A spreadsheet would read 04-03 by its own language, and could swap the two.
fn in_words(birthday: Option<&str>) -> Option<String> {
    let (month, day) = birthday?.split_once('-')?;
    let month = MONTHS.get(month.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(format!("{} de {month}", day.trim_start_matches('0')))
}

fn yes_or_no(truth: bool) -> &'static str {
    if truth { "Sí" } else { "No" }
}
