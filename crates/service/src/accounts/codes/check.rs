//! Checks a code under its account's lock, so that neither a second server nor a second try at the
//! same moment can use it again or guess more.

use std::time::Duration;

use lealtad_domain::AccountId;
use lealtad_pool::{Connection, Pool};
use sha2::{Digest, Sha256};

use super::{
    recovery_codes,
    totp::{Authenticator, bare},
};
use crate::{Error, Result};

const WRONG_BEFORE_WAITING: i32 = 5;
const WAIT_MINUTES: i32 = 15;
/// More than can be good at once.
const USED_STEPS_KEPT: i32 = 5;

const MISSING: &str = "Escribe el código de tu app de autenticación o un código de recuperación.";
pub const WRONG: &str = "Ese código no es correcto. Escribe el que tu app muestra ahora.";
const USED: &str = "Ese código ya se usó. Espera a que tu app muestre el siguiente.";
const UNKNOWN: &str =
    "El código de la app tiene 6 dígitos. Si es de recuperación, está mal escrito o ya se usó.";

/// An account's second factor, locked.
pub struct Factor {
    account_id: AccountId,
    pub email: String,
    pub secret: Option<Vec<u8>>,
    used_steps: Vec<i64>,
    /// In seconds.
    wait: Option<f64>,
}

pub struct Passed {
    pub secret: Vec<u8>,
    pub code_hash: Vec<u8>,
}

/// `None` for an account that has no second factor.
pub async fn pass(
    pool: &Pool,
    account_id: AccountId,
    typed: Option<&str>,
) -> Result<Option<Passed>> {
    let mut transaction = pool.begin().await?;
    let factor = Factor::lock(&mut transaction, account_id).await?;
    let objection = factor.objection_to(&mut transaction, typed).await?;
    transaction.commit().await?;
    objection.map_or(Ok(factor.passed_with(typed)), |why| Err(Error::SecondFactorRequired(why)))
}

impl Factor {
    pub async fn lock(connection: &mut Connection, account_id: AccountId) -> Result<Self> {
        let factor = sqlx::query_as!(
            Self,
            "select id as account_id, email, totp_secret as secret, used_totp_steps as used_steps,
                    case when wrong_codes_in_a_row >= $2
                         then date_part('epoch', wrong_code_at + make_interval(mins => $3) - now()) end as wait
             from accounts where id = $1 for no key update",
            account_id.0,
            WRONG_BEFORE_WAITING,
            WAIT_MINUTES,
        );
        factor.fetch_optional(connection).await?.ok_or(Error::InvalidCredentials)
    }

    /// What passing with that code would leave.
    pub fn passed_with(&self, typed: Option<&str>) -> Option<Passed> {
        let secret = self.secret.clone()?;
        let code_hash =
            Sha256::new_with_prefix(&secret).chain_update(bare(typed.unwrap_or_default()));
        Some(Passed { code_hash: code_hash.finalize().to_vec(), secret })
    }

    /// Uses up a code that is right and counts one that is wrong, so commit either way.
    pub async fn objection_to(
        &self,
        connection: &mut Connection,
        typed: Option<&str>,
    ) -> Result<Option<&'static str>> {
        let Some(secret) = &self.secret else { return Ok(None) };
        let code = bare(typed.unwrap_or_default());
        if code.is_empty() {
            return Ok(Some(MISSING));
        }
        // Too long to guess, so it never waits, and whoever has the password cannot lock its owner out.
        if !Authenticator::could_have_given(&code) {
            let is_right = recovery_codes::use_up(connection, self.account_id, &code).await?;
            return Ok((!is_right).then_some(UNKNOWN));
        }
        if let Some(wait) = self.wait.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        {
            return Err(Error::CodesMustWait(wait));
        }
        match Authenticator::new(secret, &self.email)?.step_of(&code) {
            Some(step) if self.used_steps.contains(&step) => Ok(Some(USED)),
            Some(step) => Ok(self.use_step(connection, step).await.map(|()| None)?),
            None => Ok(self.count_wrong(connection).await.map(|()| Some(WRONG))?),
        }
    }

    async fn use_step(&self, connection: &mut Connection, step: i64) -> sqlx::Result<()> {
        sqlx::query!(
            "update accounts set used_totp_steps = ($2::bigint || used_totp_steps)[:$3], wrong_codes_in_a_row = 0
             where id = $1",
            self.account_id.0,
            step,
            USED_STEPS_KEPT,
        )
        .execute(connection)
        .await?;
        Ok(())
    }

    async fn count_wrong(&self, connection: &mut Connection) -> sqlx::Result<()> {
        sqlx::query!(
            "update accounts set wrong_codes_in_a_row = wrong_codes_in_a_row + 1, wrong_code_at = now() where id = $1",
            self.account_id.0,
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}
