//! Gives each test a migrated database of its own, in one PostgreSQL for the whole test process.

use std::{
    env,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use lealtad_pool::Pool;
use sqlx::{AssertSqlSafe, Connection, PgConnection, postgres::PgConnectOptions};

const POOL_CONNECTIONS: u32 = 8;

static POSTGRES: LazyLock<Postgres> = LazyLock::new(Postgres::start);
static DATABASES_MADE: AtomicU32 = AtomicU32::new(0);

struct Postgres {
    /// Of the migrated database that the others are copied from.
    template: PgConnectOptions,
    /// Statics are never dropped, so the script waits for its input to close, which happens however
    /// this process ends, and then cleans up.
    _script: Child,
}

/// Connections to a new database, on which every migration has run.
pub async fn pool() -> Pool {
    let options = POSTGRES.template.clone();
    let template = options.get_database().expect("the address names a database");
    let name = format!("test_{}", DATABASES_MADE.fetch_add(1, Ordering::Relaxed));
    let copy = AssertSqlSafe(format!("create database {name} template {template}"));
    // A database cannot be copied while anyone is connected to it.
    let elsewhere = options.clone().database("postgres");
    let mut connection = PgConnection::connect_with(&elsewhere).await.expect("PostgreSQL answers");
    sqlx::raw_sql(copy).execute(&mut connection).await.expect("the database is copied");
    Pool::new(options.database(&name), POOL_CONNECTIONS)
}

/// The top folder of the checkout whose tests are running.
pub fn checkout() -> PathBuf {
    // A path fixed at compile time would be another checkout's whenever two share a target directory.
    let here = env::current_dir().expect("tests run in their crate's folder");
    let root = here.ancestors().find(|folder| folder.join("Cargo.lock").exists());
    root.expect("tests run inside the checkout").to_owned()
}

impl Postgres {
    fn start() -> Self {
        let mut script = Command::new(checkout().join("scripts/with-postgres"))
            .args(["sh", "-c", r#"echo "$DATABASE_URL"; read _"#])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("scripts/with-postgres runs");
        let output = BufReader::new(script.stdout.take().expect("its output is piped"));
        let url = output.lines().next().and_then(Result::ok);
        let url = url.expect("PostgreSQL starts and every migration runs");
        Self { template: url.parse().expect("the script gives an address"), _script: script }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_pool_has_a_migrated_database_of_its_own() {
        for pool in <[Pool; 2]>::from(tokio::join!(pool(), pool())) {
            let insert =
                sqlx::query("insert into installation (name, value) values ('only', 'one')");
            insert.execute(&pool).await.unwrap();
        }
    }
}
