use crate::Error;

pub const ROWS_MAX: usize = 200_000;

/// Why a whole file is refused.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("No se pudo leer el texto del archivo. Guárdalo como «CSV UTF-8» o como XLSX.")]
    Encoding,
    #[error("El libro está dañado o no es de Excel. Guárdalo como XLSX o como «CSV UTF-8».")]
    Workbook,
    /// What it is, as in "un PDF".
    #[error(
        "El archivo es {0}, y así no se puede leer. Guarda la lista como XLSX o como «CSV UTF-8»."
    )]
    OtherFormat(&'static str),
    #[error(
        "El libro está protegido con contraseña. Ábrelo, quítale la contraseña y guárdalo de nuevo."
    )]
    Protected,
    #[error(
        "En la fila {0} se abren unas comillas que no se cierran. Corrígela y vuelve a intentarlo."
    )]
    OpenQuote(usize),
    #[error("El archivo no tiene ninguna fila.")]
    Empty,
    #[error("El libro no tiene una hoja con ese nombre.")]
    NoSuchSheet,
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
    /// Nobody reads this one.
    #[error("La lectura se canceló.")]
    Abandoned,
}

impl From<Unreadable> for Error {
    fn from(cause: Unreadable) -> Self {
        let code = match cause {
            Unreadable::MissingColumns => "missing_columns",
            Unreadable::TooManyRows => "too_many_rows",
            _ => "unreadable_file",
        };
        Self::File { code, detail: cause.to_string() }
    }
}
