//! Getting hold of a PostgreSQL: the one that the operator names, or a private one.

pub mod backup;

mod address;
mod cluster;
mod data_dir;
mod fitness;
mod programs;

use std::time::Duration;

use address::Address;
use anyhow::{anyhow, ensure};
use cluster::Cluster;
pub use data_dir::DataDir;
use lealtad_pool::Pool;
use lealtad_service::schema;
use sqlx::{Connection, PgConnection, migrate::MigrateError};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Database {
    pub address: Address,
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
        let database = Self { address: Address::parse(&url, private.is_some())?, private };
        if database.private.is_none() {
            let (mut one, mut other) = (database.connect().await?, database.connect().await?);
            fitness::require_sessions(&mut one, &mut other).await?;
            sqlx::raw_sql("rollback").execute(&mut other).await?;
            tokio::try_join!(one.close(), other.close())?;
        }
        Ok(database)
    }

    /// Brings the schema up to date and opens a pool.
    pub async fn migrated(&self, connections: u32, if_empty: IfEmpty) -> anyhow::Result<Pool> {
        let mut connection = self.connect().await?;
        if if_empty == IfEmpty::Refuse {
            require_data(&mut connection).await?;
        }
        fitness::require_writable(&mut connection).await?;
        fitness::require_right_to_create(&mut connection).await?;
        schema::migrate(&mut connection).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                anyhow!("a newer Lealtad has upgraded this database; run that version")
            }
            // As text, because each of the driver's errors repeats its cause.
            other => anyhow!("the database could not be migrated: {other}"),
        })?;
        connection.close().await?;
        Ok(Pool::new(self.address.options.clone(), connections))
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
        let attempt = tokio::time::timeout(
            CONNECT_TIMEOUT,
            PgConnection::connect_with(&self.address.options),
        );
        let cause = match attempt.await {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it does not answer".to_owned(),
        };
        anyhow::bail!(
            "cannot connect to {} ({cause}); check the database URL and that the server is running",
            self.address
        )
    }
}

async fn require_data(connection: &mut PgConnection) -> anyhow::Result<()> {
    let is_empty = schema::is_absent(connection).await?;
    ensure!(!is_empty, "this database is empty; name the one that `lealtad serve` uses");
    Ok(())
}
