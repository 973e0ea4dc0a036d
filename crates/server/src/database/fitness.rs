//! Names what is wrong with someone else's PostgreSQL, where the driver's own error would not.

use anyhow::ensure;
use sqlx::{PgConnection, Row};

/// Lealtad keeps settings and prepared statements on each connection. A pooler that lends a server
/// for one transaction gives itself away: two clients get the same one, or one client gets two.
/// Nothing here is prepared, since that is what such a pooler breaks.
pub async fn require_sessions(
    one: &mut PgConnection,
    other: &mut PgConnection,
) -> anyhow::Result<()> {
    let first = backend(one, "select pg_backend_pid()").await?;
    let second = backend(other, "begin; select pg_backend_pid()").await?;
    ensure!(
        first != second && first == backend(one, "select pg_backend_pid()").await?,
        "the database is behind a pooler in transaction mode; set PgBouncer's pool_mode = session, \
         or use the host's direct or session address"
    );
    Ok(())
}

pub async fn require_writable(connection: &mut PgConnection) -> anyhow::Result<()> {
    let settings = sqlx::query!(
        r#"select current_setting('server_encoding') as "encoding!",
               current_setting('transaction_read_only')::bool as "is_read_only!""#
    );
    let (encoding, is_read_only) =
        settings.map(|row| (row.encoding, row.is_read_only)).fetch_one(connection).await?;
    ensure!(encoding == "UTF8", "the database is in {encoding}; create it with ENCODING 'UTF8'");
    ensure!(!is_read_only, "the database is read-only, as a standby is; name the primary");
    Ok(())
}

/// Returns the schema that tables go in.
pub async fn require_right_to_create(connection: &mut PgConnection) -> anyhow::Result<String> {
    let found = sqlx::query!(
        r#"select quote_ident(current_user) as "role!", coalesce(current_schema(), 'public')::text as "schema!",
               coalesce(has_schema_privilege(current_schema(), 'create'), false) as "may_create!""#
    );
    let (role, schema, may_create) =
        found.map(|row| (row.role, row.schema, row.may_create)).fetch_one(connection).await?;
    ensure!(
        may_create,
        "the role {role} cannot create tables; as the database's owner, run: \
         GRANT USAGE, CREATE ON SCHEMA {schema} TO {role}"
    );
    Ok(schema)
}

async fn backend(connection: &mut PgConnection, query: &'static str) -> sqlx::Result<i32> {
    sqlx::raw_sql(query).fetch_one(connection).await?.try_get(0)
}
