//! The write side's state of the businesses that one append has locked.

use std::collections::{HashMap, HashSet};

use lealtad_domain::{
    Command, Ledger, Refusal, SNAPSHOT_VERSION, Stream, business::BusinessCommand,
    customer::CustomerCommand,
};
use lealtad_eventlog::{Actor, Append, EventLog, Snapshot, read};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{Contact, Details, Result, Service, stored};

/// A longer log is not folded inside a batch, where other businesses would wait for it.
const QUICK_FOLD_EVENTS: i64 = 500;

#[derive(Default)]
pub(crate) struct Ledgers {
    ledgers: HashMap<Uuid, Ledger>,
    loaded: HashSet<(Uuid, Stream)>,
    changed: HashSet<(Uuid, Stream)>,
}

/// A ledger folded from the first event of its log.
#[derive(Default)]
struct Folded {
    ledger: Ledger,
    position: i64,
}

impl Ledgers {
    /// Brings in the snapshots of these streams. A business that has lost one is folded from its log.
    pub async fn load(
        &mut self,
        append: &mut Append,
        wanted: Vec<(Uuid, Stream)>,
    ) -> sqlx::Result<()> {
        for business_id in self.load_snapshots(append, wanted).await? {
            self.restore(append, business_id, Folded::default()).await?;
        }
        Ok(())
    }

    /// The same, but it returns the businesses whose fold would be slow, and leaves them unloaded.
    pub async fn load_quickly(
        &mut self,
        append: &mut Append,
        wanted: Vec<(Uuid, Stream)>,
    ) -> sqlx::Result<HashSet<Uuid>> {
        let mut slow = HashSet::new();
        for business_id in self.load_snapshots(append, wanted).await? {
            if append.head(business_id).position > QUICK_FOLD_EVENTS {
                slow.insert(business_id);
            } else {
                self.restore(append, business_id, Folded::default()).await?;
            }
        }
        Ok(slow)
    }

    /// Returns the businesses that lack one.
    async fn load_snapshots(
        &mut self,
        append: &mut Append,
        mut wanted: Vec<(Uuid, Stream)>,
    ) -> sqlx::Result<HashSet<Uuid>> {
        wanted.retain(|&stream| self.loaded.insert(stream));
        if wanted.is_empty() {
            return Ok(HashSet::new());
        }
        let names: Vec<_> = wanted.iter().map(|(id, stream)| (*id, stream.to_string())).collect();
        let mut lost: HashSet<(Uuid, Stream)> = wanted.into_iter().collect();
        for snapshot in append.load_snapshots(names.into_iter()).await? {
            let ledger = self.ledgers.entry(snapshot.business_id).or_default();
            if let Ok(stream) = snapshot.stream.parse()
                && snapshot.version == SNAPSHOT_VERSION
                && ledger.restore(stream, &snapshot.state).is_ok()
            {
                lost.remove(&(snapshot.business_id, stream));
            }
        }
        Ok(lost.into_iter().map(|(id, _)| id).collect())
    }

    pub fn of(&self, business_id: Uuid) -> &Ledger {
        &self.ledgers[&business_id]
    }

    /// Decides a command, and chains its events to a locked log.
    pub fn perform(
        &mut self,
        append: &mut Append,
        id: Uuid,
        actor: &Actor,
        command: &Command,
    ) -> Result<(), Refusal> {
        let ledger = self.ledgers.entry(id).or_default();
        for event in &ledger.decide(command, append.now(id))? {
            ledger.evolve(event, stored::push(append, id, actor, event));
            for stream in Ledger::streams_changed_by(event) {
                self.loaded.insert((id, stream));
                self.changed.insert((id, stream));
            }
        }
        Ok(())
    }

    /// Enrols a customer with what they bring. Only the first step can be refused.
    pub fn enroll(
        &mut self,
        append: &mut Append,
        actor: &Actor,
        contact: &Contact,
        details: &Details,
    ) -> Result<(), Refusal> {
        let steps = [
            CustomerCommand::EnrollCustomer,
            CustomerCommand::GiveOpeningBalance(details.opening_balance),
            CustomerCommand::ChoosePromotions(details.accepts_promotions),
        ];
        let mut commands =
            steps.into_iter().map(|step| Command::Customer(contact.customer(), step));
        commands.try_for_each(|command| self.perform(append, contact.business_id, actor, &command))
    }

    /// For a dry run: counts customers whom an earlier transaction would have enrolled.
    pub fn suppose_enrolled(&mut self, business_id: Uuid, customers: u32) {
        self.ledgers.entry(business_id).or_default().business.customer_count += customers;
    }

    pub fn save(self, append: &mut Append) {
        for (business_id, stream) in self.changed {
            append.save_snapshot(Snapshot {
                business_id,
                stream: stream.to_string(),
                version: SNAPSHOT_VERSION,
                state: self.ledgers[&business_id].snapshot(stream),
            });
        }
    }

    /// Folds the rest of a locked log and replaces all its snapshots.
    async fn restore(
        &mut self,
        append: &mut Append,
        business_id: Uuid,
        mut folded: Folded,
    ) -> sqlx::Result<()> {
        append.flush().await?;
        while folded.follow_a_page(append.connection(), business_id).await? {}
        if folded.position != append.head(business_id).position {
            return Err(missing_event(folded.position + 1));
        }
        append.discard_snapshots(business_id).await?;
        let streams: Vec<_> = folded.ledger.streams().map(|stream| (business_id, stream)).collect();
        self.loaded.extend(&streams);
        self.changed.extend(streams);
        self.ledgers.insert(business_id, folded.ledger);
        Ok(())
    }
}

impl Folded {
    /// True when more may follow.
    async fn follow_a_page(
        &mut self,
        database: impl PgExecutor<'_>,
        id: Uuid,
    ) -> sqlx::Result<bool> {
        let page = read::page(database, id, self.position, i64::MAX).await?;
        for recorded in &page {
            if recorded.position != self.position + 1 {
                return Err(missing_event(self.position + 1));
            }
            let (event, moment) = stored::decode_or_fail(recorded)?;
            self.ledger.evolve(&event, moment);
            self.position = moment.position;
        }
        Ok(page.len() == read::PAGE_EVENTS as usize)
    }
}

impl Service {
    pub async fn rebuild_snapshots(&self, business_id: Uuid) -> Result<()> {
        Ok(rebuild_snapshots(&self.log, business_id).await?)
    }
}

/// Makes a business's snapshots again. Its writes wait only while they are saved.
pub(super) async fn rebuild_snapshots(log: &EventLog, business_id: Uuid) -> sqlx::Result<()> {
    let mut folded = Folded::default();
    while folded.follow_a_page(log.pool(), business_id).await? {}
    let mut append = log.begin().await?;
    if append.lock(business_id).await? {
        let mut ledgers = Ledgers::default();
        ledgers.restore(&mut append, business_id, folded).await?;
        ledgers.save(&mut append);
    }
    append.commit().await
}

/// Runs a rare command inside a transaction of the caller's, on a locked log.
pub(crate) async fn run_alone(
    append: &mut Append,
    business_id: Uuid,
    actor: &Actor,
    command: BusinessCommand,
) -> Result<()> {
    let mut ledgers = Ledgers::default();
    ledgers.load(append, vec![(business_id, Stream::Business)]).await?;
    ledgers.perform(append, business_id, actor, &Command::Business(command))?;
    ledgers.save(append);
    Ok(())
}

fn missing_event(position: i64) -> sqlx::Error {
    sqlx::Error::Decode(format!("event {position} is missing from the log").into())
}
