use url::Url;

use super::{Invalid, parsed_string};
use crate::limits::LOGO_URL_MAX_BYTES;

parsed_string! {
    /// An `https` address, or empty for no logo. The server never fetches it.
    LogoUrl
}

impl LogoUrl {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        if typed.trim().is_empty() {
            return Ok(Self::default());
        }
        let url = Url::parse(typed.trim()).map_err(|_| Invalid::LogoUrl)?;
        // Credentials in it would be published on the card and kept in the log for good.
        if url.scheme() != "https" || !url.username().is_empty() || url.password().is_some() {
            return Err(Invalid::LogoUrl);
        }
        if url.as_str().len() > LOGO_URL_MAX_BYTES {
            return Err(Invalid::TooLong(LOGO_URL_MAX_BYTES));
        }
        Ok(Self(url.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logo_is_https_or_absent() {
        assert_eq!(LogoUrl::parse(" ").unwrap().as_str(), "");
        assert_eq!(
            LogoUrl::parse(" HTTPS://example.com/mi logo.png").unwrap().as_str(),
            "https://example.com/mi%20logo.png"
        );
        for typed in [
            "http://example.com/a.png",
            "javascript:alert(1)",
            "logo.png",
            "https://ana:clave@example.com/a.png",
        ] {
            assert_eq!(LogoUrl::parse(typed), Err(Invalid::LogoUrl), "{typed}");
        }
    }
}
