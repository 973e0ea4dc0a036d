use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Stdio},
    sync::LazyLock,
};

use nix::unistd::Pid;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use uuid::Uuid;

use super::{
    eventually,
    process::{BINARY, command, scratch, wait_until_ready},
};

/// One PostgreSQL for the tests that do not stop it. Statics are never dropped, so a shell waits for
/// this process's end of a pipe to close, and then cleans up.
static SHARED: LazyLock<(PathBuf, Child)> = LazyLock::new(|| {
    let dir = scratch().keep();
    let script = r#""$0" serve --listen 127.0.0.1:0 --data-dir "$1" & exec >&-; read _; kill $!; wait; rm -rf "$1""#;
    let mut shell = command("sh");
    shell.args(["-c", script, BINARY]).arg(&dir).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut shell = shell.spawn().unwrap();
    wait_until_ready(&mut shell).expect("PostgreSQL starts");
    (dir, shell)
});

/// A database as its administrator sees it.
#[derive(Clone)]
pub struct Database {
    pub url: String,
    data_dir: PathBuf,
}

/// An open transaction, with whatever it has locked. Dropping it rolls it back.
pub struct Hold(#[expect(dead_code)] PgConnection);

impl Database {
    /// A new, empty one.
    pub async fn create() -> Self {
        Self::private(&SHARED.0).sibling().await
    }

    /// A new, empty one in the same PostgreSQL.
    pub async fn sibling(&self) -> Self {
        let name = format!("test_{}", Uuid::new_v4().simple());
        self.run(&format!("create database {name}")).await;
        Self::named(&self.data_dir, &name)
    }

    /// The one that `lealtad` keeps in a data directory.
    pub fn private(data_dir: &Path) -> Self {
        Self::named(data_dir, "postgres")
    }

    /// One that is reached some other way.
    pub fn at(url: String) -> Self {
        Self { url, data_dir: PathBuf::new() }
    }

    pub async fn run(&self, statements: &str) {
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut self.connect().await).await.unwrap();
    }

    pub async fn try_run(&self, statements: &str) -> sqlx::Result<()> {
        let mut connection = PgConnection::connect(&self.url).await?;
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut connection).await.map(drop)
    }

    /// Runs what the database's own guards would refuse, as an operator could.
    pub async fn tamper(&self, statements: &str) {
        self.run(&format!("set session_replication_role = replica; {statements}")).await;
    }

    pub async fn number(&self, query: &str) -> i64 {
        let query = AssertSqlSafe(format!("select coalesce(({query})::bigint, 0)"));
        sqlx::query_scalar(query).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// Waits until a query gives this number.
    pub async fn comes_to(&self, query: &str, expected: i64) {
        eventually(&format!("`{query}` is {expected}"), async || {
            self.number(query).await == expected
        })
        .await;
    }

    /// The one text column of each row.
    pub async fn texts(&self, query: &str) -> Vec<String> {
        sqlx::query_scalar(AssertSqlSafe(query)).fetch_all(&mut self.connect().await).await.unwrap()
    }

    /// As the server's connections make it: once, for any parameters.
    pub async fn plan(&self, statement: &str, parameters: usize) -> Vec<String> {
        let nulls = vec!["null"; parameters].join(", ");
        let statements = AssertSqlSafe(format!(
            "set plan_cache_mode = force_generic_plan; set enable_seqscan = off; set enable_bitmapscan = off;
             set jit = off;
             prepare it as {statement}; explain (costs off) execute it({nulls})"
        ));
        let rows = sqlx::raw_sql(statements).fetch_all(&mut self.connect().await).await.unwrap();
        rows.iter().map(|row| sqlx::Row::get(row, 0)).collect()
    }

    pub async fn hold(&self, statements: &str) -> Hold {
        let mut connection = self.connect().await;
        let statements = AssertSqlSafe(format!("begin; {statements}"));
        sqlx::raw_sql(statements).execute(&mut connection).await.unwrap();
        Hold(connection)
    }

    /// Waits until a statement that contains `fragment` is stuck on a lock, and returns its process.
    pub async fn blocked(&self, fragment: &str) -> i64 {
        let query = format!(
            "select min(pid) from pg_stat_activity
             where datname = current_database() and wait_event_type = 'Lock' and strpos(query, '{fragment}') > 0"
        );
        let mut process = 0;
        eventually("a statement is blocked", async || {
            process = self.number(&query).await;
            process != 0
        })
        .await;
        process
    }

    /// Every row of every table, as text.
    pub async fn dump(&self) -> String {
        let query = "select query_to_xml('table ' || tablename, true, false, '')::text from pg_tables where schemaname = 'public'";
        self.texts(query).await.concat()
    }

    pub fn postmaster(&self) -> Option<Pid> {
        let record = fs::read_to_string(self.data_dir.join("postgres/data/postmaster.pid")).ok()?;
        record.lines().next()?.parse().ok().map(Pid::from_raw)
    }

    fn named(data_dir: &Path, name: &str) -> Self {
        let url = format!(
            "postgres:///{name}?host={}/postgres&port=5432&user=lealtad",
            data_dir.display()
        );
        Self { url, data_dir: data_dir.to_owned() }
    }

    async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }
}
