use anyhow::ensure;
use clap::{Args, Subcommand};
use lealtad_eventlog::{EventLog, format_time};
use lealtad_jobs::{KindStatus, PausedReactor, Queue, TroubledJob, reactors_behind};
use uuid::Uuid;

use super::{Storage, say};
use crate::database::IfEmpty;

#[derive(Args)]
pub struct Jobs {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Show what waits, what is late and what has failed for good. This is the default
    Status,
    /// Have a running server try a job that has failed again now
    Retry {
        /// Only this job. Without it, every job that has failed, for good or not
        id: Option<Uuid>,
    },
    /// Forget a job that has failed for good
    Discard { id: Uuid },
}

impl Jobs {
    pub async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        let work = async |log: &EventLog| {
            let queue = Queue::new(log.pool().clone());
            match self.action.unwrap_or(Action::Status) {
                Action::Status => status(log, &queue).await,
                Action::Retry { id } => retry(&queue, id).await,
                Action::Discard { id } => {
                    ensure!(
                        queue.discard(id).await?,
                        "no job with that id has failed for good; `lealtad jobs` lists them"
                    );
                    say!("Discarded {id}.")
                }
            }
        };
        storage.with_log(IfEmpty::Refuse, work).await
    }
}

async fn status(log: &EventLog, queue: &Queue) -> anyhow::Result<()> {
    let kinds = queue.status().await?;
    match kinds.is_empty() {
        true => say!("No job is waiting, and none has failed.")?,
        false => say!("kind                    waiting  retrying    late  failed  last error")?,
    }
    for KindStatus { kind, waiting, retrying, late, failed, last_error } in kinds {
        let last_error = last_error.unwrap_or_default();
        say!("{kind:<22}  {waiting:>7}  {retrying:>8}  {late:>6}  {failed:>6}  {last_error}")?;
    }
    for TroubledJob { id, business_id, kind, attempts, due_at, failed_at, last_error } in
        queue.troubled().await?
    {
        let (state, since) = failed_at.map_or(("LATE", due_at), |at| ("FAILED", at));
        let reason =
            last_error.unwrap_or_else(|| "no server has finished it; is one running?".to_owned());
        say!(
            "{state} {kind} {id} of {} since {}, attempts {attempts}: {reason}",
            super::name_of_log(business_id),
            format_time(since)
        )?;
    }
    for (reactor, events) in reactors_behind(log.pool()).await? {
        say!("BEHIND reactor {reactor}, events to read: {events}")?;
    }
    for PausedReactor { business_id, reactor, position, reason } in
        PausedReactor::list(log.pool()).await?
    {
        say!(
            "PAUSED reactor {reactor} for {} after event {position}: {reason}",
            super::name_of_log(business_id)
        )?;
    }
    Ok(())
}

async fn retry(queue: &Queue, id: Option<Uuid>) -> anyhow::Result<()> {
    let retried = queue.retry(id).await?;
    ensure!(
        retried > 0 || id.is_none(),
        "no job with that id has failed, or it is running now; `lealtad jobs` lists them"
    );
    say!("Jobs to be tried again: {retried}.")
}
