use anyhow::{bail, ensure};
use clap::Subcommand;
use lealtad_eventlog::{Checkpoint, EventLog, Head, read};
use lealtad_service::{Projector, commands::rebuild_snapshots};

use super::{Storage, progress, say};
use crate::{database::IfEmpty, read_side};

#[derive(Subcommand)]
pub enum Projections {
    /// Show how far behind each projection is, and where any is paused
    Status,
    /// Build read tables again from the logs, one business at a time, while the service runs
    Rebuild {
        /// Only this projection. Without it, all of them and the write side's snapshots
        name: Option<String>,
    },
}

impl Projections {
    pub async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        let work = async |log: &EventLog| match self {
            Self::Status => status(&read_side::projector(log)).await,
            Self::Rebuild { name } => rebuild(log, name.as_deref()).await,
        };
        storage.with_log(IfEmpty::Refuse, work).await
    }
}

async fn status(projector: &Projector) -> anyhow::Result<()> {
    say!("projection        version  events behind  logs behind  to rebuild  paused")?;
    for row in projector.status().await? {
        say!(
            "{:<16}  {:>7}  {:>13}  {:>11}  {:>10}  {:>6}",
            row.projection,
            row.version,
            row.events_behind,
            row.logs_behind,
            row.logs_to_rebuild,
            row.logs_paused
        )?;
    }
    for paused in projector.paused().await? {
        let Checkpoint { business_id, projection, position, paused_reason, .. } = paused;
        let reason = paused_reason.unwrap_or_default();
        say!("PAUSED {projection} for business {business_id} after event {position}: {reason}")?;
    }
    Ok(())
}

async fn rebuild(log: &EventLog, only: Option<&str>) -> anyhow::Result<()> {
    let projector = read_side::projector(log);
    let known: Vec<&str> = projector.projections().iter().map(|one| one.name()).collect();
    let names = match only {
        Some(name) if known.contains(&name) => vec![name],
        Some(name) => bail!("there is no projection `{name}`; choose from {}", known.join(", ")),
        None => known,
    };
    let projector = projector.only(&names);
    let logs = read::heads(log.pool()).await?;
    let events = logs.iter().map(|head| head.position).sum();
    let bar = progress::events(events);
    let mut failed = 0;
    for &Head { business_id, .. } in &logs {
        let outcome = async {
            projector.rebuild(business_id, &|done| bar.inc(done)).await?;
            if only.is_none() {
                rebuild_snapshots(log, business_id).await?;
            }
            anyhow::Ok(())
        };
        // One that was deleted meanwhile has nothing to rebuild.
        if let Err(error) = outcome.await
            && read::head(log.pool(), business_id).await?.is_some()
        {
            bar.suspend(|| say!("FAILED business {business_id}: {error}"))?;
            failed += 1;
        }
    }
    drop(bar);
    ensure!(
        failed == 0,
        "{failed} logs keep their old rows; `lealtad audit verify` says what is wrong"
    );
    say!("Rebuilt {} from {events} events in {} logs.", names.join(", "), logs.len())
}
