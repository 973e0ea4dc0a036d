use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use lealtad_domain::BusinessId;
use lealtad_eventlog::EventLog;
use lealtad_jobs::{Failure, Job, Progress};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result,
    access::ActorKind,
    commands::{Commands, Ledgers, lock_log},
    deletion,
};

/// Deletes a closed business when its days are up. Reopening leaves the job, which then does nothing.
#[derive(Serialize, Deserialize)]
pub(crate) struct DeleteWhenDue {}

#[async_trait]
impl Job for DeleteWhenDue {
    const KIND: &str = "delete_closed_business";
    const IS_SOLE: bool = true;
    const RETRIED_FOR: Duration = Duration::from_hours(30 * 24);

    type Needs = (EventLog, Arc<Commands>);

    async fn run(
        &self,
        business_id: BusinessId,
        (log, commands): &Self::Needs,
    ) -> Result<Progress, Failure> {
        match delete_if_due(log, commands, business_id).await {
            Err(Error::BusinessNotFound) => Ok(Progress::Done),
            outcome => Ok(outcome?),
        }
    }
}

async fn delete_if_due(
    log: &EventLog,
    commands: &Commands,
    business_id: BusinessId,
) -> Result<Progress> {
    commands.refresh_snapshots(business_id).await?;
    let mut append = lock_log(log, BusinessId::PLATFORM).await?;
    if !append.lock(business_id).await? {
        return Ok(Progress::Done);
    }
    // Under the lock, so that a reopening at the last moment wins or finds nothing.
    let due_at =
        Ledgers::default().business(&mut append, business_id).await?.ownership.deletes_at();
    match due_at.map(|due_at| (due_at - append.now(business_id)).to_std()) {
        None => Ok(Progress::Done),
        Some(Ok(left)) if !left.is_zero() => Ok(Progress::AgainIn(left)),
        Some(_) => {
            deletion::remove(append, business_id, &ActorKind::Scheduler.acting_as(None)).await?;
            Ok(Progress::Done)
        }
    }
}
