use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use clap::Args;
use lealtad_eventlog::EventLog;

use super::{settings_file, stop_signal};
use crate::database::{DataDir, Database, IfEmpty};

const COMMAND_CONNECTIONS: u32 = 4;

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
    /// The service's settings, from which a command takes those two when it is given neither
    /// [default, except for `serve`: /etc/lealtad/lealtad.env]
    #[arg(long, global = true, env = "LEALTAD_SETTINGS", value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl Storage {
    /// Makes a command open the database that the service uses.
    pub fn with_settings(self, is_serving: bool) -> anyhow::Result<Self> {
        let usual = (!is_serving).then(|| Path::new(settings_file::USUAL_PATH));
        let is_given = self.url().is_some() || self.data_dir.is_some();
        let Some(path) = self.settings.as_deref().or(usual).filter(|_| !is_given) else {
            return Ok(self);
        };
        let mut settings = match settings_file::read(path) {
            // No service is installed, or this user is not its operator.
            Err(error)
                if self.settings.is_none()
                    && matches!(
                        error.kind(),
                        ErrorKind::NotFound | ErrorKind::PermissionDenied
                    ) =>
            {
                return Ok(self);
            }
            read => read.with_context(|| format!("{} cannot be read", path.display()))?,
        };
        let data_dir = settings.remove("LEALTAD_DATA_DIR").map(PathBuf::from);
        Ok(Self { database_url: settings.remove("DATABASE_URL"), data_dir, ..self })
    }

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
        eprintln!("Using {}.", database.address);
        let outcome = tokio::select! {
            outcome = work(&database) => outcome,
            () = stop => Err(anyhow!("interrupted; it is safe to run this again")),
        };
        outcome.and(database.close().await)
    }

    pub async fn with_log(
        &self,
        if_empty: IfEmpty,
        work: impl AsyncFnOnce(&EventLog) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.with_database(if_empty, async |database: &Database| {
            work(&EventLog::new(database.migrated(COMMAND_CONNECTIONS, if_empty).await?)).await
        })
        .await
    }
}
