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

/// Lower case, without accents and single-spaced.
pub fn fold(text: &str) -> String {
    let plain: String =
        without_invisible_marks(text).nfkd().filter(|&c| !is_combining_mark(c)).collect();
    plain.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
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
}
