//! Values as spreadsheets leave them. What is ambiguous is refused, never guessed.

use lealtad_domain::values::{Email, Invalid, OpeningBalance, fold};

use super::excerpt::shown;
use crate::spreadsheet::guard_formula;

/// A rejection's code and its message.
pub type Fault = (&'static str, Invalid);
/// The code and the message of each warning about one row.
pub type Remarks = Vec<(&'static str, String)>;

/// What a workbook's cell reads as when it shows a time or a month but no day, or holds a formula
/// with no result.
pub const DATE: &str = "(fecha)";
pub const UNCALCULATED: &str = "(fórmula sin calcular)";

/// More than anyone keeps in one cell.
const VALUES_PER_CELL_MAX: usize = 16;
const PLACEHOLDER_BYTES_MAX: usize = 24;
/// In letters alone.
const PLACEHOLDERS: &[&str] = &[
    "",
    "na",
    "nd",
    "sn",
    "sd",
    "no",
    "notiene",
    "notengo",
    "noaplica",
    "nodio",
    "nohay",
    "ninguno",
    "ninguna",
    "none",
    "null",
    "sincorreo",
    "sinemail",
    "sintelefono",
    "sintel",
    "sincel",
    "sincelular",
    "sinnumero",
    "sinsellos",
    "sindato",
    "sindatos",
    "pendiente",
];

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| guard_formula(rest) == cell).unwrap_or(cell)
}

/// Whether a cell says "none" in one of the usual ways. `#N/A` is an error, and says no such thing.
pub fn means_none(cell: &str) -> bool {
    cell.len() <= PLACEHOLDER_BYTES_MAX
        && !cell.contains(|c: char| c.is_ascii_digit())
        && PLACEHOLDERS
            .contains(&fold(cell).replace([' ', '.', '/', '-', '–', '—', '_', '?'], "").as_str())
}

/// The first address in the cells. A cell with a mistake in it gives none, since its pieces can be
/// someone else's address.
pub fn email(cells: &[&str], remarks: &mut Remarks) -> Option<Email> {
    let mut chosen = None;
    for cell in cells.iter().filter(|cell| !means_none(cell) && **cell != "0") {
        let address = |value: &str| {
            Email::parse(
                value
                    .rsplit_once(':')
                    .filter(|(label, _)| !label.contains('@'))
                    .map_or(value, |it| it.1),
            )
        };
        let Ok(addresses) = values(cell).into_iter().map(address).collect::<Result<Vec<_>, _>>()
        else {
            remarks.push((
                "invalid_email",
                format!("«{}» no es un email válido, y no se importa.", shown(cell)),
            ));
            continue;
        };
        for address in addresses {
            if chosen.get_or_insert_with(|| address.clone()) != &address {
                remarks.push((
                    "other_email",
                    format!("Se guarda un solo email: {} no se importa.", address.as_str()),
                ));
            }
        }
    }
    chosen
}

pub fn stamps(cell: Option<&str>) -> Result<OpeningBalance, Fault> {
    let typed = cell.filter(|cell| !means_none(cell)).unwrap_or("0");
    balance(typed).ok_or(("invalid_stamps", Invalid::OpeningBalance))
}

/// `12,0` and `12.00` are twelve, but `1.000` could be one or a thousand.
pub fn balance(typed: &str) -> Option<OpeningBalance> {
    let whole = [",0", ".0", ",00", ".00"]
        .iter()
        .find_map(|zeros| typed.strip_suffix(zeros))
        .unwrap_or(typed);
    OpeningBalance::parse(whole.parse().ok()?).ok()
}

/// The several values of one cell. Past a limit, the last holds all the rest.
pub fn values(cell: &str) -> Vec<&str> {
    let mut values = vec![cell];
    for separator in [":::", ";", ",", "/", "|", "\n", " o ", " ó ", " y "] {
        let room = (VALUES_PER_CELL_MAX / values.len()).max(1);
        values = values.into_iter().flat_map(|value| value.splitn(room, separator)).collect();
    }
    values.into_iter().map(str::trim).filter(|value| !value.is_empty()).collect()
}
