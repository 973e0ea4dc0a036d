//! The schema, and the values that every server of one installation shares.

use sqlx::{PgConnection, PgPool, migrate::MigrateError};

/// Where the last `serve` could be reached, for links printed at the command line.
pub const PUBLIC_URL: &str = "public_url";
/// Only a demonstration's database has it.
pub const DEMO_PASSWORD: &str = "demo_password";
const SECRET: &str = "secret";

pub async fn migrate(connection: &mut PgConnection) -> Result<(), MigrateError> {
    sqlx::migrate!("../../migrations").run(connection).await
}

/// Whether the database has no table at all, ours or anyone's.
pub async fn is_empty(connection: &mut PgConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar(
        "select not exists (select from pg_tables where schemaname not in ('pg_catalog', 'information_schema'))",
    )
    .fetch_one(connection)
    .await
}

pub async fn has_accounts(pool: &PgPool) -> sqlx::Result<bool> {
    sqlx::query_scalar("select exists (select from accounts)").fetch_one(pool).await
}

pub async fn get(pool: &PgPool, name: &str) -> sqlx::Result<Option<String>> {
    sqlx::query_scalar("select value from installation where name = $1")
        .bind(name)
        .fetch_optional(pool)
        .await
}

pub async fn set(pool: &PgPool, name: &str, value: &str) -> sqlx::Result<()> {
    sqlx::query(
        "insert into installation values ($1, $2) on conflict (name) do update set value = $2",
    )
    .bind(name)
    .bind(value)
    .execute(pool)
    .await?;
    Ok(())
}

/// The signing key. Of servers that start together, the first to write it decides it for all.
pub(crate) async fn secret(pool: &PgPool) -> sqlx::Result<String> {
    sqlx::query("insert into installation values ($1, $2) on conflict do nothing")
        .bind(SECRET)
        .bind(hex::encode(rand::random::<[u8; 32]>()))
        .execute(pool)
        .await?;
    get(pool, SECRET).await?.ok_or(sqlx::Error::RowNotFound)
}
