use std::path::PathBuf;

use anyhow::anyhow;
use clap::Args;
use lealtad_domain::values::Plan;
use lealtad_eventlog::EventLog;
use lealtad_service::{Settings, installation};

use super::stop_signal;
use crate::{
    core::Core,
    database::{DataDir, Database, IfEmpty},
};

const COMMAND_CONNECTIONS: u32 = 4;
const URL_BEFORE_FIRST_SERVE: &str = "http://127.0.0.1:8080";

/// Where the data is. Every command takes these.
#[derive(Args)]
pub struct Storage {
    /// A PostgreSQL to use instead of the private one
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The folder of the private PostgreSQL and the mail outbox
    /// [default: ~/.local/share/lealtad, or /var/lib/lealtad for root]
    #[arg(long, global = true, env = "LEALTAD_DATA_DIR", value_name = "FOLDER")]
    data_dir: Option<PathBuf>,
}

impl Storage {
    pub fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn dir(&self, default_name: &str) -> anyhow::Result<DataDir> {
        DataDir::locate(self.data_dir.as_deref(), default_name)
    }

    /// Leaves the private PostgreSQL as it found it, even when interrupted.
    pub async fn with_database(
        &self,
        if_empty: IfEmpty,
        work: impl AsyncFnOnce(&Database) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let stop = stop_signal()?;
        let database = Database::open(self.url(), &self.dir("lealtad")?, if_empty).await?;
        let outcome = tokio::select! {
            outcome = work(&database) => outcome,
            () = stop => Err(anyhow!("interrupted; it is safe to run this again")),
        };
        outcome.and(database.close().await)
    }

    pub async fn with_core(
        &self,
        if_empty: IfEmpty,
        work: impl AsyncFnOnce(&Core) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.with_database(if_empty, async |database: &Database| {
            let pool = database.migrated(COMMAND_CONNECTIONS, if_empty).await?;
            let public_url = installation::get(&pool, installation::PUBLIC_URL).await?;
            let public_url = public_url.as_deref().unwrap_or(URL_BEFORE_FIRST_SERVE).parse()?;
            let settings = Settings { public_url, default_plan: Plan::default() };
            work(&Core::start(EventLog::new(pool), settings).await?).await
        })
        .await
    }
}
