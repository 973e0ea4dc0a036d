//! Where the headings are, and which column holds which field.

use std::str::FromStr;

use lealtad_domain::values::Invalid;
use serde::{Deserialize, Serialize, de::IntoDeserializer};

use super::{
    cells, headings,
    sheet::{COLUMNS_MAX, LEADING_ROWS_MAX, Row, Sheet},
};

const PHONE_LIKE_DIGITS: usize = 9;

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
    /// Of the headings of a CSV file. In a workbook no cell can slip into the next column.
    width: Option<usize>,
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
            width: header.filter(|_| sheet.name.is_none()).map(|row| row.width),
            sheet: sheet.name.take(),
            other_sheets: std::mem::take(&mut sheet.others),
            header_row: header.map(|row| row.number),
            columns: (0..width).map(column).collect(),
            mapping,
        }
    }

    pub fn missing(&self) -> Vec<Field> {
        self.mapping.missing()
    }

    pub(super) fn is_overrun_by(&self, row: &Row) -> bool {
        self.width.is_some_and(|width| row.cells.len() > width)
    }

    /// The cells of a row that hold a field, but for the empty ones.
    pub(super) fn cells<'a>(&self, row: &'a Row, wanted: Field) -> Vec<&'a str> {
        let columns = self.mapping.0.iter().filter(|&&(_, field)| field == wanted);
        columns.map(|&(index, _)| row.cell(index)).filter(|cell| !cell.is_empty()).collect()
    }
}

impl Mapping {
    /// Of the name and the phone, those that no column gives.
    fn missing(&self) -> Vec<Field> {
        let has = |wanted: &[Field]| self.0.iter().any(|(_, field)| wanted.contains(field));
        let needs = [
            (Field::Name, has(&[Field::Name, Field::FirstName])),
            (Field::Phone, has(&[Field::Phone])),
        ];
        needs.into_iter().filter(|&(_, is_met)| !is_met).map(|(field, _)| field).collect()
    }
}

/// The headings are the first row that names both a name and a phone. Failing that, they are the
/// last row before the first that holds a phone.
fn leading_rows(rows: &[Row]) -> usize {
    let first = &rows[..rows.len().min(LEADING_ROWS_MAX)];
    let has_phone = |row: &Row| {
        row.cells.len() > 1 && row.cells.iter().any(|cell| cells::phone(&[cell]).is_ok())
    };
    let is_header =
        |row: &Row| !has_phone(row) && Mapping(headings::guess(&row.cells)).missing().is_empty();
    let looks_like_data = |row: &Row| {
        row.cells.len() > 1
            && row
                .cells
                .iter()
                .any(|cell| cell.chars().filter(char::is_ascii_digit).count() >= PHONE_LIKE_DIGITS)
    };
    (first.iter().position(is_header).map(|index| index + 1))
        .or_else(|| first.iter().position(looks_like_data))
        .unwrap_or(1)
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
