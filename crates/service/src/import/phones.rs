//! Chooses a customer's own number among those of her row.

use lealtad_domain::values::{Invalid, Phone};

use super::{
    cells::{self, Fault, Remarks},
    excerpt::shown,
    headings::{LANDLINE_WORDS, MOBILE_WORDS, STRANGER_WORDS, has_any, words_of},
};

const DAMAGED: Invalid = Invalid::Format(
    "La hoja de cálculo abrevió el teléfono y se perdieron dígitos. Escríbelo de nuevo como texto.",
);
const FOREIGN: Invalid =
    Invalid::Format("El teléfono es de otro país. Solo se admiten números de México.");
const NOT_HERS: Invalid = Invalid::Format("El único teléfono es de otra persona o de una oficina.");

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Mobile,
    Unlabelled,
    Landline,
    Strangers,
}

struct Number<'a> {
    typed: &'a str,
    kind: Kind,
    parsed: Result<Phone, Invalid>,
}

/// Each cell comes with its label, if it has one, and may hold several numbers.
pub fn choose(cells: &[(&str, &str)], remarks: &mut Remarks) -> Result<Phone, Fault> {
    let filled = cells.iter().filter(|(cell, _)| !cells::means_none(cell));
    let mut numbers: Vec<Number<'_>> =
        filled.flat_map(|&(cell, label)| numbers_in(cell, label)).collect();
    numbers.sort_by_key(|number| number.kind);
    // Beside a foreign number, ten bare digits are most likely of that country too.
    let is_abroad =
        numbers.iter().any(|it| it.kind != Kind::Strangers && it.parsed == Err(FOREIGN));
    let is_hers =
        |it: &&Number<'_>| it.kind != Kind::Strangers && (!is_abroad || it.typed.contains('+'));
    let found =
        numbers.iter().filter(is_hers).find_map(|it| Some((it.typed, it.parsed.clone().ok()?)));
    let Some((typed, phone)) = found else {
        return Err(match numbers.first().map(|best| &best.parsed) {
            None => ("phone_required", Invalid::Required("El número de teléfono es requerido.")),
            Some(_) if is_abroad => ("invalid_phone", FOREIGN),
            Some(Ok(_)) => ("invalid_phone", NOT_HERS),
            Some(Err(DAMAGED)) => ("damaged_phone", DAMAGED),
            Some(Err(invalid)) => ("invalid_phone", *invalid),
        });
    };
    if Phone::has_extension(typed) && as_number(typed).is_none() {
        remarks.push((
            "extension_dropped",
            format!("De «{}» se guarda el número, sin la extensión.", shown(typed)),
        ));
    }
    let others: Vec<&str> =
        numbers.iter().filter(|it| it.parsed.as_ref() != Ok(&phone)).map(|it| it.typed).collect();
    if !others.is_empty() {
        let detail = format!(
            "Se guarda el {}. No se importa: {}.",
            phone.as_str(),
            shown(&others.join(", "))
        );
        remarks.push(("other_phone", detail));
    }
    Ok(phone)
}

fn numbers_in<'a>(cell: &'a str, label: &str) -> Vec<Number<'a>> {
    let number = |typed: &'a str| {
        let parsed = match as_number(typed) {
            Some(digits) => digits.and_then(|digits| Phone::parse(&digits)),
            None => Phone::parse(typed),
        };
        let is_foreign = typed.split_once('+').is_some_and(|(_, code)| {
            let code = code.trim_start_matches([' ', '(']);
            code.starts_with(|c: char| c.is_ascii_digit()) && !code.starts_with("52")
        });
        let parsed = parsed.map_err(|why| if is_foreign && why != DAMAGED { FOREIGN } else { why });
        Number {
            typed,
            kind: kind_of(typed).or(kind_of(label)).unwrap_or(Kind::Unlabelled),
            parsed,
        }
    };
    // Commas and slashes can be inside one number, but these always part two.
    let is_several = [":::", "\n", "|", " o ", " ó ", " y "].iter().any(|mark| cell.contains(mark));
    match number(cell) {
        whole @ Number { parsed: Ok(_) | Err(DAMAGED), .. } if !is_several => vec![whole],
        _ => cells::values(cell).into_iter().map(number).collect(),
    }
}

fn kind_of(label: &str) -> Option<Kind> {
    if !label.contains(char::is_alphabetic) {
        return None;
    }
    let words = words_of(label);
    let kinds = [
        (STRANGER_WORDS, Kind::Strangers),
        (MOBILE_WORDS, Kind::Mobile),
        (LANDLINE_WORDS, Kind::Landline),
    ];
    kinds.into_iter().find(|(wanted, _)| has_any(&words, wanted)).map(|(_, kind)| kind)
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
        return Some(whole.map(|(whole, _)| whole.to_owned()).ok_or(DAMAGED));
    }
    let (whole, decimals) = cell.split_once(['.', ','])?;
    (is_digits(whole) && ["0", "00"].contains(&decimals)).then(|| Ok(whole.to_owned()))
}
