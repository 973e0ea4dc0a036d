//! The values that every server of one installation shares.

use chrono::{DateTime, Utc};
use lealtad_pool::Pool;
use sqlx::PgExecutor;

/// Where the last `serve` could be reached, for links printed at the command line.
pub const PUBLIC_URL: &str = "public_url";
/// Only a demonstration's database has it.
pub const DEMO_PASSWORD: &str = "demo_password";
const SECRET: &str = "secret";
const LAST_BACKUP_AT: &str = "last_backup_at";

pub async fn has_accounts(pool: &Pool) -> sqlx::Result<bool> {
    sqlx::query_scalar!(r#"select exists (select from accounts) as "exists!""#)
        .fetch_one(pool)
        .await
}

pub async fn get(pool: &Pool, name: &str) -> sqlx::Result<Option<String>> {
    sqlx::query_scalar!("select value from installation where name = $1", name)
        .fetch_optional(pool)
        .await
}

pub async fn set(database: impl PgExecutor<'_>, name: &str, value: &str) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into installation (name, value) values ($1, $2) on conflict (name) do update set value = $2",
        name,
        value,
    )
    .execute(database)
    .await?;
    Ok(())
}

/// When the latest `lealtad backup` that succeeded began.
pub async fn last_backup_at(pool: &Pool) -> sqlx::Result<Option<DateTime<Utc>>> {
    Ok(get(pool, LAST_BACKUP_AT).await?.and_then(|time| time.parse().ok()))
}

pub async fn note_backup(
    database: impl PgExecutor<'_>,
    began_at: DateTime<Utc>,
) -> sqlx::Result<()> {
    set(database, LAST_BACKUP_AT, &began_at.to_rfc3339()).await
}

/// The signing key.
pub(crate) async fn secret(pool: &Pool) -> sqlx::Result<String> {
    settle(pool, SECRET, &hex::encode(rand::random::<[u8; 32]>())).await
}

/// The value that stands. Of servers that start together, the first to write one decides it for all.
pub(crate) async fn settle(pool: &Pool, name: &str, drawn: &str) -> sqlx::Result<String> {
    sqlx::query!(
        "insert into installation (name, value) values ($1, $2) on conflict do nothing",
        name,
        drawn
    )
    .execute(pool)
    .await?;
    get(pool, name).await?.ok_or(sqlx::Error::RowNotFound)
}
