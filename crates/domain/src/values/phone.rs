use unicode_normalization::UnicodeNormalization;

use super::{Invalid, parsed_string};
use crate::limits::TYPED_PHONE_MAX_CHARS;

const NATIONAL_DIGITS: usize = 10;
const PREFIXES_AFTER_PLUS: &[&str] = &["52", "521"];
/// `01`, `044` and `045` are no longer dialled, but address books still hold them.
const PREFIXES_WITHOUT_PLUS: &[&str] = &["", "52", "521", "0052", "00521", "01", "044", "045"];

parsed_string! {
    /// The ten digits of a Mexican number.
    Phone
}

impl Phone {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        if typed.trim().is_empty() {
            return Err(Invalid::Required("El número de teléfono es requerido."));
        }
        if typed.trim().chars().count() > TYPED_PHONE_MAX_CHARS {
            return Err(Invalid::Phone);
        }
        let dialled: String = typed.nfkc().filter(|&c| c.is_ascii_digit() || c == '+').collect();
        let (prefixes, digits) = match dialled.strip_prefix('+') {
            Some(digits) => (PREFIXES_AFTER_PLUS, digits),
            None => (PREFIXES_WITHOUT_PLUS, dialled.as_str()),
        };
        let prefix_length = digits.len().checked_sub(NATIONAL_DIGITS).ok_or(Invalid::Phone)?;
        let (prefix, national) = digits.split_at(prefix_length);
        if !prefixes.contains(&prefix) || national.contains('+') {
            return Err(Invalid::Phone);
        }
        Ok(Self(national.to_owned()))
    }

    /// The digits to search for, when `typed` could be part of a phone number.
    pub fn search_digits(typed: &str) -> Option<String> {
        if typed.chars().any(|c| c.is_alphabetic() || "%_@".contains(c)) {
            return None;
        }
        if let Ok(phone) = Self::parse(typed) {
            return Some(phone.0);
        }
        let dialled: String = typed.nfkc().filter(|&c| c.is_ascii_digit() || c == '+').collect();
        let digits =
            dialled.strip_prefix("+521").or(dialled.strip_prefix("+52")).unwrap_or(&dialled);
        (!digits.is_empty()).then(|| digits.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_foreign_number_of_ten_digits_is_refused() {
        assert_eq!(Phone::parse("+45 3212 3456"), Err(Invalid::Phone));
    }

    #[test]
    fn a_partial_number_is_searched_without_punctuation_or_country_code() {
        assert_eq!(Phone::search_digits("(55) 12-3").as_deref(), Some("55123"));
        assert_eq!(Phone::search_digits("+52 55 12").as_deref(), Some("5512"));
        assert_eq!(Phone::search_digits("044 55 1234 5678").as_deref(), Some("5512345678"));
        assert_eq!(Phone::search_digits("ana55"), None);
        assert_eq!(Phone::search_digits("55%"), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn prefixes_and_punctuation_never_change_the_number(
            prefix in "(\\+52|\\+52 1|52|521|0052|044|045|01)?",
            digits in "[0-9]{10}",
            separator in "[ .()-]{0,2}",
        ) {
            let typed = [&prefix, &digits[..2], &digits[2..6], &digits[6..]].join(&separator);
            prop_assert_eq!(Phone::parse(&typed).map(String::from), Ok(digits));
        }

        #[test]
        fn whatever_is_accepted_is_ten_digits(typed in "[0-9+ ５a\u{202a}]{8,16}") {
            if let Ok(phone) = Phone::parse(&typed) {
                prop_assert!(phone.0.len() == 10 && phone.0.bytes().all(|byte| byte.is_ascii_digit()));
            }
        }
    }
}
