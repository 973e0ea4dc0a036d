//! CSV, with whichever separator the spreadsheet's locale chose.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{
    cells::unguarded,
    headings,
    sheet::{COLUMNS_MAX, LEADING_ROWS_MAX, Sheet, Unreadable},
};

/// The last wins a tie.
const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_BYTES: usize = 64 * 1024;
const LINE_BYTES_MAX: usize = COLUMNS_MAX * 1024;

pub fn read(file: &[u8]) -> Result<Sheet, Unreadable> {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(file);
    if had_errors || text.contains('\0') {
        return Err(Unreadable::Encoding);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.lines().any(|line| line.len() > LINE_BYTES_MAX) {
        return Err(Unreadable::TooMuchData);
    }
    let mut reader = reader(&text, separator(&text));
    let (mut sheet, mut record, mut number) = (Sheet::default(), StringRecord::new(), 0);
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|_| Unreadable::Encoding)? {
        let end = reader.position().byte() as usize;
        let source = &text[start..end];
        // The reader passes over empty lines, but a spreadsheet gives each a number.
        number += 1 + source.len() - source.trim_start_matches('\n').len();
        if record.iter().any(|cell| cell.contains('\n') && !is_quoted_in(source, cell)) {
            return Err(Unreadable::OpenQuote(number));
        }
        sheet.push(number, (0..record.len()).map(|index| unguarded(&record[index])))?;
        start = end;
    }
    Ok(sheet)
}

/// The reader forgives a stray quote, and would take the rows up to the next one for a single cell.
fn is_quoted_in(source: &str, cell: &str) -> bool {
    source.contains(&format!("\"{}\"", cell.trim_end_matches(' ').replace('"', "\"\"")))
}

/// The one that reveals the most headings, or else the one that splits the most rows.
fn separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |&separator: &u8| {
        let rows: Vec<StringRecord> =
            reader(sample, separator).into_records().flatten().take(LEADING_ROWS_MAX).collect();
        let split: Vec<&StringRecord> = rows.iter().filter(|row| row.len() > 1).collect();
        (split.iter().map(|row| headings::guess(row).len()).max(), split.len())
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}
