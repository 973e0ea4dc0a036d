//! Getting hold of a PostgreSQL: the one that the operator names, or a private one.

pub mod backup;

mod cluster;
mod data_dir;
mod pool;
mod programs;

use anyhow::{Context, ensure};
use cluster::Cluster;
pub use data_dir::DataDir;
use lealtad_service::installation;
use sqlx::{Connection, PgConnection, PgPool, migrate::MigrateError, postgres::PgConnectOptions};

pub struct Database {
    url: String,
    options: PgConnectOptions,
    private: Option<Cluster>,
}

/// What to do about a database that holds nothing yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfEmpty {
    SetUp,
    Refuse,
}

impl Database {
    /// Starts the private PostgreSQL when there is no URL. Follow it with [`close`](Self::close).
    pub async fn open(url: Option<&str>, dir: &DataDir, if_empty: IfEmpty) -> anyhow::Result<Self> {
        let (url, private) = match url {
            Some(url) => (url.to_owned(), None),
            None => {
                let cluster = Cluster::open(dir, if_empty).await?;
                (cluster.url(), Some(cluster))
            }
        };
        let options = url.parse().context(
            "the database URL is not valid; write it as postgres://USER:PASSWORD@HOST/DATABASE",
        )?;
        Ok(Self { url, options, private })
    }

    /// Brings the schema up to date and opens a pool.
    pub async fn migrated(&self, connections: u32, if_empty: IfEmpty) -> anyhow::Result<PgPool> {
        let mut connection = self.connect().await?;
        if if_empty == IfEmpty::Refuse {
            require_data(&mut connection).await?;
        }
        let encoding: String =
            sqlx::query_scalar("show server_encoding").fetch_one(&mut connection).await?;
        ensure!(
            encoding == "UTF8",
            "the database is in {encoding}; create it with ENCODING 'UTF8'"
        );
        match installation::migrate(&mut connection).await {
            Err(MigrateError::VersionMissing(_)) => {
                anyhow::bail!("a newer Lealtad has upgraded this database; run that version")
            }
            outcome => outcome.context("the database could not be migrated")?,
        }
        connection.close().await?;
        Ok(pool::open(self.options.clone(), connections))
    }

    /// Restarts the private PostgreSQL whenever it dies. Runs until it is dropped.
    pub async fn supervise(&self) {
        match &self.private {
            Some(cluster) => cluster.supervise().await,
            None => std::future::pending().await,
        }
    }

    /// Stops the private PostgreSQL, unless another `lealtad` is using it.
    pub async fn close(self) -> anyhow::Result<()> {
        match self.private {
            Some(cluster) => cluster.close().await,
            None => Ok(()),
        }
    }

    async fn connect(&self) -> anyhow::Result<PgConnection> {
        let attempt =
            tokio::time::timeout(pool::CONNECT_TIMEOUT, PgConnection::connect_with(&self.options));
        let cause = match attempt.await {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it does not answer".to_owned(),
        };
        anyhow::bail!(
            "cannot connect to PostgreSQL ({cause}); check the database URL and that the server is running"
        )
    }
}

async fn require_data(connection: &mut PgConnection) -> anyhow::Result<()> {
    let is_empty = installation::is_empty(connection).await?;
    ensure!(!is_empty, "this database is empty; name the one that `lealtad serve` uses");
    Ok(())
}
