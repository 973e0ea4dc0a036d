//! What Lealtad keeps in a database, as opposed to what its host or other programs keep there.

use sqlx::{
    PgConnection,
    migrate::{MigrateError, Migrator},
};

static MIGRATOR: Migrator = sqlx::migrate!("../../migrations");
pub const MIGRATIONS_TABLE: &str = "_sqlx_migrations";

/// A host can grant every new table to a role of its own, such as that of a public API, which could
/// then read the signing key. Grants that someone made on purpose to other roles are left alone.
const REVOKE_DEFAULT_GRANTS: &str = "
    do $$ declare found record; begin
        for found in
            select distinct c.oid::regclass as relation,
                   case grantee when 0 then 'public' else grantee::regrole::text end as role
            from pg_class c join pg_namespace n on n.oid = c.relnamespace cross join aclexplode(c.relacl)
            where n.nspname = current_schema() and c.relname = any ('{OURS}') and grantee <> c.relowner
              and (grantee = 0 or grantee in (select (aclexplode(defaclacl)).grantee from pg_default_acl))
        loop
            execute format('revoke all on %s from %s cascade', found.relation, found.role);
        end loop;
    end $$;";

pub async fn migrate(connection: &mut PgConnection) -> Result<(), MigrateError> {
    MIGRATOR.run(&mut *connection).await?;
    sqlx::raw_sql(sqlx::AssertSqlSafe(revoke_default_grants())).execute(connection).await?;
    Ok(())
}

pub fn latest_migration() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or(0)
}

pub fn revoke_default_grants() -> String {
    REVOKE_DEFAULT_GRANTS.replace("OURS", &own_names().join(","))
}

/// Of every table, view, index, sequence and function that a migration creates by name. A backup holds
/// no other, so a column takes a named sequence rather than an identity.
pub fn own_names() -> Vec<String> {
    let statements = MIGRATOR.iter().flat_map(|migration| migration.sql.as_str().lines());
    let created = statements.filter_map(|line| {
        let kinds = [
            "create table ",
            "create index ",
            "create unique index ",
            "create function ",
            "create view ",
            "create sequence ",
        ];
        kinds.iter().find_map(|kind| line.strip_prefix(kind))?.split([' ', '(', ';']).next()
    });
    created.chain([MIGRATIONS_TABLE]).map(str::to_owned).collect()
}

/// Whether none of them is in the schema that this connection uses.
pub async fn is_absent(connection: &mut PgConnection) -> sqlx::Result<bool> {
    sqlx::query_scalar!(
        r#"select not exists (select from pg_tables
           where schemaname = current_schema() and tablename::text = any($1)) as "is_absent!""#,
        &own_names(),
    )
    .fetch_one(connection)
    .await
}

/// Every table of ours whose rows each belong to a business.
pub(crate) async fn tables_of_businesses(
    connection: &mut lealtad_pool::Connection,
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"select relname::text as "name!" from pg_class c
           join pg_namespace n on n.oid = relnamespace
           join pg_attribute on attrelid = c.oid and attname = 'business_id'
           where nspname = current_schema() and relkind = 'r' and relname = any($1::text[]::name[])
           order by relname"#,
        &own_names(),
    )
    .fetch_all(connection)
    .await
}
