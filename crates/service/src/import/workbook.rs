//! XLSX. It is read cell by cell, because one stray cell far away would make a whole grid enormous.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::sheet::{COLUMNS_MAX, Sheet, Unreadable};

const UNPACKED_BYTES_MAX: u64 = 200 * 1024 * 1024;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Reads the first visible sheet that has anything in it.
pub fn read(file: &[u8]) -> Result<Sheet, Unreadable> {
    if unpacked_bytes(file).map_err(|_| Unreadable::Workbook)? > UNPACKED_BYTES_MAX {
        return Err(Unreadable::TooMuchData);
    }
    let mut workbook = Workbook::new(Cursor::new(file)).map_err(|_| Unreadable::Workbook)?;
    let visible: Vec<String> = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    for (index, name) in visible.iter().enumerate() {
        let mut sheet = read_sheet(&mut workbook, name)?;
        if !sheet.rows.is_empty() {
            (sheet.name, sheet.others) = (Some(name.clone()), visible[index + 1..].to_vec());
            return Ok(sheet);
        }
    }
    Err(Unreadable::Empty)
}

/// Unpacks to count, since an archive can lie about its sizes. It stops just past the limit.
fn unpacked_bytes(file: &[u8]) -> io::Result<u64> {
    let mut archive = ZipArchive::new(Cursor::new(file))?;
    let mut total = 0;
    for index in 0..archive.len() {
        let room = (UNPACKED_BYTES_MAX + 1).saturating_sub(total);
        total += io::copy(&mut archive.by_index(index)?.take(room), &mut io::sink())?;
    }
    Ok(total)
}

fn read_sheet(workbook: &mut Workbook<'_>, name: &str) -> Result<Sheet, Unreadable> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(|_| Unreadable::Workbook)?;
    let (mut sheet, mut number, mut row) = (Sheet::default(), 0, Vec::<String>::new());
    while let Some(cell) = cells.next_cell().map_err(|_| Unreadable::Workbook)? {
        let (line, column) = cell.get_position();
        let (line, column, text) = (line as usize + 1, column as usize, text_of(cell.get_value()));
        if line != number {
            sheet.push(number, row.iter().map(String::as_str))?;
            (number, row) = (line, Vec::new());
        }
        match column {
            _ if text.is_empty() => {}
            COLUMNS_MAX.. => return Err(Unreadable::TooMuchData),
            _ => {
                row.resize(row.len().max(column + 1), String::new());
                row[column] = text;
            }
        }
    }
    sheet.push(number, row.iter().map(String::as_str))?;
    Ok(sheet)
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        // Inside it is a count of days, which must not pass for a count of stamps.
        DataRef::DateTime(_) => "(fecha)".to_owned(),
    }
}
