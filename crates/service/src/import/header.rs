//! Finds where a sheet's title and headings end and its customers begin.

use super::{
    Mapping, cells, headings,
    sheet::{LEADING_ROWS_MAX, Row},
};

const PHONE_LIKE_DIGITS: usize = 9;

#[derive(Default)]
pub struct Header {
    pub row: Option<Row>,
    /// By column, with what a row above adds to them.
    pub headings: Vec<String>,
    /// The other rows that came before the customers.
    pub titles: Vec<Row>,
}

/// How much a sheet looks like a list of customers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    None,
    Headings,
    Phones,
    HeadingsAndPhones,
}

pub fn promise(rows: &[Row]) -> Promise {
    match (named_header(rows).is_some(), rows.iter().any(|row| phone_column(row).is_some())) {
        (true, true) => Promise::HeadingsAndPhones,
        (false, true) => Promise::Phones,
        (true, false) => Promise::Headings,
        (false, false) => Promise::None,
    }
}

/// Takes the title and the headings off the rows, which leaves the customers.
pub fn take(rows: &mut Vec<Row>) -> Header {
    let first = &rows[..rows.len().min(LEADING_ROWS_MAX)];
    let Some(index) = named_header(first).or_else(|| unnamed_header(first)) else {
        return Header::default();
    };
    let headings = headings_at(first, index);
    let is_two_rows = upper_row(first, index).is_some();
    let mut titles: Vec<Row> = rows.drain(..=index).collect();
    let row = titles.pop();
    titles.truncate(titles.len() - usize::from(is_two_rows));
    Header { row, headings, titles }
}

/// The first row that names both a name and a phone, above any customer.
fn named_header(rows: &[Row]) -> Option<usize> {
    let names_both =
        |index: &usize| Mapping::guess(&headings_at(rows, *index)).missing().is_empty();
    (0..rows.len()).filter(|&index| phone_column(&rows[index]).is_none()).find(names_both)
}

/// Headings that we do not know. Above the first good phone there may as well be customers with bad
/// ones, so a row counts only if it has a word where the phones are.
fn unnamed_header(rows: &[Row]) -> Option<usize> {
    let Some((first_customer, column)) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, phone_column(row)?)))
    else {
        return rows
            .first()
            .filter(|row| !row.cells().concat().contains(|c: char| c.is_ascii_digit()))
            .map(|_| 0);
    };
    let leading = &rows[..first_customer];
    let is_word =
        |cell: &&str| !cell.contains(|c: char| c.is_ascii_digit()) && !cells::means_none(cell);
    let has_a_known =
        |row: &Row| row.cells().len() > 1 && row.cells().into_iter().any(headings::is_known);
    let has_a_word =
        |row: &Row| row.cells().len() > 1 && row.cells().get(column).is_some_and(is_word);
    leading
        .iter()
        .rposition(|row| has_a_known(row) && has_a_word(row))
        .or_else(|| leading.iter().position(has_a_word))
}

fn phone_column(row: &Row) -> Option<usize> {
    let cells = row.cells();
    let is_phone_like = |cell: &&str| {
        cell.bytes().filter(u8::is_ascii_digit).count() >= PHONE_LIKE_DIGITS
            && !headings::is_known(cell)
    };
    cells.iter().position(is_phone_like).filter(|_| cells.len() > 1)
}

/// A heading that spans two rows is stored in the upper one.
fn headings_at(rows: &[Row], index: usize) -> Vec<String> {
    let (lower, upper) = (rows[index].cells(), upper_row(rows, index).unwrap_or_default());
    let heading = |column: usize| {
        let [upper, lower] =
            [&upper, &lower].map(|row| row.get(column).copied().unwrap_or_default());
        if headings::is_known(lower) {
            lower.to_owned()
        } else {
            format!("{upper} {lower}").trim().to_owned()
        }
    };
    (0..lower.len().max(upper.len())).map(heading).collect()
}

/// The row just above, if it has several headings and one of them says what the cell below does not.
fn upper_row(rows: &[Row], index: usize) -> Option<Vec<&str>> {
    let upper = rows[..index].last().filter(|upper| upper.number + 1 == rows[index].number)?;
    let (cells, lower) = (upper.cells(), rows[index].cells());
    let filled: Vec<usize> = (0..cells.len()).filter(|&column| !cells[column].is_empty()).collect();
    let stands_alone = |&column: &usize| {
        headings::is_known(cells[column])
            && !lower.get(column).is_some_and(|cell| headings::is_known(cell))
    };
    (filled.len() > 1 && filled.iter().any(stands_alone) && phone_column(upper).is_none())
        .then_some(cells)
}
