//! XLSX. The libraries for it load a workbook's texts and styles whole before any limit can be
//! checked, which lets 34 kB become gigabytes; so the little that an import needs is read here.

mod catalog;
mod grid;
mod number_formats;
mod package;
mod rich_text;

use catalog::Catalog;
use package::Package;

use crate::import::{
    Interest, Unreadable,
    header::{self, Promise},
    sheet::{LEADING_ROWS_MAX, Sheet},
};

/// Reads the sheet of that name, or else the first that looks most like a list of customers.
pub fn read(file: &[u8], name: Option<&str>, interest: &Interest) -> Result<Sheet, Unreadable> {
    let mut package = Package::open(file, interest)?;
    let catalog = Catalog::read(&mut package)?;
    let mut filled = Vec::new();
    for entry in &catalog.sheets {
        let promise = match grid::read(&mut package, &catalog, &entry.part, LEADING_ROWS_MAX) {
            Ok(start) if start.rows.is_empty() => continue,
            Ok(start) => header::promise(&start.rows),
            // Such as a very wide one. It is refused only if it is the one to read.
            Err(Unreadable::TooMuchData) if package.has_budget() => Promise::None,
            Err(other) => return Err(other),
        };
        filled.push((entry, promise));
    }
    let chosen = match name {
        Some(name) => filled
            .iter()
            .position(|(entry, _)| entry.name.trim() == name)
            .ok_or(Unreadable::NoSuchSheet)?,
        // The last of equals wins, so they are tried backward.
        None => (0..filled.len())
            .rev()
            .max_by_key(|&at| (!filled[at].0.is_hidden, filled[at].1))
            .ok_or(Unreadable::Empty)?,
    };
    let (entry, _) = filled.remove(chosen);
    let mut sheet = grid::read(&mut package, &catalog, &entry.part, usize::MAX)?;
    sheet.name = Some(entry.name.clone());
    sheet.others = filled.into_iter().map(|(other, _)| other.name.clone()).collect();
    Ok(sheet)
}
