//! The command line. Each command's arguments are declared beside what it does.

mod admin;
mod audit;
mod jobs;
mod progress;
mod projections;
mod serve;
mod settings_file;
mod storage;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use lealtad_domain::BusinessId;
use storage::Storage;
use tokio::signal::unix::{SignalKind, signal};

use crate::{
    api,
    database::{Database, IfEmpty, backup},
    telemetry,
};

/// A digital stamp card for small businesses.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    storage: Storage,
    /// What to log: error, warn, info, or debug for a line per request
    #[arg(long, global = true, env = "LEALTAD_LOG", default_value = "info", value_name = "LEVEL")]
    log: String,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database, then serve the API and the web app
    Serve(Box<serve::Serve>),
    /// Manage the admins, change a plan, or let someone back into their account
    #[command(subcommand)]
    Admin(admin::Admin),
    /// Verify, export and replay the logs
    #[command(subcommand)]
    Audit(audit::Audit),
    /// Inspect and rebuild the read tables
    #[command(subcommand)]
    Projections(projections::Projections),
    /// Show the background work that is late or has failed, and retry it
    Jobs(jobs::Jobs),
    /// Write a consistent copy of the database to a file
    Backup { file: PathBuf },
    /// Load a backup into an empty database
    Restore { file: PathBuf },
    /// Print the description of the HTTP API
    Openapi,
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self { command, storage, log } = self;
        telemetry::start_logs(&log)?;
        let storage = storage.with_settings(matches!(command, Command::Serve(_)))?;
        match command {
            Command::Serve(serve) => serve.run(storage).await,
            Command::Admin(admin) => admin.run(&storage).await,
            Command::Audit(audit) => audit.run(&storage).await,
            Command::Projections(projections) => projections.run(&storage).await,
            Command::Jobs(jobs) => jobs.run(&storage).await,
            Command::Backup { file } => {
                let save = async |database: &Database| {
                    backup::save(database, &file, &progress::bytes()).await?;
                    let warning = "It holds customers' details and secrets; keep it private.";
                    say!("Saved {} from {}. {warning}", file.display(), database.address)
                };
                storage.with_database(IfEmpty::Refuse, save).await
            }
            Command::Restore { file } => {
                let load = async |database: &Database| {
                    backup::restore(database, &file, &progress::bytes()).await?;
                    let advice = "Check it with `lealtad audit verify`.";
                    say!("Restored {} into {}. {advice}", file.display(), database.address)
                };
                storage.with_database(IfEmpty::SetUp, load).await
            }
            Command::Openapi => say!("{}", api::routes().1.to_pretty_json()?),
        }
    }
}

/// Starts listening now, and completes at the first SIGINT or SIGTERM.
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// `println!`, but a closed pipe is an error rather than a panic that leaves PostgreSQL running.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($text)*).map_err(anyhow::Error::from)
    }};
}
pub(crate) use say;

fn name_of_log(business_id: BusinessId) -> String {
    match business_id {
        BusinessId::PLATFORM => "the platform".to_owned(),
        _ => format!("business {business_id}"),
    }
}
