//! A sheet's columns: what each holds, and what becomes of it.

use super::{
    Field, Mapping, cells,
    dates::Order,
    excerpt::shown,
    header::Header,
    headings,
    sheet::{Row, Sheet},
    warnings::Warnings,
};
use crate::spreadsheet;

#[derive(Default)]
pub struct Layout {
    pub sheet: Option<String>,
    pub other_sheets: Vec<String>,
    pub header_row: Option<usize>,
    pub columns: Vec<Column>,
    pub missing: Vec<Field>,
    /// Its headings are those that Lealtad exports.
    pub is_own_export: bool,
    pub(super) lists: Vec<Mapping>,
    pub(super) consent_column: Option<usize>,
    /// Of the headings of a CSV file.
    width: Option<usize>,
}

#[derive(Default)]
pub struct Column {
    pub index: usize,
    pub heading: String,
    pub example: String,
    pub field: Option<Field>,
    /// What its heading alone suggests.
    pub guessed_field: Option<Field>,
    /// No column gives the stamps, and this one holds only numbers that could.
    pub may_be_stamps: bool,
    /// The column that says what kind of phone this one holds.
    pub(super) label: Option<usize>,
    pub(super) date_order: Order,
    filled: usize,
    balances: usize,
}

impl Layout {
    pub(super) fn new(
        sheet: &mut Sheet,
        header: &Header,
        chosen: Option<Mapping>,
        consent_column: Option<usize>,
    ) -> Self {
        let guessed = Mapping::guess(&header.headings);
        let mapping = chosen.unwrap_or(guessed.clone());
        let mut columns = survey(&header.headings, &sheet.rows);
        let lacks_stamps = mapping.columns(Field::Stamps).next().is_none();
        for column in &mut columns {
            (column.field, column.guessed_field) =
                (mapping.field_of(column.index), guessed.field_of(column.index));
            let holds_balances = column.balances * 2 > column.filled
                && headings::could_be_a_balance(&column.heading);
            column.may_be_stamps = lacks_stamps && column.field.is_none() && holds_balances;
            if column.field == Some(Field::Phone) {
                column.label = header
                    .headings
                    .iter()
                    .position(|label| headings::labels(label, &column.heading));
            }
            if matches!(column.field, Some(Field::Birthday | Field::EnrollmentDate)) {
                column.date_order = Order::of_heading(&column.heading);
                let cells = sheet.rows.iter().filter_map(|row| row.cell(column.index));
                cells.for_each(|cell| column.date_order.learn_from(cell));
            }
        }
        Self {
            sheet: sheet.name.take(),
            other_sheets: std::mem::take(&mut sheet.others),
            header_row: header.row.as_ref().map(|row| row.number).filter(|&number| number > 0),
            width: header
                .row
                .as_ref()
                .filter(|_| sheet.can_slip)
                .map(|row| row.width.max(header.headings.len())),
            is_own_export: spreadsheet::is_own(&header.headings),
            missing: mapping.missing(),
            lists: mapping.lists(),
            consent_column,
            columns,
        }
    }

    pub(super) fn is_overrun_by(&self, cells: &[&str]) -> bool {
        self.width.is_some_and(|width| cells.len() > width)
    }

    /// Names all that is filled in the file and belongs to no customer's row.
    pub(super) fn warn(&self, header: &Header, warnings: &mut Warnings) {
        for sheet in &self.other_sheets {
            warnings.add(None, "sheet_not_read", format!("La hoja «{sheet}» no se importa."));
        }
        for title in &header.titles {
            let text = shown(title.cells().join(" ").trim());
            let detail = format!("«{text}» está antes de los encabezados, y no se importa.");
            warnings.add(Some(title.number), "row_skipped", detail);
        }
        if let Some(row) = header.row.as_ref().filter(|_| !header.is_sure) {
            let detail = format!(
                "Tomamos «{}» como los encabezados, y no como un cliente.",
                shown(&row.cells().join(", "))
            );
            warnings.add(Some(row.number), "row_skipped", detail);
        }
        if self.lists.len() > 1 {
            let detail = format!(
                "La hoja tiene {} listas, una junto a otra. Se importan todas.",
                self.lists.len()
            );
            warnings.add(None, "several_lists", detail);
        }
        for column in self.columns.iter().filter(|column| column.date_order.is_month_first()) {
            let detail = format!(
                "En la columna «{}» el mes va antes que el día, así que 03/04 se lee como 4 de marzo.",
                shown(&column.heading)
            );
            warnings.add(None, "month_first_dates", detail);
        }
        let is_used = |index| {
            self.consent_column == Some(index)
                || self.columns.iter().any(|column| column.label == Some(index))
        };
        for column in self
            .columns
            .iter()
            .filter(|it| it.filled > 0 && it.field.is_none() && !is_used(it.index))
        {
            let name = match column.heading.as_str() {
                "" => format!("{}, sin encabezado,", column.index + 1),
                heading => format!("«{}»", shown(heading)),
            };
            let (code, advice) = match column.may_be_stamps {
                true => (
                    "possible_stamps_column",
                    " Si son los sellos de cada cliente, elígela como Sellos.",
                ),
                false => ("column_not_imported", ""),
            };
            warnings.add(None, code, format!("La columna {name} no se importa.{advice}"));
        }
    }
}

/// Every column that has a heading or a cell, however far down that is.
fn survey(headings: &[String], rows: &[Row]) -> Vec<Column> {
    let named = |(index, heading): (usize, &String)| Column {
        index,
        heading: heading.clone(),
        ..Column::default()
    };
    let mut columns: Vec<Column> = headings.iter().enumerate().map(named).collect();
    for row in rows {
        let cells = row.cells();
        columns.extend(
            (columns.len()..cells.len()).map(|index| Column { index, ..Column::default() }),
        );
        for (column, cell) in columns.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            if column.filled == 0 {
                column.example = cell.to_owned();
            }
            column.filled += 1;
            column.balances += usize::from(cells::balance(cell).is_some());
        }
    }
    columns
}
