use std::{any::Any, sync::Arc};

use lealtad_domain::{BusinessId, Stream, business::Business};
use lealtad_eventlog::{Append, EventLog, GroupCommit};

use super::{
    Applied, Command, Ledgers, Read,
    look::Look,
    refolds::Refolds,
    request::{AnyRequest, Request, RunInOrder},
};
use crate::{
    Error, Result,
    access::{Caller, Right},
};

/// Executes commands, many to a commit.
pub struct Commands {
    log: EventLog,
    writers: GroupCommit<RunInOrder>,
    refolds: Refolds,
}

impl Commands {
    pub fn start(log: EventLog) -> Self {
        Self {
            writers: GroupCommit::start(&log, RunInOrder::default()),
            refolds: Refolds::default(),
            log,
        }
    }

    /// Checks the command's right, and returns after a durable commit with `answer` as the command
    /// left it.
    pub async fn execute<R: Read>(
        &self,
        caller: &Caller,
        command: impl Command,
        answer: R,
    ) -> Result<Applied<R::State>> {
        let request = Arc::new(Request::new(caller, command, answer)?);
        let applied = self.submit(caller.business_id, request).await?;
        Ok(*applied.downcast().expect("a request gives the answer that it was made with"))
    }

    /// Reads what a command would see now, and writes nothing. It takes its turn with the commands, so
    /// it is for the few reads that must be exact, or that a job makes.
    pub async fn look<R: Read>(
        &self,
        caller: &Caller,
        right: Right,
        read: R,
    ) -> Result<Applied<R::State>> {
        self.execute(&caller.without_key(), Look(right, ()), read).await
    }

    /// The same, but a lapse that is overdue on a card that it reads is written first. It is for a
    /// caller that goes on to that card's events, which must explain its balance.
    pub async fn settle_and_look<R: Read + Clone>(
        &self,
        caller: &Caller,
        right: Right,
        read: R,
    ) -> Result<Applied<R::State>> {
        self.execute(&caller.without_key(), Look(right, read.clone()), read).await
    }

    /// Reads the write side's own state, under the business's lock, and writes nothing.
    pub(crate) async fn business(&self, business_id: BusinessId) -> Result<Business> {
        self.refresh_snapshots(business_id).await?;
        let mut append = lock_log(&self.log, business_id).await?;
        Ok(Ledgers::default().business(&mut append, business_id).await?.clone())
    }

    pub fn queue_depth(&self) -> usize {
        self.writers.queue_depth()
    }

    /// For work that takes the lock again and again, and so must not fold the log each time.
    pub(crate) async fn refresh_snapshots(&self, business_id: BusinessId) -> Result<()> {
        let mut append = lock_log(&self.log, business_id).await?;
        let wanted = vec![(business_id, Stream::Business)];
        let slow = Ledgers::default().load_quickly(&mut append, wanted).await?;
        drop(append);
        if slow.is_empty() { Ok(()) } else { self.refolds.run(&self.log, business_id).await }
    }

    async fn submit(
        &self,
        business_id: BusinessId,
        request: Arc<dyn AnyRequest>,
    ) -> Result<Box<dyn Any + Send>> {
        if business_id == BusinessId::PLATFORM {
            return Err(Error::BusinessNotFound);
        }
        if let Some(outcome) = self.writers.submit(business_id, request.clone()).await? {
            return outcome;
        }
        self.refolds.run(&self.log, business_id).await?;
        let outdated_again =
            || Err(Error::Unavailable("another version wrote the snapshots".to_owned()));
        self.writers.submit(business_id, request).await?.unwrap_or_else(outdated_again)
    }
}

/// Begins a transaction of its own on one log, for a write that is no [`Command`]: one that has no
/// event, no principal yet, or more than one commit.
pub(crate) async fn lock_log(log: &EventLog, business_id: BusinessId) -> Result<Append> {
    let mut append = Append::begin(log).await?;
    append.lock(business_id).await?.then_some(append).ok_or(Error::BusinessNotFound)
}
