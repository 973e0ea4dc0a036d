//! One sheet's cells, read one by one: a stray cell far away would make a whole grid enormous.

use super::{
    catalog::Catalog,
    number_formats::{Look, date_of},
    package::{Attributes, Next, Node, Package},
    rich_text::RichText,
};
use crate::import::{
    Unreadable,
    cells::{DATE, UNCALCULATED},
    sheet::{COLUMNS_MAX, ROW_BYTES_MAX, Sheet},
};

/// Of Excel's grid. A sheet can format every one of them in the few rows that it uses.
const GRID_COLUMNS: usize = 16_384;

#[derive(Default)]
struct Cell {
    column: usize,
    kind: String,
    style: usize,
    value: String,
    inline: RichText,
    has_formula: bool,
    is_in_value: bool,
}

/// Stops once it has `rows_wanted` that are not empty.
pub fn read(
    package: &mut Package<'_>,
    catalog: &Catalog,
    part: &str,
    rows_wanted: usize,
) -> Result<Sheet, Unreadable> {
    if !package.has(part) {
        return Err(Unreadable::Workbook);
    }
    let (mut sheet, mut cell, mut row) = (Sheet::default(), Cell::default(), Vec::<String>::new());
    let (mut number, mut next_column, mut row_bytes) = (0_usize, 0, 0);
    package.walk(part, |node| {
        cell.take(&node)?;
        match node {
            Node::Open("row", attributes) => {
                let given = attributes.get("r").and_then(|given| given.parse::<u32>().ok());
                number = given.map_or(number + 1, |given| given.max(1) as usize);
                (next_column, row_bytes) = (0, 0);
            }
            Node::Open("c", attributes) => cell.start(attributes, next_column),
            Node::Close("c") => {
                let text = cell.text(catalog)?;
                (next_column, row_bytes) = (cell.column + 1, row_bytes + text.len());
                let is_too_far = cell.column >= COLUMNS_MAX && !text.trim().is_empty();
                if is_too_far || row_bytes > ROW_BYTES_MAX || cell.column >= GRID_COLUMNS {
                    return Err(Unreadable::TooMuchData);
                }
                if !text.trim().is_empty() {
                    row.resize(row.len().max(cell.column + 1), String::new());
                    let is_new = std::mem::replace(&mut row[cell.column], text).is_empty();
                    return Ok(if is_new { Next::AfterCell } else { Next::Continue });
                }
            }
            Node::Close("row") => {
                sheet.push(number, row.iter().map(String::as_str))?;
                row.clear();
            }
            Node::Close("sheetData") => return Ok(Next::Stop),
            _ => {}
        }
        Ok(if sheet.rows.len() < rows_wanted { Next::Continue } else { Next::Stop })
    })?;
    Ok(sheet)
}

impl Cell {
    fn start(&mut self, attributes: Attributes<'_>, next_column: usize) {
        self.column =
            attributes.get("r").and_then(|address| column_of(&address)).unwrap_or(next_column);
        self.style = attributes.get("s").and_then(|style| style.parse().ok()).unwrap_or(0);
        self.kind.replace_range(.., &attributes.get("t").unwrap_or_default());
        self.value.clear();
        self.has_formula = false;
    }

    fn take(&mut self, node: &Node<'_>) -> Result<(), Unreadable> {
        match *node {
            Node::Open("f", _) => self.has_formula = true,
            Node::Open("v", _) | Node::Close("v") => {
                self.is_in_value = matches!(node, Node::Open(..))
            }
            Node::Text(text) if self.is_in_value => self.value.push_str(text),
            _ => self.inline.take(node)?,
        }
        if self.value.len() <= ROW_BYTES_MAX { Ok(()) } else { Err(Unreadable::TooMuchData) }
    }

    fn text(&mut self, catalog: &Catalog) -> Result<String, Unreadable> {
        let value = self.value.trim();
        let lacks_result = value.is_empty() || value == "0" && catalog.awaits_calculation;
        Ok(match self.kind.as_str() {
            "inlineStr" => self.inline.finish(),
            "str" | "e" => value.to_owned(),
            _ if self.has_formula && lacks_result => UNCALCULATED.to_owned(),
            _ if value.is_empty() => String::new(),
            "s" => {
                let shared = value.parse().ok().and_then(|index| catalog.string(index));
                shared.ok_or(Unreadable::Workbook)?.to_owned()
            }
            "b" => (value == "1").to_string(),
            "d" => value.to_owned(),
            _ => match (catalog.look(self.style), value.parse::<f64>()) {
                // Inside it is a count of days, which must not pass for a count of stamps.
                (Look::Day, _) => date_of(value, catalog.counts_from_1904)
                    .map_or(DATE.to_owned(), |date| date.to_string()),
                (Look::OtherTime, _) => DATE.to_owned(),
                (_, Ok(number)) if number == 0.0 || (1e-9..1e18).contains(&number.abs()) => {
                    number.to_string()
                }
                _ => value.to_owned(),
            },
        })
    }
}

/// From 0, of an address such as `AB12`.
fn column_of(address: &str) -> Option<usize> {
    let letters = address.bytes().take_while(u8::is_ascii_alphabetic).take(4);
    let number = letters
        .fold(0, |sum, letter| sum * 26 + usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    number.checked_sub(1)
}
