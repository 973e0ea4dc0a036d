use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Invalid, parsed_string};
use crate::limits::NAME_MAX_CHARS;

parsed_string! {
    /// One tidy line: composed, trimmed, single-spaced and free of control characters.
    Text
}

impl Text {
    /// Text that may be empty.
    pub fn parse(typed: &str, max_chars: usize) -> Result<Self, Invalid> {
        let visible: String = without_invisible_marks(typed).nfc().collect();
        let line = visible.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.chars().any(char::is_control) {
            return Err(Invalid::ControlCharacter);
        }
        if line.chars().count() > max_chars {
            return Err(Invalid::TooLong(max_chars));
        }
        Ok(Self(line))
    }

    pub fn parse_name(typed: &str, message_when_empty: &'static str) -> Result<Self, Invalid> {
        let name = Self::parse(typed, NAME_MAX_CHARS)?;
        if name.is_empty() { Err(Invalid::Required(message_when_empty)) } else { Ok(name) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn literal(text: &'static str) -> Self {
        Self(text.to_owned())
    }
}

/// Lower case, without accents and single-spaced: the form that names are searched in.
pub fn fold(text: &str) -> String {
    let plain: String =
        without_invisible_marks(text).nfkd().filter(|&c| !is_combining_mark(c)).collect();
    plain.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words of a folded name, by any of which it can be found.
pub fn name_words(folded_name: &str) -> impl Iterator<Item = &str> {
    folded_name.split([' ', '-']).filter(|word| !word.is_empty())
}

/// All that a stranger who knows a phone number may learn of a name: "María G.".
pub fn short_name(full_name: &str) -> String {
    // Lists are often kept surname first, as in "Núñez, José".
    let words: Vec<&str> = match full_name.split_once(',') {
        Some((surnames, given)) if !given.trim().is_empty() => {
            given.split_whitespace().take(1).chain(surnames.split_whitespace()).collect()
        }
        _ => full_name.split_whitespace().collect(),
    };
    let Some((first, others)) = words.split_first() else { return String::new() };
    let initial = others
        .iter()
        .filter(|word| {
            !["de", "del", "la", "las", "los", "y"].contains(&word.to_lowercase().as_str())
        })
        .find_map(|word| word.chars().find(|c| c.is_alphabetic()));
    match initial {
        Some(initial) => format!("{first} {}.", initial.to_uppercase()),
        None => (*first).to_owned(),
    }
}

/// Drops the direction marks and zero-width spaces that come along when text is pasted from a chat.
pub(super) fn without_invisible_marks(typed: &str) -> impl Iterator<Item = char> {
    typed.chars().filter(|c| {
        !matches!(c, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_tidied_however_it_was_typed() {
        for typed in [
            "María Gómez",
            "  María \t Gómez\r\n",
            "Mari\u{301}a\u{a0}Go\u{301}mez",
            "\u{202a}María Gómez\u{202c}",
        ] {
            assert_eq!(Text::parse_name(typed, "").unwrap().as_str(), "María Gómez");
        }
    }

    #[test]
    fn a_name_stops_at_120_characters_not_bytes() {
        assert!(Text::parse_name(&"ñ".repeat(120), "").is_ok());
        assert_eq!(Text::parse_name(&"ñ".repeat(121), ""), Err(Invalid::TooLong(120)));
    }

    #[test]
    fn blank_names_and_control_characters_are_refused() {
        assert_eq!(Text::parse_name(" \u{200B} ", "Falta."), Err(Invalid::Required("Falta.")));
        assert_eq!(Text::parse_name("a\0b", ""), Err(Invalid::ControlCharacter));
    }

    #[test]
    fn folding_removes_case_and_accents() {
        assert_eq!(fold(" Iñaki  PEÑA Güemes"), "inaki pena guemes");
    }

    #[test]
    fn a_short_name_is_the_first_name_and_one_initial() {
        for (full, short) in [
            ("María Gómez Pérez", "María G."),
            ("María de la Luz", "María L."),
            ("Núñez, José Luis", "José N."),
            ("ana ávila", "ana Á."),
            ("Chayo", "Chayo"),
            ("Chayo 5512345678", "Chayo"),
        ] {
            assert_eq!(short_name(full), short);
        }
    }
}
