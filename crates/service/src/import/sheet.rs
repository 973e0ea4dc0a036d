//! A file as rows of text, whichever kind it was, and the limits on its size.

use std::sync::Arc;

use super::Unreadable;

pub use super::unreadable::ROWS_MAX;
/// A title and the headings come before the customers.
pub const LEADING_ROWS_MAX: usize = 20;
pub const COLUMNS_MAX: usize = 256;
/// Of one row, and so of any cell. Excel's longest cell is 32,767 characters.
pub const ROW_BYTES_MAX: usize = 256 * 1024;
const CELLS_MAX: usize = 8_000_000;
/// Counted as JSON spells it, since the answer quotes every row that is rejected.
const TEXT_BYTES_MAX: usize = 64 * 1024 * 1024;
/// Ends each cell of a row. `push` removes any that a cell holds.
const CELL_END: char = '\0';

#[derive(Default)]
pub struct Sheet {
    /// Of a workbook: the sheet that was read, and the others that hold anything.
    pub name: Option<String>,
    pub others: Vec<String>,
    /// Those that are not empty.
    pub rows: Vec<Row>,
    /// Whether a stray separator can push a cell into the next column.
    pub can_slip: bool,
    cells: usize,
    text_bytes: usize,
}

#[derive(Clone)]
pub struct Row {
    /// As a spreadsheet shows it, from 1. Headings that we made up are row 0.
    pub number: usize,
    text: Arc<str>,
    /// How many cells it had, with the empty ones at its end.
    pub(super) width: usize,
}

impl Sheet {
    /// For a sheet of customers alone. Each list that stands beside another can quote every row again.
    pub fn require_room_for(&self, lists: usize) -> Result<(), Unreadable> {
        self.require_room(lists)?;
        if self.rows.len() * lists > ROWS_MAX { Err(Unreadable::TooManyRows) } else { Ok(()) }
    }

    fn require_room(&self, copies: usize) -> Result<(), Unreadable> {
        let fits = self.cells * copies <= CELLS_MAX && self.text_bytes * copies <= TEXT_BYTES_MAX;
        if fits { Ok(()) } else { Err(Unreadable::TooMuchData) }
    }

    pub fn push<'a>(
        &mut self,
        number: usize,
        cells: impl ExactSizeIterator<Item = &'a str>,
    ) -> Result<(), Unreadable> {
        let (width, mut text, mut kept) = (cells.len(), String::new(), 0);
        for (index, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if index >= COLUMNS_MAX || text.len() + cell.len() > ROW_BYTES_MAX {
                return Err(Unreadable::TooMuchData);
            }
            text.extend(std::iter::repeat_n(CELL_END, index - kept));
            text.extend(cell.split(CELL_END));
            text.push(CELL_END);
            kept = index + 1;
            self.text_bytes += cell.bytes().map(bytes_in_json).sum::<usize>();
        }
        self.cells += kept;
        self.require_room(1)?;
        if kept > 0 {
            self.rows.push(Row { number, text: text.as_str().into(), width });
        }
        if self.rows.len() > ROWS_MAX + LEADING_ROWS_MAX {
            Err(Unreadable::TooManyRows)
        } else {
            Ok(())
        }
    }
}

impl Row {
    pub(super) fn has_digits(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    pub(super) fn cell(&self, index: usize) -> Option<&str> {
        self.text.split_terminator(CELL_END).nth(index)
    }

    /// Up to the last that is filled.
    pub fn cells(&self) -> Vec<&str> {
        self.text.split_terminator(CELL_END).collect()
    }
}

fn bytes_in_json(byte: u8) -> usize {
    match byte {
        b'"' | b'\\' | b'\n' | b'\t' => 2,
        ..b' ' => 6,
        _ => 1,
    }
}
