//! Accounts: passwords, sign-ins, and who may do what.

mod access;
mod failures;
mod hasher;
mod passwords;
mod registration;
mod sessions;

use std::net::IpAddr;

pub use access::{Grant, Right};
pub(crate) use access::{may_give_opening_balance, may_reverse, may_stamp_for_another};
pub(crate) use failures::Failures;
pub(crate) use hasher::Hasher;
use lealtad_domain::values::{Email, Password};
use lealtad_pool::Connection;
pub(crate) use sessions::Sessions;
pub use sessions::{SESSION_DAYS, SignedIn};
use sqlx::FromRow;
use uuid::Uuid;

use crate::{Error, Result, Service, team::name_from_email};

pub struct Credentials {
    pub email: Email,
    pub password: Password,
    /// Where the attempt came from. `None` is never limited.
    pub address: Option<IpAddr>,
}

#[derive(FromRow)]
pub(crate) struct Account {
    pub id: Uuid,
    pub password_hash: String,
    pub is_super_admin: bool,
}

/// The account that credentials open, or the one that they would make.
pub(crate) struct Applicant {
    pub account: Account,
    email: Email,
    is_new: bool,
}

impl Service {
    /// Returns the token of a new sign-in.
    pub async fn sign_in(&self, credentials: &Credentials, as_admin: bool) -> Result<String> {
        let account = self.find_account(&credentials.email).await?;
        let account = self.prove(credentials, account).await?;
        if as_admin && !account.is_super_admin {
            return Err(Error::InvalidCredentials);
        }
        self.open_session(&mut *self.pool().acquire().await?, &account).await
    }

    /// For accepting an invitation: an existing account takes its own password, and keeps it.
    pub(crate) async fn applicant(&self, credentials: &Credentials) -> Result<Applicant> {
        match self.find_account(&credentials.email).await? {
            Some(account) => Ok(Applicant {
                account: self.prove(credentials, Some(account)).await?,
                email: credentials.email.clone(),
                is_new: false,
            }),
            None => self.newcomer(credentials).await,
        }
    }

    async fn newcomer(
        &self,
        Credentials { email, password, .. }: &Credentials,
    ) -> Result<Applicant> {
        let password_hash = self.hasher.hash(password.clone()).await?;
        let account = Account { id: Uuid::new_v4(), password_hash, is_super_admin: false };
        Ok(Applicant { account, email: email.clone(), is_new: true })
    }

    async fn find_account(&self, email: &Email) -> Result<Option<Account>> {
        let query = sqlx::query_as("select * from accounts where email = $1").bind(email.as_str());
        Ok(query.fetch_optional(self.pool()).await?)
    }

    /// Takes as long, and fails alike, whether the password is wrong or there is no such account.
    async fn prove(&self, credentials: &Credentials, account: Option<Account>) -> Result<Account> {
        let Credentials { email, password, address } = credentials;
        let hash = account.as_ref().map(|account| account.password_hash.clone());
        let attempt = self.failures.attempt(email, hash.as_deref(), *address).await?;
        let is_right = self.hasher.verify(password.clone(), hash).await;
        if !matches!(is_right, Ok(false)) {
            attempt.forgive();
        }
        let is_right = is_right?;
        account.filter(|_| is_right).ok_or(Error::InvalidCredentials)
    }
}

impl Applicant {
    /// Makes sure that the account exists when this transaction commits.
    pub async fn secure(&self, connection: &mut Connection) -> Result<()> {
        let (statement, otherwise) = if self.is_new {
            ("insert into accounts values ($1, $2, $3) on conflict do nothing", Error::EmailTaken)
        } else {
            (
                "select from accounts where (id, email, password_hash) = ($1, $2, $3) for key share",
                Error::InvalidCredentials,
            )
        };
        let result = sqlx::query(statement)
            .bind(self.account.id)
            .bind(self.email.as_str())
            .bind(&self.account.password_hash)
            .execute(connection)
            .await?;
        if result.rows_affected() == 1 { Ok(()) } else { Err(otherwise) }
    }

    pub fn default_name(&self) -> &str {
        name_from_email(self.email.as_str())
    }
}

/// Lock the accounts first, so that none is joining a business while it is judged.
pub(crate) async fn delete_if_roleless(
    connection: &mut Connection,
    account_ids: &[Uuid],
) -> sqlx::Result<()> {
    sqlx::query(
        "delete from accounts where id = any($1) and not is_super_admin
           and not exists (select from members where account_id = id and removed_at is null)",
    )
    .bind(account_ids)
    .execute(connection)
    .await?;
    Ok(())
}
