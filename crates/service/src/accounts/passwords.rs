//! Changing a password, with the old one or with a code sent by mail.

use std::net::IpAddr;

use lealtad_domain::values::{Email, Invalid, Password};
use lealtad_pool::Connection;
use uuid::Uuid;

use super::{Credentials, SignedIn};
use crate::{
    Code, Error, Result, Service,
    mail::{Letter, RESET_MINUTES},
};

/// So that nobody can flood an owner's inbox.
const LIVE_CODES_MAX: i64 = 5;

impl Service {
    /// Answers alike whether or not the account exists.
    pub async fn request_password_reset(&self, email: &Email) -> Result<()> {
        let code = Code::random();
        let mut transaction = self.pool().begin().await?;
        if issue(&mut transaction, email, &code, LIVE_CODES_MAX).await? {
            let letter = Letter::password_reset(&code, &self.reset_link(&code));
            letter.queue(&mut transaction, email).await?;
        }
        transaction.commit().await?;
        self.mail_queued.notify_one();
        Ok(())
    }

    /// The operator's way back into an account, without mail.
    pub async fn issue_reset_link(&self, email: &Email) -> Result<String> {
        let code = Code::random();
        let is_issued = issue(&mut *self.pool().acquire().await?, email, &code, i64::MAX).await?;
        is_issued.then(|| self.reset_link(&code)).ok_or(Error::NotFound)
    }

    /// The e-mail of the account that a code would open, without using the code up.
    pub async fn preview_reset(&self, code: &Code) -> Result<String> {
        sqlx::query_scalar(
            "select email from password_resets join accounts on id = account_id
             where code_hash = $1 and expires_at > now()",
        )
        .bind(code.hash())
        .fetch_optional(self.pool())
        .await?
        .ok_or(Error::InvalidResetCode)
    }

    pub async fn reset_password(&self, code: &Code, password: Password) -> Result<()> {
        let hash = self.hasher.hash(password).await?;
        let mut transaction = self.pool().begin().await?;
        let account_id = sqlx::query_scalar(
            "delete from password_resets where code_hash = $1 and expires_at > now() returning account_id",
        )
        .bind(code.hash())
        .fetch_optional(&mut *transaction)
        .await?;
        replace(&mut transaction, account_id.ok_or(Error::InvalidResetCode)?, &hash, None).await?;
        transaction.commit().await?;
        self.sessions.check_all_again();
        Ok(())
    }

    /// Ends every sign-in of the account but this one.
    pub async fn change_password(
        &self,
        signed_in: &SignedIn,
        address: Option<IpAddr>,
        current: Password,
        new: Password,
    ) -> Result<()> {
        let email = Email::parse(&signed_in.email).map_err(|_| Error::NotSignedIn)?;
        let account = self.find_account(&email).await?;
        let proof = self.prove(&Credentials { email, password: current, address }, account).await;
        let account = proof.map_err(|error| match error {
            Error::InvalidCredentials => Error::Field("currentPassword", Invalid::WrongPassword),
            other => other,
        })?;
        let hash = self.hasher.hash(new).await?;
        let mut transaction = self.pool().begin().await?;
        replace(&mut transaction, account.id, &hash, Some(signed_in.session_id)).await?;
        transaction.commit().await?;
        self.sessions.check_all_again();
        Ok(())
    }

    fn reset_link(&self, code: &Code) -> String {
        code.link(&self.settings.public_url, "/restablecer", "codigo")
    }
}

async fn issue(
    connection: &mut Connection,
    email: &Email,
    code: &Code,
    live_codes_max: i64,
) -> sqlx::Result<bool> {
    let result = sqlx::query(
        "insert into password_resets
         select $1, id, now() + make_interval(mins => $3) from accounts
         where email = $2
           and (select count(*) from password_resets where account_id = id and expires_at > now()) < $4",
    )
    .bind(code.hash())
    .bind(email.as_str())
    .bind(RESET_MINUTES)
    .bind(live_codes_max)
    .execute(connection)
    .await?;
    Ok(result.rows_affected() == 1)
}

async fn replace(
    connection: &mut Connection,
    account_id: Uuid,
    hash: &str,
    session_to_keep: Option<Uuid>,
) -> sqlx::Result<()> {
    sqlx::query("update accounts set password_hash = $2 where id = $1")
        .bind(account_id)
        .bind(hash)
        .execute(&mut *connection)
        .await?;
    // A statement of its own, so that it sees a sign-in which the update had to wait for.
    sqlx::query(
        "with ended as (delete from sessions where account_id = $1 and id is distinct from $2)
         delete from password_resets where account_id = $1",
    )
    .bind(account_id)
    .bind(session_to_keep)
    .execute(connection)
    .await?;
    Ok(())
}
