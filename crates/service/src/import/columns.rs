//! Where the headings are, and which column holds which field.

use std::str::FromStr;

use lealtad_domain::values::Invalid;
use serde::{Deserialize, Serialize, de::IntoDeserializer};

use super::{
    headings,
    sheet::{COLUMNS_MAX, LEADING_ROWS_MAX, Row, Sheet},
};

const PHONE_LIKE_DIGITS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Name,
    FirstName,
    MiddleName,
    LastName,
    Phone,
    Email,
    Stamps,
}

/// Columns by their index from 0. Those of one field are tried, or joined, in this order.
#[derive(Clone, Default, Serialize)]
pub struct Mapping(Vec<(usize, Field)>);

#[derive(Default)]
pub struct Layout {
    pub sheet: Option<String>,
    pub other_sheets: Vec<String>,
    pub header_row: Option<usize>,
    pub columns: Vec<Column>,
    mapping: Mapping,
}

pub struct Column {
    pub index: usize,
    pub heading: String,
    pub example: String,
    pub field: Option<Field>,
}

impl Layout {
    /// Takes the title and the headings off the sheet, which leaves the customers.
    pub fn take_from(sheet: &mut Sheet, chosen: Option<Mapping>) -> Self {
        let leading: Vec<Row> = sheet.rows.drain(..leading_rows(&sheet.rows)).collect();
        let header = leading.last();
        let mapping =
            chosen.or(header.map(|row| Mapping(headings::guess(&row.cells)))).unwrap_or_default();
        let first_rows = &sheet.rows[..sheet.rows.len().min(LEADING_ROWS_MAX)];
        let width =
            header.into_iter().chain(first_rows).map(|row| row.cells.len()).max().unwrap_or(0);
        let column = |index| Column {
            index,
            heading: header.map_or("", |row| row.cell(index)).to_owned(),
            example: first_rows
                .iter()
                .map(|row| row.cell(index))
                .find(|cell| !cell.is_empty())
                .unwrap_or("")
                .to_owned(),
            field: mapping.0.iter().find(|(mapped, _)| *mapped == index).map(|&(_, field)| field),
        };
        Self {
            sheet: sheet.name.take(),
            other_sheets: std::mem::take(&mut sheet.others),
            header_row: header.map(|row| row.number),
            columns: (0..width).map(column).collect(),
            mapping,
        }
    }

    /// Of the name and the phone, those that no column gives.
    pub fn missing(&self) -> Vec<Field> {
        let has = |wanted: &[Field]| self.mapping.0.iter().any(|(_, field)| wanted.contains(field));
        let needs = [
            (Field::Name, has(&[Field::Name, Field::FirstName])),
            (Field::Phone, has(&[Field::Phone])),
        ];
        needs.into_iter().filter(|&(_, is_met)| !is_met).map(|(field, _)| field).collect()
    }

    /// The cells of a row that hold a field, but for the empty ones.
    pub(super) fn cells<'a>(&self, row: &'a Row, wanted: Field) -> Vec<&'a str> {
        let columns = self.mapping.0.iter().filter(|&&(_, field)| field == wanted);
        columns.map(|&(index, _)| row.cell(index)).filter(|cell| !cell.is_empty()).collect()
    }
}

/// The headings are the first row that names the most fields. When none names two, they are the
/// last row before the first phone.
fn leading_rows(rows: &[Row]) -> usize {
    let has_phone = |row: &Row| {
        row.cells
            .iter()
            .any(|cell| cell.chars().filter(char::is_ascii_digit).count() >= PHONE_LIKE_DIGITS)
    };
    let first = &rows[..rows.len().min(LEADING_ROWS_MAX)];
    let named = first.iter().enumerate().filter(|(_, row)| !has_phone(row));
    let best = named
        .map(|(index, row)| (index, headings::guess(&row.cells).len()))
        .rev()
        .max_by_key(|&(_, fields)| fields);
    match best {
        Some((index, 2..)) => index + 1,
        _ => first.iter().position(|row| row.cells.len() > 1 && has_phone(row)).unwrap_or(1),
    }
}

impl Row {
    fn cell(&self, index: usize) -> &str {
        self.cells.get(index).unwrap_or("")
    }
}

/// As in `0:name,2:phone`.
impl FromStr for Mapping {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let column = |pair: &str| {
            let (index, field) = pair.split_once(':')?;
            let field: Result<_, serde::de::value::Error> =
                Field::deserialize(field.trim().into_deserializer());
            Some((index.trim().parse().ok().filter(|&index| index < COLUMNS_MAX)?, field.ok()?))
        };
        let columns: Vec<_> = (typed.split(',').map(column).collect::<Option<_>>())
            .ok_or(Invalid::Format("Escribe las columnas como 0:name,2:phone."))?;
        if columns.iter().filter(|&&(_, field)| field == Field::Stamps).count() > 1 {
            return Err(Invalid::Format("Elige una sola columna para los sellos."));
        }
        Ok(Self(columns))
    }
}
