//! A reactor's jobs and its checkpoint commit together under the checkpoint's lock, so each event
//! is reacted to once, whatever the number of servers. Unlike a projection it is never rebuilt.

mod checkpoints;
mod kinds;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use checkpoints::{Checkpoint, Paused, Scope};
pub use checkpoints::{PausedReactor, ReactorStatus, reactors_behind};
use kinds::Reaction;
pub use kinds::{Logs, Notifier, Reactor};
use lealtad_eventlog::{Decoded, EventLog, Recorded, read};
use lealtad_ids::BusinessId;
use lealtad_pool::{Connection, is_transient};
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::{Queue, queue};

const SWEEP_INTERVAL: Duration = Duration::from_secs(4);
/// Under load this makes the rounds fewer and larger.
const REST: Duration = Duration::from_millis(50);
const ROUND_EVENTS_MAX: i64 = 2000;
const ROUND_LOGS_MAX: usize = 1000;

pub struct Reactors<E> {
    log: EventLog,
    queue: Arc<Queue>,
    decode: fn(&Recorded) -> Result<E, String>,
    subscribers: Vec<Subscriber<E>>,
}

struct Subscriber<E> {
    name: &'static str,
    scope: Scope,
    react: fn(BusinessId) -> Box<dyn Reaction<E>>,
}

impl<E: Send + Sync + 'static> Reactors<E> {
    pub fn new(
        log: EventLog,
        queue: Arc<Queue>,
        decode: fn(&Recorded) -> Result<E, String>,
    ) -> Self {
        Self { log, queue, decode, subscribers: Vec::new() }
    }

    /// The first time that a reactor is added to a database, it starts from the end of every log.
    pub async fn add<R: Reactor<E>>(&mut self) -> sqlx::Result<()> {
        let scope = Scope { logs: R::FOLLOWS, needs_starting: false };
        self.list(Subscriber { name: R::NAME, scope, react: kinds::reaction_of::<E, R> });
        checkpoints::subscribe(self.log.pool(), R::NAME, R::FOLLOWS).await
    }

    pub fn add_notifier<N: Notifier<E>>(&mut self) {
        let scope = Scope { logs: Logs::OfBusinesses, needs_starting: true };
        self.list(Subscriber { name: N::NAME, scope, react: kinds::notification_by::<E, N> });
    }

    fn list(&mut self, new: Subscriber<E>) {
        let is_named_twice = self.subscribers.iter().any(|subscriber| subscriber.name == new.name);
        assert!(!is_named_twice, "two reactors are named {}", new.name);
        self.subscribers.push(new);
    }

    /// Runs until it is dropped, which is safe at any point. Any number of servers may run it.
    pub async fn run(&self) {
        let (mut hints, mut sweeps) = (self.log.hints(), interval(SWEEP_INTERVAL));
        sweeps.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let outcome = tokio::select! {
                _ = sweeps.tick() => self.sweep().await,
                hint = hints.recv() => {
                    let mut grown: HashSet<BusinessId> = hint.unwrap_or_default().iter().copied().collect();
                    while let Ok(hint) = hints.try_recv() {
                        grown.extend(hint.iter());
                    }
                    self.follow(&grown).await
                }
            };
            if let Err(error) = outcome {
                tracing::warn!(%error, "reacting failed; the next sweep takes it up");
            }
            sleep(REST).await;
        }
    }

    pub async fn status(&self) -> sqlx::Result<Vec<ReactorStatus>> {
        let mut all = Vec::new();
        for subscriber in &self.subscribers {
            all.push(
                checkpoints::status(self.log.pool(), subscriber.name, subscriber.scope).await?,
            );
        }
        Ok(all)
    }

    async fn follow(&self, grown: &HashSet<BusinessId>) -> sqlx::Result<()> {
        for subscriber in &self.subscribers {
            let logs: Vec<BusinessId> =
                grown.iter().copied().filter(|&id| Logs::of(id) == subscriber.scope.logs).collect();
            self.advance(subscriber, &logs, Paused::Leave).await?;
        }
        Ok(())
    }

    /// Finds what no hint announced, and tries the paused logs again.
    async fn sweep(&self) -> sqlx::Result<()> {
        for subscriber in &self.subscribers {
            let logs =
                checkpoints::behind(self.log.pool(), subscriber.name, subscriber.scope).await?;
            self.advance(subscriber, &logs, Paused::Retry).await?;
        }
        Ok(())
    }

    /// After a lasting failure each log gets rounds of its own, so only the culprit is paused.
    async fn advance(
        &self,
        subscriber: &Subscriber<E>,
        logs: &[BusinessId],
        paused: Paused,
    ) -> sqlx::Result<()> {
        for logs in logs.chunks(ROUND_LOGS_MAX) {
            match self.catch_up(subscriber, logs, paused).await {
                Err(error) if !is_transient(&error) => {}
                outcome => {
                    outcome?;
                    continue;
                }
            }
            for &log in logs {
                match self.catch_up(subscriber, &[log], paused).await {
                    Err(error) if !is_transient(&error) => {
                        let reason = error.to_string();
                        checkpoints::pause(self.log.pool(), subscriber.name, log, &reason).await?
                    }
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }

    async fn catch_up(
        &self,
        subscriber: &Subscriber<E>,
        logs: &[BusinessId],
        paused: Paused,
    ) -> sqlx::Result<()> {
        let mut logs = logs.to_vec();
        while let Some(stuck) = self.round(subscriber, &logs, paused).await? {
            // Or a long log that is stuck would fill every round, and hide the others.
            logs.retain(|id| !stuck.contains(id));
        }
        Ok(())
    }

    /// `None` when it reached the end of every log. Otherwise, the logs on which it got stuck.
    async fn round(
        &self,
        subscriber: &Subscriber<E>,
        logs: &[BusinessId],
        paused: Paused,
    ) -> sqlx::Result<Option<Vec<BusinessId>>> {
        if !subscriber.scope.needs_starting {
            checkpoints::create_missing(self.log.pool(), subscriber.name, logs).await?;
        } else if !checkpoints::has_started_on_any(self.log.pool(), subscriber.name, logs).await? {
            return Ok(None);
        }
        let mut transaction = self.log.pool().begin().await?;
        let reached = checkpoints::lock(&mut transaction, subscriber.name, logs, paused).await?;
        let events = read::after_each(&mut *transaction, &reached, ROUND_EVENTS_MAX).await?;

        let reached: HashMap<BusinessId, i64> = reached.into_iter().collect();
        let (mut moved, mut jobs) = (Vec::new(), Vec::new());
        for of_one_log in events.chunk_by(|one, next| one.business_id == next.business_id) {
            let business_id = of_one_log[0].business_id;
            let mut checkpoint =
                Checkpoint { business_id, position: reached[&business_id], paused_reason: None };
            let mut reaction = (subscriber.react)(business_id);
            for recorded in of_one_log {
                if let Err(reason) = self.take_in(&mut *reaction, checkpoint.position, recorded) {
                    checkpoint.paused_reason = Some(reason);
                    break;
                }
                checkpoint.position = recorded.position;
            }
            jobs.extend(reaction.into_jobs(&mut transaction).await?);
            moved.push(checkpoint);
        }

        queue::insert(&mut transaction, &jobs).await?;
        checkpoints::save(&mut transaction, subscriber.name, &moved).await?;
        transaction.commit().await?;
        if !jobs.is_empty() {
            self.queue.wake();
        }
        let stuck = moved.iter().filter(|it| it.paused_reason.is_some()).map(|it| it.business_id);
        Ok((events.len() as i64 == ROUND_EVENTS_MAX).then(|| stuck.collect()))
    }

    fn take_in(
        &self,
        reaction: &mut dyn Reaction<E>,
        previous: i64,
        recorded: &Recorded,
    ) -> Result<(), String> {
        let event =
            Decoded::next(previous, recorded, self.decode).map_err(|error| error.to_string())?;
        catch_unwind(AssertUnwindSafe(|| reaction.take_in(&event)))
            .map_err(|_| format!("reacting to event {} panicked", event.position))
    }
}

/// Makes a notifier follow a log past `position`, unless it does already. Call it under the log's
/// lock, in the transaction that stores a subscriber.
pub async fn start_notifying<E, N: Notifier<E>>(
    connection: &mut Connection,
    business_id: BusinessId,
    position: i64,
) -> sqlx::Result<()> {
    checkpoints::start(connection, N::NAME, business_id, position).await
}
