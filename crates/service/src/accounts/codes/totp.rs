use std::time::{SystemTime, UNIX_EPOCH};

use totp_rs::{Builder, Totp};

use crate::{Error, Result};

const SECRET_BYTES: usize = 20;
const DIGITS: usize = 6;

/// With what every authenticator takes: SHA-1, six digits and steps of 30 s.
pub struct Authenticator(Totp);

impl Authenticator {
    pub fn draw_secret() -> Vec<u8> {
        rand::random::<[u8; SECRET_BYTES]>().to_vec()
    }

    pub fn new(secret: &[u8], email: &str) -> Result<Self> {
        // A colon parts the issuer from the account in the label.
        let labelled =
            Builder::new().with_issuer(Some("Lealtad")).with_account_name(email.replace(':', ""));
        let totp = labelled.with_secret(secret.to_vec()).with_skew(1).build();
        totp.map(Self).map_err(Error::internal)
    }

    pub fn could_have_given(code: &str) -> bool {
        code.len() == DIGITS && code.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The step that gave this code, if it is the present one or next to it.
    pub fn step_of(&self, code: &str) -> Option<i64> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?.as_secs();
        self.0.check(code, now)?.try_into().ok()
    }

    pub fn secret(&self) -> String {
        self.0.secret().to_base32()
    }

    pub fn uri(&self) -> Result<String> {
        self.0.to_url().map_err(Error::internal)
    }
}

/// A code of either kind, without the spaces, hyphens and capitals that people type.
pub fn bare(typed: &str) -> String {
    typed.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
