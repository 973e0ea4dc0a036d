//! Finds where a sheet's title and headings end and its customers begin.

use lealtad_domain::values::Phone;

use super::{
    Field, Mapping, cells,
    headings::{self, LANDLINE_WORDS, STRANGER_WORDS, has_any, words_of},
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
    /// Its headings name both a name and a phone, so it is surely no customer.
    pub is_sure: bool,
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
    let named = named_header(first);
    let Some(index) = named.or_else(|| unnamed_header(first)) else {
        return Header::default();
    };
    let headings = headings_at(first, index);
    // A title that only reaches past the headings is still a title.
    let own = first[index].cells();
    let is_two_rows = (headings.iter().enumerate())
        .any(|(at, it)| own.get(at) != Some(&it.as_str()) && headings::is_known(it));
    let mut titles: Vec<Row> = rows.drain(..=index).collect();
    let row = titles.pop();
    titles.truncate(titles.len() - usize::from(is_two_rows));
    Header { row, headings, titles, is_sure: named.is_some() }
}

/// Whether a row among the customers is the headings of another list.
pub fn mapping_of(row: &Row) -> Option<Mapping> {
    let headings: Vec<String> = row.cells().into_iter().map(String::from).collect();
    Some(Mapping::guess(&headings)).filter(|mapping| mapping.missing().is_empty())
}

/// The first row that names both a name and a phone, or the row of subheadings under it.
fn named_header(rows: &[Row]) -> Option<usize> {
    let has_a_phone =
        |index: usize| rows[index].cells().into_iter().any(|cell| Phone::parse(cell).is_ok());
    let named = |index| {
        Some((index, Mapping::guess(&headings_at(rows, index))))
            .filter(|(_, it)| it.missing().is_empty())
    };
    let mut candidates = (0..rows.len()).filter(|&index| !has_a_phone(index)).filter_map(named);
    let first = candidates.next()?;
    // A title can name both too, as in "Clientes" and "Tel. 5000-1000".
    let is_better = |(index, mapping): &(usize, Mapping)| {
        mapping.indexes().count() >= first.1.indexes().count()
            && rows[first.0].has_digits()
            && !(first.0..*index).any(has_a_phone)
    };
    let (index, mapping) = candidates.next().filter(is_better).unwrap_or(first);
    let holds_subheadings = |next: &Row| {
        let cells = next.cells();
        let mut names = mapping.columns(Field::Name).chain(mapping.columns(Field::FirstName));
        next.number == rows[index].number + 1
            && rows[index].number > 0
            && cells.iter().filter(|cell| !cell.is_empty()).count() > 1
            && !next.has_digits()
            && names.all(|column| {
                cells.get(column).is_none_or(|cell| cell.is_empty() || headings::is_known(cell))
            })
    };
    Some(index + usize::from(rows.get(index + 1).is_some_and(holds_subheadings)))
}

/// Headings that we do not know. Above the first good phone there may as well be customers with bad
/// ones, so a row counts only if it has a word where the phones are.
fn unnamed_header(rows: &[Row]) -> Option<usize> {
    let Some((first_customer, column)) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, phone_column(row)?)))
    else {
        return rows.first().filter(|row| !row.has_digits()).map(|_| 0);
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

/// A heading that spans several cells is stored in the first of them. But the row above can as well
/// be a title, so it counts only where it says what this one does not.
fn headings_at(rows: &[Row], index: usize) -> Vec<String> {
    let (lower, upper) = (rows[index].cells(), upper_row(rows, index).unwrap_or_default());
    let known: Vec<Field> = lower.iter().filter_map(|cell| headings::field_of(cell)).collect();
    let mut group = "";
    let heading = |column: usize| {
        let [above, own] = [&upper, &lower].map(|row| row.get(column).copied().unwrap_or_default());
        if own.is_empty() {
            group = "";
            return above.to_owned();
        }
        if !above.is_empty() {
            group = above;
        }
        let joined = format!("{group} {own}");
        let is_news = |field| {
            !known.contains(&field)
                || field == Field::Phone && has_any(&words_of(own), LANDLINE_WORDS)
        };
        let needs_group = has_any(&words_of(group), STRANGER_WORDS)
            || !headings::is_known(own)
                && !group.is_empty()
                && headings::field_of(&joined).is_some_and(is_news);
        if needs_group { joined } else { own.to_owned() }
    };
    (0..lower.len().max(upper.len())).map(heading).collect()
}

/// The row just above, if it has several cells and is no customer.
fn upper_row(rows: &[Row], index: usize) -> Option<Vec<&str>> {
    let upper = rows[..index].last().filter(|upper| upper.number + 1 == rows[index].number)?;
    let cells = upper.cells();
    let is_several = cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    (is_several && phone_column(upper).is_none()).then_some(cells)
}
