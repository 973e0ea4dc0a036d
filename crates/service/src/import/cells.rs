//! Values as spreadsheets leave them. What is ambiguous is refused, never guessed.

use lealtad_domain::values::{Email, Invalid, OpeningBalance, Phone, Text};

/// A rejection's code and its message.
pub type Fault = (&'static str, Invalid);

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const SPREADSHEET_ERRORS: &str =
    "#NAME? #REF! #VALUE! #N/A #DIV/0! #ERROR! #¿NOMBRE? #¡REF! #¡VALOR! #N/D #¡DIV/0!";
const DAMAGED_PHONE: Invalid = Invalid::Format(
    "La hoja de cálculo abrevió el teléfono y se perdieron dígitos. Escríbelo de nuevo como texto.",
);

/// Keeps a spreadsheet from running a CSV cell. [`unguarded`] undoes it.
pub fn guard_formula(text: &str) -> String {
    let guard = if text.trim_start_matches('\'').starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{text}")
}

pub fn name(typed: &str) -> Result<Text, Fault> {
    if SPREADSHEET_ERRORS.split(' ').any(|error| error == typed) {
        return Err((
            "invalid_name",
            Invalid::Format("El nombre es un error de la hoja de cálculo."),
        ));
    }
    if typed.contains(char::REPLACEMENT_CHARACTER) {
        return Err((
            "invalid_name",
            Invalid::Format("Al nombre se le perdió una letra. Escríbelo de nuevo."),
        ));
    }
    Text::parse_name(typed, "El nombre del cliente es requerido.").map_err(
        |invalid| match invalid {
            Invalid::Required(_) => ("name_required", invalid),
            _ => ("invalid_name", invalid),
        },
    )
}

/// The first valid number in the cells, each of which may hold several.
pub fn phone(cells: &[&str]) -> Result<Phone, Fault> {
    let mut first_fault = None;
    for &cell in cells {
        let outcome = match as_number(cell) {
            Some(digits) => digits.and_then(|digits| Phone::parse(&digits)),
            None => Phone::parse(cell).or_else(|invalid| {
                parts(cell).find_map(|part| Phone::parse(part).ok()).ok_or(invalid)
            }),
        };
        match outcome {
            Ok(phone) => return Ok(phone),
            Err(invalid) => first_fault = first_fault.or(Some(invalid)),
        }
    }
    Err(match first_fault {
        None => ("phone_required", Invalid::Required("El número de teléfono es requerido.")),
        Some(DAMAGED_PHONE) => ("damaged_phone", DAMAGED_PHONE),
        Some(invalid) => ("invalid_phone", invalid),
    })
}

pub fn email(cells: &[&str]) -> Result<Option<Email>, Fault> {
    let mut addresses =
        cells.iter().flat_map(|cell| parts(cell)).filter_map(|part| Email::parse(part).ok());
    match addresses.next() {
        None if !cells.is_empty() => Err(("invalid_email", Invalid::Email)),
        found => Ok(found),
    }
}

/// `12,0` and `12.00` are twelve, but `1.000` could be one or a thousand.
pub fn stamps(cell: Option<&str>) -> Result<OpeningBalance, Fault> {
    let typed = cell.unwrap_or("0");
    let whole = [",0", ".0", ",00", ".00"]
        .iter()
        .find_map(|zeros| typed.strip_suffix(zeros))
        .unwrap_or(typed);
    let stamps = whole.parse().map_err(|_| Invalid::OpeningBalance).and_then(OpeningBalance::parse);
    stamps.map_err(|invalid| ("invalid_stamps", invalid))
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| guard_formula(rest) == cell).unwrap_or(cell)
}

fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([':', ';', ',', '/', '|', '\n'])
        .flat_map(|part| part.split(" o "))
        .flat_map(|part| part.split(" y "))
}

/// The digits of a phone that a spreadsheet took for a number: `5512345678.0` or `5.512345678E9`.
fn as_number(cell: &str) -> Option<Result<String, Invalid>> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((mantissa, exponent)) = cell.split_once(['E', 'e'])
        && let (digits, Ok(exponent)) = (mantissa.replace(['.', ','], ""), exponent.parse::<u8>())
        && is_digits(&digits)
    {
        let length = usize::from(exponent) + 1;
        let whole = digits
            .split_at_checked(length)
            .filter(|(_, decimals)| decimals.bytes().all(|byte| byte == b'0'));
        return Some(whole.map(|(whole, _)| whole.to_owned()).ok_or(DAMAGED_PHONE));
    }
    let (whole, decimals) = cell.split_once(['.', ','])?;
    (is_digits(whole) && ["0", "00"].contains(&decimals)).then(|| Ok(whole.to_owned()))
}
