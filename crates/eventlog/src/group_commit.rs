//! Many commands, one durable commit. A writer takes whatever is waiting and never sleeps to fill a
//! batch, so batches grow with the load and an idle server answers at once.

use std::{collections::HashMap, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use async_trait::async_trait;
use futures_util::FutureExt;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout},
};
use uuid::Uuid;

use crate::{Append, EventLog, Lock};

/// Each has a connection of its own.
pub const WRITERS: usize = 2;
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
        commands: &[(Uuid, &Self::Command)],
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
    queues: Vec<mpsc::Sender<Job<H>>>,
}

struct Job<H: BatchHandler> {
    business_id: Uuid,
    command: H::Command,
    deadline: Instant,
    reply: oneshot::Sender<Result<H::Outcome, WriteError>>,
}

struct Writer<H: BatchHandler> {
    log: EventLog,
    handler: Arc<H>,
    /// Jobs whose log was locked elsewhere, in their order of arrival.
    waiting: Vec<Job<H>>,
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
        business_id: Uuid,
        command: H::Command,
    ) -> Result<H::Outcome, WriteError> {
        let (reply, outcome) = oneshot::channel();
        // A business always has the same writer, so writers never compete for a head.
        let queue = &self.queues[usize::from(business_id.as_bytes()[15]) % WRITERS];
        let job = Job { business_id, command, deadline: Instant::now() + COMMAND_DEADLINE, reply };
        queue.try_send(job).map_err(|_| WriteError::Busy)?;
        outcome.await.unwrap_or(Err(WriteError::Unconfirmed))
    }

    pub fn queue_depth(&self) -> usize {
        self.queues.iter().map(|queue| queue.max_capacity() - queue.capacity()).sum()
    }
}

impl<H: BatchHandler> Writer<H> {
    async fn run(&mut self, queue: &mut mpsc::Receiver<Job<H>>) {
        loop {
            let mut batch = std::mem::take(&mut self.waiting);
            if !batch.is_empty() {
                timeout(BUSY_LOG_RETRY, queue.recv_many(&mut batch, BATCH_COMMANDS_MAX)).await.ok();
            } else if queue.recv_many(&mut batch, BATCH_COMMANDS_MAX).await == 0 {
                return;
            }
            let now = Instant::now();
            fail(batch.extract_if(.., |job| job.deadline < now), || WriteError::Busy);

            // After a rollback each command gets a transaction of its own, so only the culprit fails.
            if let Ok(Err(rolled_back)) = timeout(BATCH_TIMEOUT, self.write(batch)).await {
                for job in rolled_back {
                    timeout(BATCH_TIMEOUT, self.write(vec![job])).await.ok();
                }
            }
        }
    }

    /// Answers or requeues every job, except that a failed batch of several is handed back.
    async fn write(&mut self, mut batch: Vec<Job<H>>) -> Result<(), Vec<Job<H>>> {
        let Some(deadline) = batch.iter().map(|job| job.deadline).max() else { return Ok(()) };
        if deadline < Instant::now() {
            fail(batch, || WriteError::Busy);
            return Ok(());
        }
        let mut append = match self.log.begin_for_writer().await {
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
            failure => {
                let error = failure
                    .ok()
                    .and_then(Result::err)
                    .map_or(WriteError::Panicked, WriteError::Failed);
                batch.pop().map(|job| job.reply.send(Err(error)));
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
        for (job, outcome) in batch.into_iter().zip(outcomes) {
            job.reply.send(Ok(outcome)).ok();
        }
        Ok(())
    }

    /// Leaves in `batch` the jobs whose log it could lock, and returns their outcomes.
    async fn decide(
        &mut self,
        append: &mut Append,
        batch: &mut Vec<Job<H>>,
    ) -> sqlx::Result<Vec<H::Outcome>> {
        let business_ids: Vec<Uuid> = batch.iter().map(|job| job.business_id).collect();
        let locks = append.try_lock(&business_ids).await?;
        let mut waiting_per_log: HashMap<Uuid, usize> = HashMap::new();
        for (job, lock) in std::mem::take(batch).into_iter().zip(locks) {
            match lock {
                Lock::Held => batch.push(job),
                Lock::NoSuchLog => fail([job], || WriteError::NoSuchLog),
                Lock::Busy => match waiting_per_log
                    .entry(job.business_id)
                    .and_modify(|count| *count += 1)
                    .or_insert(1)
                {
                    ..=WAITING_PER_BUSY_LOG_MAX => self.waiting.push(job),
                    _ => fail([job], || WriteError::Busy),
                },
            }
        }
        if batch.is_empty() {
            return Ok(Vec::new());
        }
        let commands: Vec<_> = batch.iter().map(|job| (job.business_id, &job.command)).collect();
        let outcomes = self.handler.handle(append, &commands).await?;
        append.flush().await?;
        Ok(outcomes)
    }
}

fn fail<H: BatchHandler>(jobs: impl IntoIterator<Item = Job<H>>, error: impl Fn() -> WriteError) {
    for job in jobs {
        job.reply.send(Err(error())).ok();
    }
}
