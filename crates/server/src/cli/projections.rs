use anyhow::{bail, ensure};
use clap::Subcommand;
use lealtad_eventlog::{Checkpoint, Head};

use super::{Storage, progress, say};
use crate::{core::Core, database::IfEmpty};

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
        let work = async |core: &Core| match self {
            Self::Status => status(core).await,
            Self::Rebuild { name } => rebuild(core, name.as_deref()).await,
        };
        storage.with_core(IfEmpty::Refuse, work).await
    }
}

async fn status(core: &Core) -> anyhow::Result<()> {
    say!("projection        version  events behind  logs behind  to rebuild  paused")?;
    for row in core.projector.status().await? {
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
    for paused in core.projector.paused().await? {
        let Checkpoint { business_id, projection, position, paused_reason, .. } = paused;
        let reason = paused_reason.unwrap_or_default();
        say!("PAUSED {projection} for business {business_id} after event {position}: {reason}")?;
    }
    Ok(())
}

async fn rebuild(core: &Core, only: Option<&str>) -> anyhow::Result<()> {
    let known: Vec<&str> = core.projector.projections().iter().map(|one| one.name()).collect();
    let names = match only {
        Some(name) if known.contains(&name) => vec![name],
        Some(name) => bail!("there is no projection `{name}`; choose from {}", known.join(", ")),
        None => known,
    };
    let projector = core.projector.only(&names);
    let logs = core.service.heads().await?;
    let events = logs.iter().map(|head| head.position).sum();
    let bar = progress::events(events);
    let mut failed = 0;
    for &Head { business_id, .. } in &logs {
        let outcome = async {
            projector.rebuild(business_id, &|done| bar.inc(done)).await?;
            if only.is_none() {
                core.service.rebuild_snapshots(business_id).await?;
            }
            anyhow::Ok(())
        };
        if let Err(error) = outcome.await {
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
