//! Trying a PIN. There are few of them, so tries are counted in the database, where every till and
//! server shares the count and a restart does not clear it.

use chrono::{DateTime, TimeDelta, Utc};
use lealtad_domain::{AccountId, values::Password};

use super::{Accounts, Sessions};
use crate::{Error, Refusal, Result, access::AtTill};

const WRONG_BEFORE_A_WAIT: i32 = 5;
const WAIT: TimeDelta = TimeDelta::minutes(15);
/// A right try forgives only one wrong one, or a colleague could guess on between its owner's shifts.
pub(crate) const WRONG_BEFORE_BLOCKING: i32 = 15;

const WRONG_PIN: Refusal = Refusal::denied("wrong_pin", Some("pin"), "El PIN no es correcto.");
const PIN_BLOCKED: Refusal = Refusal::denied(
    "pin_blocked",
    None,
    "Este PIN se bloqueó por tantos intentos. Pídele uno nuevo al dueño.",
);

impl Accounts {
    pub(crate) async fn hash_pin(&self, pin: Password) -> Result<String> {
        self.hasher.hash(pin).await
    }

    /// Returns the token of that person on that till, whose previous shift ends.
    pub async fn start_shift(
        &self,
        sessions: &Sessions,
        till: &AtTill,
        member_id: AccountId,
        pin: Password,
        now: DateTime<Utc>,
    ) -> Result<String> {
        let hash = self.count_as_wrong(till, member_id, now).await?;
        if !self.hasher.verify(pin, Some(hash.clone())).await? {
            return Err(WRONG_PIN.into());
        }
        let mut transaction = self.pool.begin().await?;
        let forgiveness = sqlx::query!(
            "update pins set wrong_in_a_row = 0, wrong_unforgiven = greatest(wrong_unforgiven - 2, 0)
             where (business_id, member_id, pin_hash) = ($1, $2, $3)",
            till.business_id.0,
            member_id.0,
            hash,
        );
        if forgiveness.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(WRONG_PIN.into());
        }
        let token = sessions.open_shift(&mut transaction, till, member_id).await?;
        transaction.commit().await?;
        sessions.check_all_again();
        Ok(token)
    }

    /// Before it is checked, so that parallel guesses gain nothing. Returns the hash to check it against.
    async fn count_as_wrong(
        &self,
        till: &AtTill,
        member_id: AccountId,
        now: DateTime<Utc>,
    ) -> Result<String> {
        let mut transaction = self.pool.begin().await?;
        let before = sqlx::query!(
            "select pin_hash, wrong_in_a_row, wrong_unforgiven, last_tried_at from pins
             where (business_id, member_id) = ($1, $2) for no key update",
            till.business_id.0,
            member_id.0,
        );
        let before = before.fetch_optional(&mut *transaction).await?.ok_or(WRONG_PIN)?;
        if before.wrong_unforgiven >= WRONG_BEFORE_BLOCKING {
            return Err(PIN_BLOCKED.into());
        }
        let must_wait =
            before.wrong_in_a_row > 0 && before.wrong_in_a_row % WRONG_BEFORE_A_WAIT == 0;
        let left = before.last_tried_at.and_then(|tried_at| (tried_at + WAIT - now).to_std().ok());
        if let Some(left) = left.filter(|left| must_wait && !left.is_zero()) {
            return Err(Error::RateLimited(left));
        }
        sqlx::query!(
            "update pins set wrong_in_a_row = wrong_in_a_row + 1, wrong_unforgiven = wrong_unforgiven + 1,
                 last_tried_at = $3
             where (business_id, member_id) = ($1, $2)",
            till.business_id.0,
            member_id.0,
            now,
        )
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(before.pin_hash)
    }
}
