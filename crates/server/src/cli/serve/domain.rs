//! The flags with which the server does HTTPS by itself.

use anyhow::ensure;
use clap::Args;
use lealtad_domain::values::Email;
use lealtad_pool::Pool;
use lealtad_service::certificates::Certificates;
use url::{Host, Url};

use super::ports::bind;
use crate::{cli::admin::parse_email, https::Listeners};

#[derive(Args)]
pub struct DomainFlags {
    /// Serve HTTPS at this name, with a certificate that is got and renewed by ACME. It accepts the authority's terms
    #[arg(long, env = "LEALTAD_DOMAIN", value_name = "NAME", value_parser = parse_domain)]
    domain: Option<String>,
    /// The authority that issues it
    #[arg(long, env = "LEALTAD_ACME_DIRECTORY", value_name = "URL", value_parser = parse_directory)]
    #[arg(default_value = "https://acme-v02.api.letsencrypt.org/directory")]
    acme_directory: Url,
    /// Where that authority can write
    #[arg(long, env = "LEALTAD_ACME_EMAIL", value_name = "ADDRESS", value_parser = parse_email)]
    acme_email: Option<Email>,
    /// With --domain, the address for HTTPS
    #[arg(long, env = "LEALTAD_HTTPS_LISTEN", value_name = "ADDRESS", default_value = "[::]:443")]
    https_listen: String,
    /// With --domain, the address that answers the authority and redirects everyone else
    #[arg(long, env = "LEALTAD_HTTP_LISTEN", value_name = "ADDRESS", default_value = "[::]:80")]
    http_listen: String,
}

impl DomainFlags {
    pub async fn bind(&self) -> anyhow::Result<Option<Listeners>> {
        if self.domain.is_none() {
            return Ok(None);
        }
        let https = bind(&self.https_listen, "--https-listen").await?;
        Ok(Some(Listeners { https, http: bind(&self.http_listen, "--http-listen").await? }))
    }

    /// The one that was given, or else the domain's.
    pub fn public_url(
        &self,
        given: Option<Url>,
        listeners: Option<&Listeners>,
    ) -> anyhow::Result<Option<Url>> {
        let Some((domain, listeners)) = self.domain.as_deref().zip(listeners) else {
            return Ok(given);
        };
        let own = format!("https://{domain}:{}", listeners.https.local_addr()?.port());
        let url = given.map_or_else(|| own.parse(), Ok)?;
        ensure!(
            url.scheme() == "https" && url.domain() == Some(domain),
            "--public-url is {url}, which the certificate for --domain {domain} would not serve; leave it out"
        );
        Ok(Some(url))
    }

    pub async fn certificates(&self, pool: &Pool) -> sqlx::Result<Option<Certificates>> {
        let Some(domain) = self.domain.clone() else { return Ok(None) };
        let email = self.acme_email.as_ref().map(Email::as_str);
        Certificates::open(pool.clone(), domain, &self.acme_directory, email).await.map(Some)
    }
}

/// People paste it from the address bar.
fn parse_domain(typed: &str) -> Result<String, &'static str> {
    let name = typed.trim().trim_start_matches("https://").trim_start_matches("http://");
    let is_plain =
        |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.');
    match Host::parse(name.trim_end_matches(['/', '.'])) {
        Ok(Host::Domain(name)) if is_plain(&name) => Ok(name),
        _ => Err("give one name with no port or path, as in sellos.example.mx"),
    }
}

fn parse_directory(typed: &str) -> Result<Url, &'static str> {
    let url = Url::parse(typed.trim()).ok().filter(|url| url.scheme() == "https");
    url.ok_or("give the whole address of an ACME directory, which starts with https://")
}
