//! Changing a password, with the old one or with a code sent by mail.

use std::net::IpAddr;

use lealtad_domain::{
    AccountId, BusinessId,
    values::{Email, Password},
};
use lealtad_jobs::Queue;
use lealtad_pool::{Connection, Pool};
use uuid::Uuid;

use super::{Accounts, Sessions, sign_ins};
use crate::{
    Error, Result,
    access::{Caller, Right, SignedIn},
    links::{Code, Links},
    mail::{Letter, RESET_MINUTES},
};

/// So that nobody can flood an owner's inbox.
const LIVE_CODES_MAX: i64 = 5;

/// Answers alike whether or not the account exists.
pub async fn request_reset(pool: &Pool, links: &Links, jobs: &Queue, email: &Email) -> Result<()> {
    let code = Code::random();
    let mut transaction = pool.begin().await?;
    if issue(&mut transaction, email, &code, LIVE_CODES_MAX).await? {
        let letter = Letter::password_reset(&code, &reset_link(links, &code));
        letter.queue(&mut transaction, BusinessId::PLATFORM, email).await?;
    }
    transaction.commit().await?;
    jobs.wake();
    Ok(())
}

/// The operator's way back into an account, without mail.
pub async fn issue_reset_link(
    pool: &Pool,
    links: &Links,
    caller: &Caller,
    email: &Email,
) -> Result<String> {
    caller.require(Right::Operate)?;
    let code = Code::random();
    let is_issued = issue(&mut *pool.acquire().await?, email, &code, i64::MAX).await?;
    is_issued.then(|| reset_link(links, &code)).ok_or(Error::NotFound)
}

/// The e-mail of the account that a code would open, without using the code up.
pub async fn preview_reset(pool: &Pool, code: &Code) -> Result<String> {
    let email = sqlx::query_scalar!(
        "select email from password_resets join accounts on id = account_id
         where code_hash = $1 and expires_at > now()",
        code.hash(),
    );
    email.fetch_optional(pool).await?.ok_or(Error::InvalidResetCode)
}

pub async fn reset_password(
    accounts: &Accounts,
    sessions: &Sessions,
    code: &Code,
    password: Password,
) -> Result<()> {
    let hash = accounts.hasher.hash(password).await?;
    let mut transaction = accounts.pool.begin().await?;
    let used = sqlx::query_scalar!(
        "delete from password_resets where code_hash = $1 and expires_at > now() returning account_id",
        code.hash()
    );
    let account_id =
        used.fetch_optional(&mut *transaction).await?.ok_or(Error::InvalidResetCode)?;
    replace(&mut transaction, account_id.into(), &hash, None).await?;
    transaction.commit().await?;
    sessions.check_all_again();
    Ok(())
}

/// Ends every sign-in of the account but this one.
pub async fn change_password(
    accounts: &Accounts,
    sessions: &Sessions,
    signed_in: &SignedIn,
    address: Option<IpAddr>,
    current: Password,
    new: Password,
) -> Result<()> {
    let account = accounts.confirm(signed_in, address, current, "currentPassword").await?;
    let hash = accounts.hasher.hash(new).await?;
    let mut transaction = accounts.pool.begin().await?;
    replace(&mut transaction, account.id, &hash, Some(signed_in.session_id)).await?;
    transaction.commit().await?;
    sessions.check_all_again();
    Ok(())
}

fn reset_link(links: &Links, code: &Code) -> String {
    links.to("/restablecer", "codigo", code)
}

async fn issue(
    connection: &mut Connection,
    email: &Email,
    code: &Code,
    live_codes_max: i64,
) -> sqlx::Result<bool> {
    let issue = sqlx::query!(
        "insert into password_resets (code_hash, account_id, expires_at)
         select $1, id, now() + make_interval(mins => $3) from accounts
         where email = $2
           and (select count(*) from password_resets where account_id = id and expires_at > now()) < $4",
        code.hash(),
        email.as_str(),
        RESET_MINUTES,
        live_codes_max,
    );
    Ok(issue.execute(connection).await?.rows_affected() == 1)
}

async fn replace(
    connection: &mut Connection,
    account_id: AccountId,
    hash: &str,
    session_to_keep: Option<Uuid>,
) -> sqlx::Result<()> {
    // A second factor stays. One that was only offered went to whoever knew the old password.
    sqlx::query!(
        "update accounts set password_hash = $2, offered_totp_secret = null where id = $1",
        account_id.0,
        hash
    )
    .execute(&mut *connection)
    .await?;
    // A statement of its own, so that it sees a sign-in which the update had to wait for.
    sign_ins::end_all_but(&mut *connection, account_id, session_to_keep).await?;
    sqlx::query!(
        "with cancelled as (delete from email_changes where account_id = $1 and not is_confirmed)
         delete from password_resets where account_id = $1",
        account_id.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}
