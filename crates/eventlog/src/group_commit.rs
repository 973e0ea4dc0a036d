//! Many commands, one durable commit. A writer takes whatever is waiting and never sleeps to fill a
//! batch, so batches grow with the load and an idle server answers at once.

use std::{collections::HashMap, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use async_trait::async_trait;
use futures_util::FutureExt;
use lealtad_ids::BusinessId;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout},
};

use crate::{Append, EventLog, Lock, WRITERS};

const QUEUED_COMMANDS_MAX: usize = 2048;
const BATCH_COMMANDS_MAX: usize = 500;
/// So that one locked business cannot take every place from the others.
const WAITING_PER_BUSY_LOG_MAX: usize = 500;
const BUSY_LOG_RETRY: Duration = Duration::from_millis(2);
/// Frees a writer from a statement that does not end. Its commands are then unconfirmed.
const BATCH_TIMEOUT: Duration = Duration::from_secs(60);
const COMMAND_DEADLINE: Duration = Duration::from_secs(5);

/// Decides the commands of one batch, in order, on logs that are already locked.
#[async_trait]
pub trait BatchHandler: Send + Sync + 'static {
    type Command: Send + Sync;
    /// Includes refusals. A refused command must leave nothing in the transaction.
    type Outcome: Send;

    async fn handle(
        &self,
        append: &mut Append,
        commands: &[(BusinessId, &Self::Command)],
    ) -> sqlx::Result<Vec<Self::Outcome>>;
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("there is no such log")]
    NoSuchLog,
    /// Nothing was written.
    #[error("the command could not be started in time")]
    Busy,
    /// Only a retry with the same idempotency key can tell whether it was written.
    #[error("the outcome of the commit is unknown")]
    Unconfirmed,
    #[error("deciding the command panicked")]
    Panicked,
    #[error(transparent)]
    Failed(sqlx::Error),
}

pub struct GroupCommit<H: BatchHandler> {
    queues: Vec<mpsc::Sender<Submission<H>>>,
}

/// A command on its way to a writer, with the way back to its caller.
struct Submission<H: BatchHandler> {
    business_id: BusinessId,
    command: H::Command,
    deadline: Instant,
    reply: oneshot::Sender<Result<H::Outcome, WriteError>>,
}

struct Writer<H: BatchHandler> {
    log: EventLog,
    handler: Arc<H>,
    /// Submissions whose log was locked elsewhere, in their order of arrival.
    waiting: Vec<Submission<H>>,
}

impl<H: BatchHandler> GroupCommit<H> {
    /// The writers stop when this is dropped and their queues are empty.
    pub fn start(log: &EventLog, handler: H) -> Self {
        let handler = Arc::new(handler);
        let start_writer = |_| {
            let (sender, mut queue) = mpsc::channel(QUEUED_COMMANDS_MAX);
            let mut writer =
                Writer { log: log.clone(), handler: handler.clone(), waiting: Vec::new() };
            tokio::spawn(async move {
                while AssertUnwindSafe(writer.run(&mut queue)).catch_unwind().await.is_err() {
                    tracing::error!("a writer panicked, and is started again");
                }
            });
            sender
        };
        Self { queues: (0..WRITERS).map(start_writer).collect() }
    }

    /// Once queued, the command runs even if this future is dropped.
    pub async fn submit(
        &self,
        business_id: BusinessId,
        command: H::Command,
    ) -> Result<H::Outcome, WriteError> {
        let (reply, outcome) = oneshot::channel();
        // A business always has the same writer, so writers never compete for a head.
        let queue = &self.queues[usize::from(business_id.0.as_bytes()[15]) % WRITERS];
        let submission =
            Submission { business_id, command, deadline: Instant::now() + COMMAND_DEADLINE, reply };
        queue.try_send(submission).map_err(|_| WriteError::Busy)?;
        outcome.await.unwrap_or(Err(WriteError::Unconfirmed))
    }

    pub fn queue_depth(&self) -> usize {
        self.queues.iter().map(|queue| queue.max_capacity() - queue.capacity()).sum()
    }
}

impl<H: BatchHandler> Writer<H> {
    async fn run(&mut self, queue: &mut mpsc::Receiver<Submission<H>>) {
        loop {
            let mut batch = std::mem::take(&mut self.waiting);
            if !batch.is_empty() {
                timeout(BUSY_LOG_RETRY, queue.recv_many(&mut batch, BATCH_COMMANDS_MAX)).await.ok();
            } else if queue.recv_many(&mut batch, BATCH_COMMANDS_MAX).await == 0 {
                return;
            }
            let now = Instant::now();
            fail(batch.extract_if(.., |submission| submission.deadline < now), || WriteError::Busy);

            // After a rollback each command gets a transaction of its own, so only the culprit fails.
            if let Ok(Err(rolled_back)) = timeout(BATCH_TIMEOUT, self.write(batch)).await {
                for submission in rolled_back {
                    timeout(BATCH_TIMEOUT, self.write(vec![submission])).await.ok();
                }
            }
        }
    }

    /// Answers or requeues every submission, except that a failed batch of several is handed back.
    async fn write(&mut self, mut batch: Vec<Submission<H>>) -> Result<(), Vec<Submission<H>>> {
        let Some(deadline) = batch.iter().map(|submission| submission.deadline).max() else {
            return Ok(());
        };
        if deadline < Instant::now() {
            fail(batch, || WriteError::Busy);
            return Ok(());
        }
        let mut append = match Append::begin_for_writer(&self.log).await {
            Ok(append) => append,
            Err(error) => {
                tracing::warn!(%error, "a writer has no connection");
                fail(batch, || WriteError::Busy);
                return Ok(());
            }
        };
        // A panic is one more way for a command to fail, and must not take the writer with it.
        let decided = AssertUnwindSafe(self.decide(&mut append, &mut batch)).catch_unwind().await;
        let outcomes = match decided {
            Ok(Ok(outcomes)) => outcomes,
            _ if batch.len() > 1 => {
                metrics::counter!("lealtad_batches_split_total").increment(1);
                return Err(batch);
            }
            Ok(Err(error)) => {
                if let Some(submission) = batch.pop() {
                    submission.reply.send(Err(WriteError::Failed(error))).ok();
                }
                return Ok(());
            }
            Err(_panic) => {
                fail(batch, || WriteError::Panicked);
                return Ok(());
            }
        };
        if let Err(error) = append.commit().await {
            tracing::warn!(%error, "a commit was not confirmed");
            fail(batch, || WriteError::Unconfirmed);
            return Ok(());
        }
        if !batch.is_empty() {
            metrics::histogram!("lealtad_commit_batch_commands").record(batch.len() as f64);
        }
        for (submission, outcome) in batch.into_iter().zip(outcomes) {
            submission.reply.send(Ok(outcome)).ok();
        }
        Ok(())
    }

    /// Leaves in `batch` the submissions whose log it could lock, and returns their outcomes.
    async fn decide(
        &mut self,
        append: &mut Append,
        batch: &mut Vec<Submission<H>>,
    ) -> sqlx::Result<Vec<H::Outcome>> {
        let business_ids: Vec<BusinessId> =
            batch.iter().map(|submission| submission.business_id).collect();
        let locks = append.try_lock(&business_ids).await?;
        let mut waiting_per_log: HashMap<BusinessId, usize> = HashMap::new();
        for (submission, lock) in std::mem::take(batch).into_iter().zip(locks) {
            match lock {
                Lock::Held => batch.push(submission),
                Lock::NoSuchLog => fail([submission], || WriteError::NoSuchLog),
                Lock::Busy => {
                    let waiting = waiting_per_log.entry(submission.business_id).or_default();
                    *waiting += 1;
                    if *waiting <= WAITING_PER_BUSY_LOG_MAX {
                        self.waiting.push(submission);
                    } else {
                        fail([submission], || WriteError::Busy);
                    }
                }
            }
        }
        if batch.is_empty() {
            return Ok(Vec::new());
        }
        let commands: Vec<_> =
            batch.iter().map(|submission| (submission.business_id, &submission.command)).collect();
        let outcomes = self.handler.handle(append, &commands).await?;
        append.flush().await?;
        Ok(outcomes)
    }
}

fn fail<H: BatchHandler>(
    submissions: impl IntoIterator<Item = Submission<H>>,
    error: impl Fn() -> WriteError,
) {
    for submission in submissions {
        submission.reply.send(Err(error())).ok();
    }
}
