//! People's names as owners write them down: with titles, nicknames and notes.

use super::fold;

/// What parts one word from the next in a search. A migration holds the same list.
const SEPARATORS: &str = "-'’‘`ʼ\"“”«».,()[]/";
const PARTICLES: &[&str] = &["de", "del", "la", "las", "los", "el", "y"];
const TITLES: &[&str] = &[
    "sr", "sra", "srta", "srita", "senor", "senora", "senorita", "don", "dona", "dr", "dra",
    "doctor", "doctora", "lic", "ing", "arq", "prof", "profa", "profe", "mtro", "mtra", "maestro",
    "maestra", "ma",
];
/// After a comma, these start a remark and not a given name.
const REMARKS: &[&str] = &[
    "vecina", "vecino", "amiga", "amigo", "prima", "primo", "tia", "tio", "mama", "papa", "hija",
    "hijo", "hermana", "hermano", "esposa", "esposo", "cliente", "clienta", "oficina", "jr",
];

/// The form that names are searched in: folded, with single spaces between words.
pub fn searchable(name: &str) -> String {
    let folded = fold(name);
    let words =
        folded.split(|c| c == ' ' || SEPARATORS.contains(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// What to call someone in a greeting.
pub fn given_name(full_name: &str) -> String {
    from_given_name(&spaced(full_name)).next().unwrap_or_default().to_owned()
}

/// All that a stranger who knows a phone number may learn of a name: "María G.".
pub fn short_name(full_name: &str) -> String {
    let spaced = spaced(full_name);
    let mut words = from_given_name(&spaced);
    let Some(first) = words.next() else { return String::new() };
    let mut surnames = words.filter(|word| !PARTICLES.contains(&searchable(word).as_str()));
    match surnames.find_map(|word| word.chars().find(|c| c.is_alphabetic())) {
        Some(initial) => format!("{first} {}.", initial.to_uppercase()),
        None => first.to_owned(),
    }
}

/// "Ma.Elena" is two words.
fn spaced(full_name: &str) -> String {
    without_brackets(full_name).replace('.', ". ")
}

/// The words of a name in their spoken order, from the one that someone goes by.
fn from_given_name(spaced: &str) -> impl Iterator<Item = &str> {
    let words: Vec<&str> = match spaced.split_once(',') {
        // Lists are often kept surname first, as in "Núñez, José".
        Some((surnames, rest)) if !is_remark(surnames, rest) => {
            let given = rest.split_whitespace().find(|word| !is_preamble(word));
            given.into_iter().chain(surnames.split_whitespace()).collect()
        }
        Some((name, _)) => name.split_whitespace().collect(),
        None => spaced.split_whitespace().collect(),
    };
    let is_name = |word: &&str| !is_preamble(word) && word.chars().any(char::is_alphabetic);
    let start = words.iter().position(is_name).unwrap_or(0);
    words.into_iter().skip(start)
}

/// A title, an initial or a particle, which may come before the name that someone goes by.
fn is_preamble(word: &str) -> bool {
    let plain = searchable(word);
    word.ends_with('.') && plain.chars().count() == 1
        || [TITLES, PARTICLES].iter().any(|words| words.contains(&plain.as_str()))
}

fn is_remark(before_comma: &str, after: &str) -> bool {
    let starts_small = |text: &str| text.trim_start().starts_with(char::is_lowercase);
    let first_word = after.split_whitespace().next().map(searchable).unwrap_or_default();
    !first_word.contains(char::is_alphabetic)
        || [REMARKS, PARTICLES].concat().contains(&first_word.as_str())
        || starts_small(after) && !starts_small(before_comma)
}

/// A name that is all in brackets keeps its words.
fn without_brackets(name: &str) -> String {
    let pieces = || name.split(['(', ')']);
    let outside = pieces().step_by(2).collect::<Vec<_>>().join(" ");
    if outside.contains(char::is_alphabetic) { outside } else { pieces().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_name_is_the_given_name_and_one_initial() {
        for (full, short) in [
            ("María Gómez Pérez", "María G."),
            ("María de la Luz", "María L."),
            ("Núñez, José Luis", "José N."),
            ("núñez, josé", "josé N."),
            ("Ríos, Ma. Guadalupe", "Guadalupe R."),
            ("ana ávila", "ana Á."),
            ("Chayo", "Chayo"),
            ("Chayo 5512345678", "Chayo"),
            ("Ma. Guadalupe Ríos", "Guadalupe R."),
            ("Mª de la Luz Ríos", "Luz R."),
            ("Ma.Elena Soto", "Elena S."),
            ("J. Carlos Soto", "Carlos S."),
            ("Sra. Lupita Ríos", "Lupita R."),
            ("Doña Lupita", "Lupita"),
            ("Luz Ríos, vecina", "Luz R."),
            ("LUZ RÍOS, LA DE LA ESQUINA", "LUZ R."),
            ("Luz Ríos, estética", "Luz R."),
            ("Rosario (Chayo) Soto", "Rosario S."),
            ("(Chayo)", "Chayo"),
            ("Sra.", "Sra."),
        ] {
            assert_eq!(short_name(full), short);
        }
    }

    #[test]
    fn punctuation_parts_words_whichever_keyboard_typed_it() {
        for typed in ["D'Ávila", "d’ávila", "D´Avila", "(D) Ávila."] {
            assert_eq!(searchable(typed), "d avila");
        }
    }
}
