//! One domain's row of `certificates`.

use std::{ops::Range, time::Duration};

use chrono::{DateTime, Utc};
use lealtad_pool::Pool;
use serde_json::Value;

/// It doubles, which keeps to the five failures an hour that Let's Encrypt allows.
const FIRST_RETRY_MINUTES: i32 = 2;
const RETRY_MINUTES_MAX: i32 = 60;

pub(super) struct Row {
    pub pool: Pool,
    pub domain: String,
    pub directory: String,
}

/// In PEM.
pub(super) struct Issued {
    pub chain: String,
    pub private_key: String,
}

pub struct Status {
    pub expires_at: Option<DateTime<Utc>>,
    /// Why the latest order failed, if it did.
    pub last_error: Option<String>,
}

impl Row {
    pub async fn create_or_hasten(&self) -> sqlx::Result<()> {
        sqlx::query!(
            "insert into certificates (domain, directory) values ($1, $2)
             on conflict (domain, directory) do update set order_at = now()
             where certificates.failures_in_a_row > 0 and not certificates.is_leased",
            self.domain,
            self.directory,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Of servers that ask together, one gets it.
    pub async fn lease_if_due(&self, lease: Duration) -> sqlx::Result<bool> {
        let leased = sqlx::query!(
            "update certificates set order_at = now() + make_interval(secs => $3), is_leased = true
             where (domain, directory) = ($1, $2) and order_at <= now()",
            self.domain,
            self.directory,
            lease.as_secs_f64(),
        );
        Ok(leased.execute(&self.pool).await?.rows_affected() == 1)
    }

    pub async fn renew_lease(&self, lease: Duration) -> sqlx::Result<()> {
        sqlx::query!(
            "update certificates set order_at = now() + make_interval(secs => $3)
             where (domain, directory) = ($1, $2) and is_leased",
            self.domain,
            self.directory,
            lease.as_secs_f64(),
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// It is renewed when a third of its life is left, however long that is.
    pub async fn save(&self, issued: &Issued, validity: Range<DateTime<Utc>>) -> sqlx::Result<()> {
        sqlx::query!(
            "update certificates
             set chain = $3, private_key = $4, expires_at = $5, order_at = $6, is_leased = false,
                 failures_in_a_row = 0, last_error = null, key_authorization = null
             where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory,
            issued.chain,
            issued.private_key,
            validity.end,
            validity.end - (validity.end - validity.start) / 3,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Returns when it will be tried again.
    pub async fn fail(&self, cause: &str) -> sqlx::Result<DateTime<Utc>> {
        sqlx::query_scalar!(
            "update certificates
             set last_error = $3, failures_in_a_row = failures_in_a_row + 1, is_leased = false,
                 order_at = now() + make_interval(mins => least($4::int << least(failures_in_a_row, 10), $5))
             where (domain, directory) = ($1, $2) returning order_at",
            self.domain,
            self.directory,
            cause,
            FIRST_RETRY_MINUTES,
            RETRY_MINUTES_MAX,
        )
        .fetch_one(&self.pool)
        .await
    }

    pub async fn issued(&self) -> sqlx::Result<Option<Issued>> {
        sqlx::query_as!(
            Issued,
            r#"select chain as "chain!", private_key as "private_key!" from certificates
               where (domain, directory) = ($1, $2) and chain is not null"#,
            self.domain,
            self.directory,
        )
        .fetch_optional(&self.pool)
        .await
    }

    pub async fn status(&self) -> sqlx::Result<Status> {
        sqlx::query_as!(
            Status,
            "select expires_at, last_error from certificates where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory,
        )
        .fetch_one(&self.pool)
        .await
    }

    pub async fn account(&self) -> sqlx::Result<Option<Value>> {
        sqlx::query_scalar!(
            "select account from certificates where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory
        )
        .fetch_one(&self.pool)
        .await
    }

    pub async fn set_account(&self, account: Option<Value>) -> sqlx::Result<()> {
        sqlx::query!(
            "update certificates set account = $3 where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory,
            account
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn key_authorization(&self) -> sqlx::Result<Option<String>> {
        sqlx::query_scalar!(
            "select key_authorization from certificates where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory
        )
        .fetch_one(&self.pool)
        .await
    }

    pub async fn set_key_authorization(&self, answer: &str) -> sqlx::Result<()> {
        sqlx::query!(
            "update certificates set key_authorization = $3 where (domain, directory) = ($1, $2)",
            self.domain,
            self.directory,
            answer
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}
