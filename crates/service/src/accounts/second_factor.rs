//! Turning a second factor on, moving it and turning it off.

use std::net::IpAddr;

use lealtad_domain::{
    AccountId, BusinessId, Event, PlatformEvent,
    values::{Email, Invalid, Password},
};
use lealtad_eventlog::EventLog;
use lealtad_pool::{Connection, Pool, Transaction};

use super::{
    Accounts, Sessions,
    codes::{
        Factor, Passed, WRONG,
        recovery_codes::{self, RecoveryCodes},
        totp::{Authenticator, bare},
    },
    sign_ins,
};
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right, SignedIn},
    commands::{append_alone, lock_log},
};

const OFFER_MINUTES: i32 = 24 * 60;
const CODE_REMEMBERED_MINUTES: i32 = 15;

const NOT_STARTED: Refusal = Refusal::conflict(
    "second_factor_not_started",
    "La activación caducó o ya se terminó. Vuelve a empezar.",
);
const OFF: Refusal =
    Refusal::conflict("second_factor_off", "Tu cuenta no tiene verificación en dos pasos.");
const IS_REQUIRED: Refusal = Refusal::conflict(
    "second_factor_is_required",
    "Aquí los administradores no pueden quitar la verificación en dos pasos.",
);

/// What someone who is signed in gives again, before their second factor is touched.
pub struct Proof {
    pub password: Password,
    /// Needed while they have one.
    pub second_factor: Option<String>,
    pub address: Option<IpAddr>,
}

pub struct Offer {
    /// In base32.
    pub secret: String,
    pub uri: String,
}

pub async fn recovery_codes_left(pool: &Pool, person: &SignedIn) -> Result<i64> {
    let left = sqlx::query_scalar!(
        r#"select count(*) as "left!" from recovery_codes where account_id = $1"#,
        person.account_id.0
    );
    Ok(left.fetch_one(pool).await?)
}

/// Asked again, it offers the same secret, which an authenticator may have scanned by then.
pub async fn offer(accounts: &Accounts, person: &SignedIn, proof: Proof) -> Result<Offer> {
    let (transaction, factor) = lock_with_password(accounts, person, &proof).await?;
    let mut transaction = require_code(transaction, person, &factor, &proof).await?;
    let secret = offered(&mut transaction, person.account_id).await?;
    let secret = secret.unwrap_or_else(Authenticator::draw_secret);
    sqlx::query!(
        "update accounts set offered_totp_secret = $2, totp_offered_at = now() where id = $1",
        person.account_id.0,
        secret,
    )
    .execute(&mut *transaction)
    .await?;
    transaction.commit().await?;
    let authenticator = Authenticator::new(&secret, &factor.email)?;
    Ok(Offer { secret: authenticator.secret(), uri: authenticator.uri()? })
}

/// Puts the offered secret in force and returns new recovery codes. The other sign-ins never passed
/// it, so they end.
pub async fn confirm(
    pool: &Pool,
    sessions: &Sessions,
    person: &SignedIn,
    code: &str,
    idempotency_key: Option<&str>,
) -> Result<Vec<String>> {
    let (account_id, mut transaction) = (person.account_id, pool.begin().await?);
    let factor = Factor::lock(&mut transaction, account_id).await?;
    let Some(secret) = offered(&mut transaction, account_id).await? else {
        let repeat =
            RecoveryCodes::draw(account_id, &factor.secret.ok_or(NOT_STARTED)?, idempotency_key);
        let is_repeat = repeat.are_stored(&mut transaction).await?;
        return is_repeat.then_some(repeat.codes).ok_or(NOT_STARTED.into());
    };
    let step = Authenticator::new(&secret, &factor.email)?.step_of(&bare(code));
    let step = step.ok_or(Error::Field("code", Invalid::Format(WRONG)))?;
    set(&mut transaction, account_id, Some(&secret), &[step]).await?;
    let drawn = RecoveryCodes::draw(account_id, &secret, idempotency_key);
    drawn.store(&mut transaction).await?;
    sign_ins::end_all_but(&mut *transaction, account_id, Some(person.session_id)).await?;
    transaction.commit().await?;
    sessions.check_all_again();
    Ok(drawn.codes)
}

pub async fn replace_recovery_codes(
    accounts: &Accounts,
    person: &SignedIn,
    proof: Proof,
    idempotency_key: Option<&str>,
) -> Result<Vec<String>> {
    let (mut transaction, factor) = lock_with_password(accounts, person, &proof).await?;
    let drawn =
        RecoveryCodes::draw(person.account_id, factor.secret.as_ref().ok_or(OFF)?, idempotency_key);
    if !drawn.are_stored(&mut transaction).await? {
        let mut transaction = require_code(transaction, person, &factor, &proof).await?;
        drawn.store(&mut transaction).await?;
        transaction.commit().await?;
    }
    Ok(drawn.codes)
}

pub async fn turn_off(
    accounts: &Accounts,
    sessions: &Sessions,
    person: &SignedIn,
    proof: Proof,
) -> Result<()> {
    if person.needs_second_factor {
        return Err(IS_REQUIRED.into());
    }
    let (transaction, factor) = lock_with_password(accounts, person, &proof).await?;
    let mut transaction = require_code(transaction, person, &factor, &proof).await?;
    set(&mut transaction, person.account_id, None, &[]).await?;
    transaction.commit().await?;
    sessions.check_all_again();
    Ok(())
}

/// The operator's way, which also ends the sign-in on the phone that was lost. False if the account
/// had no second factor.
pub async fn clear(log: &EventLog, caller: &Caller, email: &Email) -> Result<bool> {
    let actor = caller.require(Right::Operate)?.actor();
    let mut append = lock_log(log, BusinessId::PLATFORM).await?;
    let account = sqlx::query!(
        "select id, totp_secret from accounts where email = $1 for no key update",
        email.as_str()
    );
    let account = account.fetch_optional(append.connection()).await?.ok_or(Error::NotFound)?;
    if account.totp_secret.is_none() {
        return Ok(false);
    }
    let account_id = account.id.into();
    set(append.connection(), account_id, None, &[]).await?;
    sign_ins::end_all_but(append.connection(), account_id, None).await?;
    let cleared = Event::Platform(PlatformEvent::SecondFactorCleared { account_id });
    append_alone(&mut append, BusinessId::PLATFORM, &actor, cleared).await?;
    append.commit().await?;
    Ok(true)
}

async fn lock_with_password(
    accounts: &Accounts,
    person: &SignedIn,
    proof: &Proof,
) -> Result<(Transaction, Factor)> {
    accounts.confirm(person, proof.address, proof.password.clone(), "password").await?;
    let mut transaction = accounts.pool.begin().await?;
    let factor = Factor::lock(&mut transaction, person.account_id).await?;
    Ok((transaction, factor))
}

/// Gives the transaction back only if the code is right. The one that this same sign-in has just
/// given is right again, or a lost answer would cost a recovery code, and the last could mend nothing.
async fn require_code(
    mut transaction: Transaction,
    person: &SignedIn,
    factor: &Factor,
    proof: &Proof,
) -> Result<Transaction> {
    let typed = proof.second_factor.as_deref();
    let Some(Passed { code_hash, .. }) = factor.passed_with(typed) else { return Ok(transaction) };
    let just_given = sqlx::query_scalar!(
        "select id from sessions where (id, code_hash) = ($1, $2) and code_given_at > now() - make_interval(mins => $3)",
        person.session_id,
        code_hash,
        CODE_REMEMBERED_MINUTES,
    );
    if just_given.fetch_optional(&mut *transaction).await?.is_some() {
        return Ok(transaction);
    }
    if let Some(why) = factor.objection_to(&mut transaction, typed).await? {
        transaction.commit().await?;
        return Err(Error::Field("secondFactor", Invalid::Format(why)));
    }
    sqlx::query!(
        "update sessions set code_hash = $2, code_given_at = now() where id = $1",
        person.session_id,
        code_hash
    )
    .execute(&mut *transaction)
    .await?;
    Ok(transaction)
}

async fn offered(
    connection: &mut Connection,
    account_id: AccountId,
) -> sqlx::Result<Option<Vec<u8>>> {
    let secret = sqlx::query_scalar!(
        "select offered_totp_secret from accounts where id = $1 and totp_offered_at > now() - make_interval(mins => $2)",
        account_id.0,
        OFFER_MINUTES,
    );
    Ok(secret.fetch_optional(connection).await?.flatten())
}

async fn set(
    connection: &mut Connection,
    account_id: AccountId,
    secret: Option<&[u8]>,
    used_steps: &[i64],
) -> sqlx::Result<()> {
    sqlx::query!(
        "update accounts set totp_secret = $2, used_totp_steps = $3, wrong_codes_in_a_row = 0, offered_totp_secret = null
         where id = $1",
        account_id.0,
        secret,
        used_steps,
    )
    .execute(&mut *connection)
    .await?;
    recovery_codes::discard(connection, account_id).await
}
