//! A file as rows of text, whichever kind it was, and the limits on its size.

use csv::StringRecord;

use super::{delimited, workbook};

pub const ROWS_MAX: usize = 200_000;
/// A title and the headings come before the customers.
pub const LEADING_ROWS_MAX: usize = 20;
pub const COLUMNS_MAX: usize = 256;
const CELLS_MAX: usize = 8_000_000;
const TEXT_BYTES_MAX: usize = 64 * 1024 * 1024;

#[derive(Default)]
pub struct Sheet {
    /// Of a workbook: the sheet that was read, and the visible ones that were not.
    pub name: Option<String>,
    pub others: Vec<String>,
    /// Those that are not empty.
    pub rows: Vec<Row>,
    cells: usize,
    text_bytes: usize,
}

pub struct Row {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: StringRecord,
    /// How many cells it had, with the empty ones at its end.
    pub(super) width: usize,
}

/// Why a whole file is refused.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("No se pudo leer el texto del archivo. Guárdalo como «CSV UTF-8» o como XLSX.")]
    Encoding,
    #[error("El libro está dañado o no es de Excel. Guárdalo como XLSX o como «CSV UTF-8».")]
    Workbook,
    #[error(
        "En la fila {0} se abren unas comillas que no se cierran. Corrígela y vuelve a intentarlo."
    )]
    OpenQuote(usize),
    #[error("El archivo no tiene ninguna fila.")]
    Empty,
    #[error(
        "No encontramos las columnas del nombre y del teléfono. Ponles esos encabezados, o elígelas."
    )]
    MissingColumns,
    #[error("El archivo tiene más de {ROWS_MAX} filas. Divídelo en varios.")]
    TooManyRows,
    #[error(
        "El archivo tiene demasiados datos. Quita las columnas que no hagan falta, o divídelo."
    )]
    TooMuchData,
}

impl Sheet {
    pub fn read(file: &[u8]) -> Result<Self, Unreadable> {
        let sheet = if file.starts_with(b"PK\x03\x04") {
            workbook::read(file)
        } else {
            delimited::read(file)
        }?;
        if sheet.rows.is_empty() { Err(Unreadable::Empty) } else { Ok(sheet) }
    }

    pub fn push<'a>(
        &mut self,
        number: usize,
        cells: impl ExactSizeIterator<Item = &'a str>,
    ) -> Result<(), Unreadable> {
        let width = cells.len();
        let mut kept: Vec<&str> = Vec::new();
        for (index, cell) in cells.map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            if index >= COLUMNS_MAX {
                return Err(Unreadable::TooMuchData);
            }
            kept.resize(index, "");
            kept.push(cell);
        }
        let bytes: usize = kept.iter().map(|cell| cell.len()).sum();
        (self.cells, self.text_bytes) = (self.cells + kept.len(), self.text_bytes + bytes);
        if self.cells > CELLS_MAX || self.text_bytes > TEXT_BYTES_MAX {
            return Err(Unreadable::TooMuchData);
        }
        if !kept.is_empty() {
            let mut cells = StringRecord::with_capacity(bytes, kept.len());
            cells.extend(kept);
            self.rows.push(Row { number, cells, width });
        }
        if self.rows.len() > ROWS_MAX + LEADING_ROWS_MAX {
            Err(Unreadable::TooManyRows)
        } else {
            Ok(())
        }
    }
}

impl Unreadable {
    pub fn code(&self) -> &'static str {
        match self {
            Self::MissingColumns => "missing_columns",
            Self::TooManyRows => "too_many_rows",
            _ => "unreadable_file",
        }
    }
}
