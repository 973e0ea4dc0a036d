//! The certificate for HTTPS. One server at a time orders it by ACME, and every server takes it from
//! the database. This is no job, because one would stay late for ever once the domain was removed.

mod order;
mod row;

use std::{
    convert::Infallible,
    sync::{Arc, PoisonError, RwLock},
    time::Duration,
};

use lealtad_pool::Pool;
pub use row::Status;
use row::{Issued, Row};
use rustls::sign::CertifiedKey;
use tokio::time::{sleep, timeout};
use url::Url;

const LOOK_INTERVAL: Duration = Duration::from_secs(2);
const ORDER_TIMEOUT: Duration = Duration::from_secs(120);
/// Short, and renewed, so that a restart in the middle of an order does not leave it waiting.
const LEASE: Duration = Duration::from_secs(10);

pub struct Certificates {
    row: Row,
    contact: Option<String>,
    /// With the chain that it was made from.
    in_use: RwLock<Option<(String, Arc<CertifiedKey>)>>,
}

impl Certificates {
    /// An operator who has mended what failed restarts the server, so that tries again at once.
    pub async fn open(
        pool: Pool,
        domain: String,
        directory: &Url,
        email: Option<&str>,
    ) -> sqlx::Result<Self> {
        let row = Row { pool, domain, directory: directory.to_string() };
        row.create_or_hasten().await?;
        let contact = email.map(|email| format!("mailto:{email}"));
        let certificates = Self { row, contact, in_use: RwLock::default() };
        certificates.take_latest().await?;
        if certificates.current().is_none() {
            tracing::warn!(
                domain = certificates.domain(),
                "there is no certificate yet; HTTPS starts once one is issued"
            );
        }
        Ok(certificates)
    }

    pub fn domain(&self) -> &str {
        &self.row.domain
    }

    /// It is kept in memory, so HTTPS does not depend on the database.
    pub fn current(&self) -> Option<Arc<CertifiedKey>> {
        Some(self.in_use.read().unwrap_or_else(PoisonError::into_inner).as_ref()?.1.clone())
    }

    pub async fn status(&self) -> sqlx::Result<Status> {
        self.row.status().await
    }

    /// The authority may put its challenge to any server.
    pub async fn answer_challenge(&self, token: &str) -> sqlx::Result<Option<String>> {
        let answer = self.row.key_authorization().await?;
        Ok(answer.filter(|answer| answer.split('.').next() == Some(token)))
    }

    /// Runs until it is dropped.
    pub async fn keep_current(&self) {
        loop {
            if let Err(error) = self.order_if_due().await.and(self.take_latest().await) {
                tracing::debug!(%error, "the certificate could not be looked at");
            }
            sleep(LOOK_INTERVAL).await;
        }
    }

    async fn order_if_due(&self) -> sqlx::Result<()> {
        if !self.row.lease_if_due(LEASE).await? {
            return Ok(());
        }
        let domain = self.domain();
        tracing::info!(domain, "ordering a certificate");
        let outcome = tokio::select! {
            outcome = timeout(ORDER_TIMEOUT, order::place(&self.row, self.contact.as_deref())) => outcome,
            never = self.keep_lease() => match never {},
        };
        match outcome.unwrap_or_else(|_| Err("the authority did not answer in time".to_owned())) {
            Ok((issued, validity)) => self.row.save(&issued, validity).await,
            Err(cause) => {
                let meanwhile = match self.current() {
                    Some(_) => "the old one stays in use",
                    None => "there is no HTTPS until then",
                };
                let retry_at = self.row.fail(&cause).await?;
                tracing::error!(domain, cause, %retry_at, "no certificate was issued; it will be ordered again, and {meanwhile}");
                Ok(())
            }
        }
    }

    async fn keep_lease(&self) -> Infallible {
        loop {
            sleep(LOOK_INTERVAL).await;
            self.row.renew_lease(LEASE).await.ok();
        }
    }

    async fn take_latest(&self) -> sqlx::Result<()> {
        let Some(Issued { chain, private_key }) = self.row.issued().await? else { return Ok(()) };
        let mut in_use = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
        if in_use.as_ref().is_none_or(|(known, _)| *known != chain) {
            let key = order::certified_key(&chain, &private_key).map_err(sqlx::Error::Decode)?;
            *in_use = Some((chain, key.into()));
            tracing::info!(domain = self.domain(), "a certificate is in use");
        }
        Ok(())
    }
}
