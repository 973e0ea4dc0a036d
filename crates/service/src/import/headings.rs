//! What a column holds, going by its heading in Spanish or English.

use lealtad_domain::values::fold;

use super::{Field, sheet::COLUMNS_MAX};

const HEADING_BYTES_MAX: usize = 200;

const NAMES: &[&str] = &[
    "nombre",
    "nombre completo",
    "nombre del cliente",
    "nombre de cliente",
    "nombre cliente",
    "nombre y apellido",
    "nombre y apellidos",
    "nombres y apellidos",
    "name",
    "full name",
    "customer name",
    "client name",
    "display name",
];
const FIRST_NAMES: &[&str] = &[
    "nombres",
    "nombre s",
    "primer nombre",
    "nombre de pila",
    "first name",
    "firstname",
    "given name",
];
const MIDDLE_NAMES: &[&str] = &["segundo nombre", "middle name", "additional name"];
const LAST_NAMES: &[&str] = &["last name", "lastname", "family name", "surname"];
/// These can as well head a row number or an id, so they count only when nothing better does.
const VAGUE_NAMES: &[&str] = &["cliente", "clientes", "customer", "contacto"];
const VAGUE_PHONES: &[&str] = &["numero", "number", "numero de contacto"];

pub const MOBILE_WORDS: &[&str] =
    &["celular", "cel", "movil", "whatsapp", "mobile", "cell", "cellphone", "iphone", "whats"];
pub const LANDLINE_WORDS: &[&str] =
    &["address", "fijo", "casa", "home", "work", "trabajo", "oficina", "business", "main"];
/// A number that someone else answers.
pub const STRANGER_WORDS: &[&str] = &[
    "assistant",
    "assistantphone",
    "asistente",
    "ayudante",
    "companymain",
    "homefax",
    "workfax",
    "otherfax",
    "secretaria",
    "company",
    "empresa",
    "conmutador",
    "switchboard",
    "recepcion",
    "fax",
    "pager",
    "emergencia",
    "emergency",
    "referencia",
    "aval",
    "tutor",
    "spouse",
    "conyuge",
    "esposo",
    "esposa",
    "mama",
    "papa",
    "madre",
    "padre",
];
const LABEL_WORDS: &[&str] = &["label", "type", "tipo", "etiqueta"];
/// Columns of small numbers that are surely no balance.
const OTHER_NUMBER_WORDS: &[&str] = &[
    "importar", "fila", "id", "folio", "edad", "age", "cp", "zip", "postal", "codigo", "code",
    "ano", "mes", "dia",
];
const PHONE_WORDS: &[&str] = &["telefono", "telefonos", "telefonico", "tel", "phone", "telephone"];
const EMAIL_WORDS: &[&str] = &["email", "mail", "correo"];
const LAST_NAME_WORDS: &[&str] = &["apellido", "apellidos", "paterno", "materno"];
const STAMP_WORDS: &[&str] = &["sellos", "sello", "stamps", "stamp"];
/// What may stand beside them. Any other word can change the meaning, as in "Sellos usados".
const BALANCE_WORDS: &[&str] = &[
    "saldo",
    "inicial",
    "iniciales",
    "actuales",
    "disponibles",
    "numero",
    "num",
    "nro",
    "n",
    "no",
    "cantidad",
    "de",
    "al",
    "que",
    "ya",
    "tiene",
    "balance",
    "current",
    "available",
    "count",
];
/// These may count the stamps that were spent too.
const SUM_WORDS: &[&str] = &["acumulados", "total", "totales"];
const BIRTHDAY_WORDS: &[&str] =
    &["cumpleanos", "cumple", "nacimiento", "nac", "birthday", "birthdate", "birth", "bday", "dob"];
const ENROLMENT_WORDS: &[&str] = &[
    "registro",
    "registrado",
    "alta",
    "inscripcion",
    "ingreso",
    "creacion",
    "creado",
    "desde",
    "created",
    "joined",
    "join",
    "registered",
    "registration",
    "enrolled",
    "enrollment",
    "enrolment",
    "signup",
    "since",
];
/// What may stand beside those two. Any other word can change the meaning, as in "Lugar de nacimiento".
const DATE_WORDS: &[&str] = &[
    "fecha", "f", "de", "del", "el", "dia", "cliente", "miembro", "date", "of", "at", "on",
    "customer", "member", "dd", "mm", "aa", "aaaa", "yy", "yyyy",
];
const REDEEMED_WORDS: &[&str] =
    &["canjes", "canjeadas", "canjeados", "entregadas", "entregados", "redeemed", "redemptions"];
const REWARD_WORDS: &[&str] =
    &["recompensas", "premios", "rewards", "total", "numero", "num", "no", "de", "of", "number"];
/// A column about a field, rather than of it.
const ASIDE_WORDS: &[&str] = &[
    "accepts",
    "acepta",
    "marketing",
    "subscription",
    "status",
    "extension",
    "ext",
    "fecha",
    "date",
];

/// The columns that were recognised, those of one field in the order to try them in.
pub fn guess(headings: &[impl AsRef<str>]) -> Vec<(usize, Field)> {
    let mut ranked = ranked(headings);
    // Of columns with an equal claim to be the stamps, none is taken, and the owner is asked.
    let stamps =
        || ranked.iter().filter(|(_, _, field)| *field == Field::Stamps).map(|&(rank, ..)| rank);
    let best = stamps().min();
    if stamps().filter(|&rank| Some(rank) == best).count() > 1 {
        ranked.retain(|&(_, _, field)| field != Field::Stamps);
    }
    ranked.sort_unstable_by_key(|&(rank, index, _)| (rank, index));
    let mut columns: Vec<(usize, Field)> = Vec::new();
    for (rank, index, field) in ranked {
        let has = |wanted: Field| columns.iter().any(|&(_, field)| field == wanted);
        let is_served = has(field) || field == Field::Name && has(Field::FirstName);
        let takes_one_column = field == Field::Stamps || field.is_extra();
        if !(rank == Rank::Vague && is_served || takes_one_column && has(field)) {
            columns.push((index, field));
        }
    }
    columns
}

/// Every column that could be of a list, before any is chosen over another. A bare "Número" is not one.
pub fn candidates(headings: &[String]) -> Vec<(usize, Field)> {
    let ranked = ranked(headings)
        .into_iter()
        .filter(|&(rank, _, field)| (rank, field) != (Rank::Vague, Field::Phone));
    ranked.map(|(_, index, field)| (index, field)).collect()
}

fn ranked(headings: &[impl AsRef<str>]) -> Vec<(Rank, usize, Field)> {
    (headings.iter().take(COLUMNS_MAX).map(AsRef::as_ref).enumerate())
        .filter_map(|(index, heading)| recognise(heading).map(|(field, rank)| (rank, index, field)))
        .collect()
}

pub fn field_of(heading: &str) -> Option<Field> {
    recognise(heading).map(|(field, _)| field)
}

pub fn is_known(heading: &str) -> bool {
    recognise(heading).is_some()
}

pub fn could_be_a_balance(heading: &str) -> bool {
    let words = words_of(heading);
    let is_a_row_number =
        words.iter().all(|word| ["n", "no", "num", "numero"].contains(&word.as_str()));
    let is_of_stamps = has_any(&words, STAMP_WORDS) && !has_any(&words, &["importar"]);
    is_of_stamps
        || !(is_a_row_number && !heading.is_empty()
            || has_any(&words, &[OTHER_NUMBER_WORDS, ASIDE_WORDS].concat()))
}

/// Whether the first heading is to the second as "Phone 1 - Label" is to "Phone 1 - Value".
pub fn labels(label: &str, phone: &str) -> bool {
    let stem = |heading: &str| heading.rsplit_once('-').map(|(stem, _)| stem.trim().to_lowercase());
    has_any(&words_of(label), LABEL_WORDS) && stem(label).is_some() && stem(label) == stem(phone)
}

pub fn words_of(text: &str) -> Vec<String> {
    let folded = fold(&text[..text.floor_char_boundary(HEADING_BYTES_MAX)]);
    folded
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Best,
    Good,
    /// Such as the phone of a delivery address.
    Poor,
    Vague,
}

fn recognise(heading: &str) -> Option<(Field, Rank)> {
    let words = words_of(heading);
    let is = |phrases: &[&str]| phrases.contains(&words.join(" ").as_str());
    let has = |wanted: &[&str]| has_any(&words, wanted);
    let only = |lists: &[&[&str]]| {
        words.iter().all(|word| lists.iter().any(|list| list.contains(&word.as_str())))
    };
    Some(match () {
        // An address such as ana@mail.example is data.
        () if heading.contains('@') => return None,
        // As the app marks a column that was left out, in the rows that it gives back to be mended.
        () if has(&["importar"]) => return None,
        () if is(&["telefono fax"]) || is(&["tel fax"]) => (Field::Phone, Rank::Poor),
        () if has(STRANGER_WORDS) => return None,
        () if is(NAMES) => (Field::Name, Rank::Best),
        () if is(FIRST_NAMES) => (Field::FirstName, Rank::Best),
        () if is(MIDDLE_NAMES) => (Field::MiddleName, Rank::Best),
        () if is(LAST_NAMES) || has(LAST_NAME_WORDS) => (Field::LastName, Rank::Best),
        () if is(VAGUE_NAMES) => (Field::Name, Rank::Vague),
        () if is(VAGUE_PHONES) => (Field::Phone, Rank::Vague),
        () if has(BIRTHDAY_WORDS) && only(&[BIRTHDAY_WORDS, DATE_WORDS]) => {
            (Field::Birthday, Rank::Best)
        }
        // Without "fecha", these head a record's number or an income as often.
        () if is(&["registro"]) || is(&["ingreso"]) => return None,
        () if has(ENROLMENT_WORDS) && only(&[ENROLMENT_WORDS, DATE_WORDS]) => {
            (Field::EnrollmentDate, Rank::Best)
        }
        // Alone, this can count stamps as well as rewards.
        () if is(&["canjeados"]) || is(&["entregados"]) || is(&["redeemed"]) => return None,
        () if has(REDEEMED_WORDS) && only(&[REDEEMED_WORDS, REWARD_WORDS]) => {
            (Field::RewardsRedeemed, Rank::Best)
        }
        () if has(ASIDE_WORDS) || has(LABEL_WORDS) => return None,
        () if has(MOBILE_WORDS) => (Field::Phone, Rank::Best),
        () if has(PHONE_WORDS) && has(LANDLINE_WORDS) => (Field::Phone, Rank::Poor),
        () if has(PHONE_WORDS) => (Field::Phone, Rank::Good),
        () if has(EMAIL_WORDS) => (Field::Email, Rank::Best),
        () if is(&["saldo inicial"]) => (Field::Stamps, Rank::Poor),
        () if has(STAMP_WORDS) && only(&[STAMP_WORDS, BALANCE_WORDS]) => {
            (Field::Stamps, Rank::Best)
        }
        () if has(STAMP_WORDS) && only(&[STAMP_WORDS, BALANCE_WORDS, SUM_WORDS]) => {
            (Field::Stamps, Rank::Good)
        }
        () => return None,
    })
}
