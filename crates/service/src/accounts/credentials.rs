//! Which account an e-mail and a password open.

use std::net::IpAddr;

use lealtad_domain::{
    AccountId,
    values::{Email, Invalid, Password},
};
use lealtad_pool::{Connection, Pool};
use uuid::Uuid;

use super::{
    Sessions, codes,
    failures::Failures,
    hasher::Hasher,
    sessions::{Device, Proven},
};
use crate::{Error, Result, access::SignedIn};

pub struct Accounts {
    pub(super) pool: Pool,
    pub(super) hasher: Hasher,
    failures: Failures,
}

pub struct Credentials {
    pub email: Email,
    pub password: Password,
    /// An authenticator's code or a recovery code, as it was typed.
    pub second_factor: Option<String>,
    pub device: Device,
}

/// The account that credentials open, or the one that they would make.
pub(crate) struct Applicant {
    pub account: Proven,
    email: Email,
    is_new: bool,
}

pub(super) struct Stored {
    id: AccountId,
    password_hash: String,
    is_super_admin: bool,
}

impl Accounts {
    pub fn new(pool: Pool) -> Self {
        Self { pool, hasher: Hasher::default(), failures: Failures::default() }
    }

    /// Returns the token of a new sign-in.
    pub async fn sign_in(
        &self,
        sessions: &Sessions,
        credentials: &Credentials,
        as_admin: bool,
    ) -> Result<String> {
        let account = self.prove(credentials).await?;
        if as_admin && !account.is_super_admin {
            return Err(Error::InvalidCredentials);
        }
        let account = self.with_second_factor(account, credentials).await?;
        sessions.open(&mut *self.pool.acquire().await?, &account, &credentials.device).await
    }

    /// An existing account takes its own password and second factor, and keeps them.
    pub(crate) async fn applicant(&self, credentials: &Credentials) -> Result<Applicant> {
        let Some(stored) = self.find(&credentials.email).await? else {
            return self.newcomer(credentials).await;
        };
        let account = self.check(credentials, Some(stored)).await?;
        let account = self.with_second_factor(account, credentials).await?;
        Ok(Applicant { account, email: credentials.email.clone(), is_new: false })
    }

    pub(crate) async fn newcomer(&self, credentials: &Credentials) -> Result<Applicant> {
        let password_hash = self.hasher.hash(credentials.password.clone()).await?;
        let account = Proven {
            id: Uuid::new_v4().into(),
            password_hash,
            is_super_admin: false,
            second_factor: None,
        };
        Ok(Applicant { account, email: credentials.email.clone(), is_new: true })
    }

    /// Asks someone who is signed in for their password again, which came in that field.
    pub(crate) async fn confirm(
        &self,
        signed_in: &SignedIn,
        address: Option<IpAddr>,
        password: Password,
        field: &'static str,
    ) -> Result<Proven> {
        let email = Email::parse(&signed_in.email).map_err(|_| Error::NotSignedIn)?;
        let device = Device { address, user_agent: None };
        match self.prove(&Credentials { email, password, second_factor: None, device }).await {
            Ok(account) if account.id == signed_in.account_id => Ok(account),
            Ok(_) | Err(Error::InvalidCredentials) => {
                Err(Error::Field(field, Invalid::WrongPassword))
            }
            Err(other) => Err(other),
        }
    }

    async fn with_second_factor(
        &self,
        account: Proven,
        credentials: &Credentials,
    ) -> Result<Proven> {
        let typed = credentials.second_factor.as_deref();
        let second_factor = codes::pass(&self.pool, account.id, typed).await?;
        Ok(Proven { second_factor, ..account })
    }

    async fn prove(&self, credentials: &Credentials) -> Result<Proven> {
        self.check(credentials, self.find(&credentials.email).await?).await
    }

    pub(super) async fn find(&self, email: &Email) -> sqlx::Result<Option<Stored>> {
        sqlx::query_as!(
            Stored,
            "select id, password_hash, is_super_admin from accounts where email = $1",
            email.as_str()
        )
        .fetch_optional(&self.pool)
        .await
    }

    /// Takes as long, and fails alike, whether the password is wrong or there is no such account.
    async fn check(&self, credentials: &Credentials, stored: Option<Stored>) -> Result<Proven> {
        let Credentials { email, password, device, .. } = credentials;
        let hash = stored.as_ref().map(|account| account.password_hash.clone());
        let attempt = self.failures.attempt(email, hash.as_deref(), device.address).await?;
        let is_right = self.hasher.verify(password.clone(), hash).await;
        if !matches!(is_right, Ok(false)) {
            attempt.forgive();
        }
        match (is_right?, stored) {
            (true, Some(Stored { id, password_hash, is_super_admin })) => {
                Ok(Proven { id, password_hash, is_super_admin, second_factor: None })
            }
            _ => Err(Error::InvalidCredentials),
        }
    }
}

impl Applicant {
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Makes sure that the account exists when this transaction commits.
    pub async fn secure(&self, connection: &mut Connection) -> Result<()> {
        let (id, email, hash) =
            (self.account.id.0, self.email.as_str(), &self.account.password_hash);
        if self.is_new {
            let made = sqlx::query_scalar!(
                "insert into accounts (id, email, password_hash) values ($1, $2, $3) on conflict do nothing returning id",
                id,
                email,
                hash
            );
            made.fetch_optional(connection).await?.ok_or(Error::EmailTaken)?;
        } else {
            let kept = sqlx::query_scalar!(
                "select id from accounts where (id, email, password_hash) = ($1, $2, $3) for key share",
                id,
                email,
                hash
            );
            kept.fetch_optional(connection).await?.ok_or(Error::InvalidCredentials)?;
        }
        Ok(())
    }

    pub fn default_name(&self) -> &str {
        name_from_email(self.email.as_str())
    }
}

/// What history calls someone who gave no name.
pub(crate) fn name_from_email(email: &str) -> &str {
    email.split('@').next().unwrap_or_default()
}
