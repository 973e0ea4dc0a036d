use email_address::{EmailAddress, Options};

use super::{Invalid, parsed_string, text::without_invisible_marks};
use crate::limits::EMAIL_MAX_BYTES;

parsed_string! {
    /// An address in lower case, so that two spellings are one account.
    Email
}

impl Email {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        Self::parse_optional(typed)?.ok_or(Invalid::Required("El email es requerido."))
    }

    pub fn parse_optional(typed: &str) -> Result<Option<Self>, Invalid> {
        let address = without_invisible_marks(typed).collect::<String>().trim().to_lowercase();
        if address.is_empty() {
            return Ok(None);
        }
        if address.len() > EMAIL_MAX_BYTES {
            return Err(Invalid::TooLong(EMAIL_MAX_BYTES));
        }
        let ordinary =
            Options::default().with_required_tld().without_display_text().without_domain_literal();
        let is_unquoted =
            !address.contains(|c: char| c == '"' || c.is_whitespace() || c.is_control());
        match EmailAddress::parse_with_options(&address, ordinary) {
            Ok(_) if is_unquoted => Ok(Some(Self(address))),
            _ => Err(Invalid::Email),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_surrounding_space_do_not_matter() {
        assert_eq!(
            Email::parse(" Ana.Ruiz+cafe@Example.COM ").unwrap().as_str(),
            "ana.ruiz+cafe@example.com"
        );
    }

    #[test]
    fn only_ordinary_addresses_pass() {
        for typed in [
            "ana",
            "ana@example",
            "a b@example.com",
            "Ana <a@example.com>",
            "a@example.com\nBcc: b@example.com",
        ] {
            assert_eq!(Email::parse(typed), Err(Invalid::Email), "{typed}");
        }
    }

    #[test]
    fn blank_is_absent_or_required() {
        assert_eq!(Email::parse_optional(" "), Ok(None));
        assert_eq!(Email::parse(""), Err(Invalid::Required("El email es requerido.")));
    }
}
