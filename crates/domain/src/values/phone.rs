use super::{Invalid, fold, parsed_string};
use crate::limits::TYPED_PHONE_MAX_CHARS;

const NATIONAL_DIGITS: usize = 10;
const COUNTRY_CODES: [&str; 3] = ["+52", "0052", "52"];
/// They are no longer dialled, but address books still hold them, after a country code too.
const TRUNK_PREFIXES: [&str; 4] = ["", "01", "044", "045"];
/// A number without its area code. Fewer digits than these are not yet one.
const LOCAL_DIGITS_MIN: usize = 7;
const EXTENSION_DIGITS_MAX: usize = 6;
/// After a bare separator, more digits than these are the rest of the number.
const UNNAMED_EXTENSION_DIGITS_MAX: usize = 4;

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
        let dialled = dialled(without_extension(&fold(typed)));
        let prefix_length = dialled.len().checked_sub(NATIONAL_DIGITS).ok_or(Invalid::Phone)?;
        let (prefix, national) = dialled.split_at(prefix_length);
        let is_mexican = match COUNTRY_CODES.iter().find_map(|code| prefix.strip_prefix(code)) {
            Some(trunk) => trunk == "1" || TRUNK_PREFIXES.contains(&trunk),
            None => TRUNK_PREFIXES.contains(&prefix),
        };
        if !is_mexican || national.contains('+') {
            return Err(Invalid::Phone);
        }
        Ok(Self(national.to_owned()))
    }

    /// Whether parsing it leaves an extension out.
    pub fn has_extension(typed: &str) -> bool {
        let plain = fold(typed);
        without_extension(&plain).len() < plain.len()
    }

    /// The digits to search for, when `typed` could be part of a phone number.
    pub fn search_digits(typed: &str) -> Option<String> {
        if typed.chars().any(|c| c.is_alphabetic() || "%_@".contains(c)) {
            return None;
        }
        if let Ok(phone) = Self::parse(typed) {
            return Some(phone.0);
        }
        let dialled = dialled(&fold(typed));
        let digits =
            dialled.strip_prefix("+521").or(dialled.strip_prefix("+52")).unwrap_or(&dialled);
        (!digits.is_empty()).then(|| digits.to_owned())
    }
}

fn dialled(plain: &str) -> String {
    plain.chars().filter(|&c| c.is_ascii_digit() || c == '+').collect()
}

/// An extension's digits must never fill up a number that is short of ten.
fn without_extension(plain: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let to_last_digit = plain.trim_end_matches(|c| !is_digit(c));
    let before_last_group = to_last_digit.trim_end_matches(is_digit);
    let number = before_last_group.trim_end_matches(|c| !is_digit(c));
    let digits = to_last_digit.len() - before_last_group.len();
    let between = &before_last_group[number.len()..];
    // Any word will do: "ext.", "opción", "depto".
    let is_named = digits <= EXTENSION_DIGITS_MAX
        && between.contains(|c: char| c.is_alphabetic() || "#*".contains(c));
    // As in "5000-1000, 12" or "5000-1000/01", and not in "55/1234/5678".
    let is_set_apart = digits <= UNNAMED_EXTENSION_DIGITS_MAX
        && [',', ';', '/'].iter().any(|&mark| between.contains(mark) && !number.contains(mark));
    let is_a_number = number.chars().filter(char::is_ascii_digit).count() >= LOCAL_DIGITS_MIN;
    if is_a_number && (is_named || is_set_apart) { number } else { plain }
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
