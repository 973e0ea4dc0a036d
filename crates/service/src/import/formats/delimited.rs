//! CSV, with whichever separator the spreadsheet's locale chose.

use std::io::Read;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::import::{
    Interest, Unreadable,
    cells::unguarded,
    headings,
    sheet::{LEADING_ROWS_MAX, ROW_BYTES_MAX, Sheet},
};

/// The last wins a tie.
const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_BYTES: usize = 64 * 1024;
/// Twice Excel's, which can write out every empty one.
const LINES_MAX: usize = 2 << 20;

pub fn read(text: &str, interest: &Interest) -> Result<Sheet, Unreadable> {
    // The reader would grow one record without end, so it is given a row's worth at a time.
    let mut reader = reader(text.as_bytes().take(ROW_BYTES_MAX as u64), separator(text));
    let (mut record, mut number, mut start) = (StringRecord::new(), 0, 0);
    let mut sheet = Sheet::default();
    sheet.can_slip = true;
    loop {
        interest.check()?;
        let outcome = reader.read_record(&mut record);
        let rest = &text[start..];
        // The reader passes over empty lines, but a spreadsheet gives each a number.
        number += 1 + rest.len() - rest.trim_start_matches('\n').len();
        if reader.get_ref().limit() == 0 {
            let spans_lines = record
                .iter()
                .next_back()
                .is_some_and(|cell| cell.len() > SAMPLE_BYTES && cell.contains('\n'));
            return Err(if spans_lines {
                Unreadable::OpenQuote(number)
            } else {
                Unreadable::TooMuchData
            });
        }
        if !outcome.map_err(|_| Unreadable::Encoding)? {
            return Ok(sheet);
        }
        if number > LINES_MAX {
            return Err(Unreadable::TooManyRows);
        }
        let end = reader.position().byte() as usize;
        if has_stray_quote(&text[start..end], &record) {
            return Err(Unreadable::OpenQuote(number));
        }
        sheet.push(number, (0..record.len()).map(|index| unguarded(&record[index])))?;
        reader.get_mut().set_limit(ROW_BYTES_MAX as u64);
        start = end;
    }
}

/// The reader forgives a stray quote, and would take the rows up to the next one for a single cell.
fn has_stray_quote(mut source: &str, record: &StringRecord) -> bool {
    record.iter().filter(|cell| cell.contains('\n')).any(|cell| {
        let opened = format!("\"{}", cell.trim_end_matches(' ').replace('"', "\"\""));
        let closed = source
            .split_once(&opened)
            .and_then(|(_, rest)| rest.trim_start_matches(' ').strip_prefix('"'));
        closed.map(|rest| source = rest).is_none()
    })
}

/// The one that reveals the most headings, or else the one that splits the most rows.
fn separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |&separator: &u8| {
        let records = reader(sample.as_bytes(), separator).into_records().flatten();
        let split: Vec<StringRecord> =
            records.take(LEADING_ROWS_MAX).filter(|row| row.len() > 1).collect();
        let recognised =
            |row: &StringRecord| headings::guess(&row.iter().collect::<Vec<_>>()).len();
        (split.iter().map(recognised).max(), split.len())
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}

fn reader<R: Read>(source: R, separator: u8) -> Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(source)
}
