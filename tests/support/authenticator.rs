//! A second factor whose codes come from `oathtool`.

use std::cell::RefCell;

use chrono::{TimeDelta, Utc};
use serde_json::json;

use super::{Client, PASSWORD, command, text};

pub struct Authenticator {
    pub secret: String,
    recovery_codes: RefCell<Vec<String>>,
}

impl Authenticator {
    pub fn with_secret(secret: String) -> Self {
        Self { secret, recovery_codes: RefCell::default() }
    }

    /// It uses up the present step's code.
    pub async fn turn_on(account: &Client) -> Self {
        let offer = account.post("/auth/second-factor", json!({ "password": PASSWORD })).await;
        let app = Self::with_secret(text(&offer.expect_ok()["secret"]));
        let codes =
            account.post("/auth/second-factor/confirm", json!({ "code": app.code(0) })).await;
        app.recovery_codes.replace(
            codes.expect_ok()["recoveryCodes"].as_array().unwrap().iter().map(text).collect(),
        );
        app
    }

    /// So many steps from now.
    pub fn code(&self, steps: i64) -> String {
        let time = format!("@{}", (Utc::now() + TimeDelta::seconds(30 * steps)).timestamp());
        let output =
            command("oathtool").args(["--totp", "--base32", "--now", &time, &self.secret]).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    pub fn recovery_code(&self) -> String {
        self.recovery_codes.borrow_mut().pop().unwrap()
    }
}
