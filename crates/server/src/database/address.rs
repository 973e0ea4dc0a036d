//! A database's URL, with the mistakes that are common in one named.

use std::fmt;

use anyhow::{Context, ensure};
use sqlx::postgres::PgConnectOptions;
use url::Url;

const NOT_VALID: &str = "the database URL is not valid; write it as postgres://USER:PASSWORD@HOST/DATABASE, \
     with any / # ? or @ of the password as %2F %23 %3F or %40";

pub struct Address {
    pub url: Url,
    pub options: PgConnectOptions,
    pub is_private: bool,
}

impl Address {
    pub fn parse(typed: &str, is_private: bool) -> anyhow::Result<Self> {
        let url = Url::parse(typed).ok().context(NOT_VALID)?;
        // After a password that starts with digits, the rest passes for a port and a path.
        let after_the_host =
            [Some(url.path()), url.fragment(), url.query().and_then(|it| it.split('=').next())];
        ensure!(!after_the_host.into_iter().flatten().any(|part| part.contains('@')), NOT_VALID);
        let options: PgConnectOptions = typed.parse().context(NOT_VALID)?;
        // PgBouncer refuses that parameter, and no float is stored.
        let options = options.extra_float_digits(None).application_name("lealtad");
        Ok(Self { url, options, is_private })
    }
}

/// Never shows the password.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = &self.options;
        let name = options.get_database().unwrap_or(options.get_username());
        match options.get_socket() {
            Some(folder) if self.is_private => {
                write!(formatter, "the private database in {}", folder.display())
            }
            Some(folder) => write!(formatter, "the database `{name}` at {}", folder.display()),
            None => write!(
                formatter,
                "the database `{name}` at {}:{}",
                options.get_host(),
                options.get_port()
            ),
        }
    }
}
