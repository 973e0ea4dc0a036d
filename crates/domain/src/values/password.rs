use unicode_normalization::UnicodeNormalization;

use super::Invalid;
use crate::limits::{PASSWORD_CHARS, PIN_DIGITS};

/// It has no `Debug` and no `Serialize`, so it cannot reach a log line.
#[derive(Clone)]
pub struct Password(String);

impl Password {
    /// A password being set.
    pub fn parse_new(typed: &str) -> Result<Self, Invalid> {
        if typed.nfc().count() < *PASSWORD_CHARS.start() {
            return Err(Invalid::ShortPassword);
        }
        Self::parse_attempt(typed)
    }

    /// A password being tried, which is wrong rather than invalid when it is short.
    pub fn parse_attempt(typed: &str) -> Result<Self, Invalid> {
        if typed.is_empty() {
            return Err(Invalid::Required("La contraseña es requerida."));
        }
        if typed.chars().count() > *PASSWORD_CHARS.end() {
            return Err(Invalid::TooLong(*PASSWORD_CHARS.end()));
        }
        // Keyboards differ on whether "ñ" is one code point or two.
        Ok(Self(typed.nfc().collect()))
    }

    /// A member of staff's, whether it is being set or tried.
    pub fn parse_pin(typed: &str) -> Result<Self, Invalid> {
        let pin = typed.trim();
        let is_pin = PIN_DIGITS.contains(&pin.len()) && pin.bytes().all(|it| it.is_ascii_digit());
        is_pin
            .then(|| Self(pin.to_owned()))
            .ok_or(Invalid::Format("El PIN lleva de 4 a 6 números."))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_password_has_6_to_256_characters() {
        let error = |length| Password::parse_new(&"ñ".repeat(length)).err();
        assert_eq!(
            [5, 6, 256, 257].map(error),
            [Some(Invalid::ShortPassword), None, None, Some(Invalid::TooLong(256))]
        );
    }

    #[test]
    fn composed_and_decomposed_letters_are_the_same_password() {
        let [composed, decomposed] =
            ["contraseña", "contrasen\u{303}a"].map(|typed| Password::parse_new(typed).unwrap());
        assert_eq!(composed.as_bytes(), decomposed.as_bytes());
        assert_eq!(Password::parse_new(&"n\u{303}".repeat(3)).err(), Some(Invalid::ShortPassword));
    }
}
