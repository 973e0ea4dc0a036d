//! The write side's state of the businesses that one append has locked. A stream is loaded before it
//! is read or added to, so nothing ever decides from an empty state by mistake.

use foldhash::{HashMap, HashSet};

use lealtad_domain::{
    BusinessId, CustomerRef, Event, Ledger, SNAPSHOT_VERSION, Stream, business::Business,
    customer::Customer, survey::Survey,
};
use lealtad_eventlog::{Actor, Append, EventLog, Snapshot, read};
use sqlx::PgExecutor;

use super::remembered::Remembered;
use crate::stored;

/// A longer log is not folded inside a batch, where other businesses would wait for it.
const QUICK_FOLD_EVENTS: i64 = 500;

#[derive(Default)]
pub(crate) struct Ledgers {
    ledgers: HashMap<BusinessId, Ledger>,
    loaded: HashSet<(BusinessId, Stream)>,
    changed: HashSet<(BusinessId, Stream)>,
}

/// A ledger folded from the first event of its log.
#[derive(Default)]
struct Folded {
    ledger: Ledger,
    position: i64,
}

impl Ledgers {
    /// Starts with those of these businesses' states that are still good.
    pub(super) fn recalled(
        remembered: &Remembered,
        append: &Append,
        ids: impl Iterator<Item = BusinessId>,
    ) -> Self {
        let mut recalled = Self::default();
        for id in ids {
            if !recalled.ledgers.contains_key(&id)
                && let Some(business) = remembered.take(append.head(id))
            {
                recalled.ledgers.insert(id, Ledger { business, ..Ledger::default() });
                recalled.loaded.insert((id, Stream::Business));
            }
        }
        recalled
    }

    /// Those whose own state is loaded, as they stand at their heads.
    pub(super) fn into_businesses(self) -> impl Iterator<Item = (BusinessId, Business)> {
        let is_loaded = move |id: &BusinessId| self.loaded.contains(&(*id, Stream::Business));
        self.ledgers
            .into_iter()
            .filter(move |(id, _)| is_loaded(id))
            .map(|(id, ledger)| (id, ledger.business))
    }

    /// Brings in the snapshots of these streams. A business that has lost one is folded from its log.
    pub async fn load(
        &mut self,
        append: &mut Append,
        wanted: Vec<(BusinessId, Stream)>,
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
        wanted: Vec<(BusinessId, Stream)>,
    ) -> sqlx::Result<HashSet<BusinessId>> {
        let mut slow = HashSet::default();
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
        mut wanted: Vec<(BusinessId, Stream)>,
    ) -> sqlx::Result<HashSet<BusinessId>> {
        wanted.retain(|&stream| self.loaded.insert(stream));
        if wanted.is_empty() {
            return Ok(HashSet::default());
        }
        let names: Vec<_> = wanted.iter().map(|(id, stream)| (*id, stream.to_string())).collect();
        let mut lost: HashSet<(BusinessId, Stream)> = wanted.into_iter().collect();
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

    pub async fn business(
        &mut self,
        append: &mut Append,
        id: BusinessId,
    ) -> sqlx::Result<&Business> {
        Ok(&self.with_stream(append, id, Stream::Business).await?.business)
    }

    pub async fn survey(&mut self, append: &mut Append, id: BusinessId) -> sqlx::Result<&Survey> {
        Ok(&self.with_stream(append, id, Stream::Survey).await?.survey)
    }

    pub async fn card(
        &mut self,
        append: &mut Append,
        id: BusinessId,
        customer: CustomerRef,
    ) -> sqlx::Result<Customer> {
        Ok(self.with_stream(append, id, Stream::Customer(customer)).await?.customer(customer))
    }

    /// Chains events to a locked log, and brings the state up to them.
    pub async fn push(
        &mut self,
        append: &mut Append,
        id: BusinessId,
        actor: &Actor,
        events: &[Event],
    ) -> sqlx::Result<()> {
        for event in events {
            if let Event::Customer(..) = event {
                // A card follows its events under the business's rules.
                self.with_stream(append, id, Stream::Business).await?;
            }
            for stream in Ledger::streams_changed_by(event) {
                if Ledger::begins(event, stream) {
                    self.loaded.insert((id, stream));
                }
                self.with_stream(append, id, stream).await?;
                self.changed.insert((id, stream));
            }
            let moment = stored::push(append, id, actor, event);
            self.ledgers.entry(id).or_default().evolve(event, moment);
        }
        Ok(())
    }

    async fn with_stream(
        &mut self,
        append: &mut Append,
        id: BusinessId,
        stream: Stream,
    ) -> sqlx::Result<&Ledger> {
        if !self.loaded.contains(&(id, stream)) {
            // Boxed, or every command's future would carry room for a fold that it rarely makes.
            Box::pin(self.load(append, vec![(id, stream)])).await?;
        }
        Ok(self.ledgers.entry(id).or_default())
    }

    pub(super) fn has_changed(&self, id: BusinessId, stream: Stream) -> bool {
        self.changed.contains(&(id, stream))
    }

    /// For a dry run: counts customers whom an earlier transaction would have enrolled.
    pub fn suppose_enrolled(&mut self, business_id: BusinessId, customers: u32) {
        self.ledgers.entry(business_id).or_default().business.customer_count += customers;
    }

    pub fn save(&mut self, append: &mut Append) {
        for (business_id, stream) in self.changed.drain() {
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
        business_id: BusinessId,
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
        id: BusinessId,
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

/// Makes a business's snapshots again. Its writes wait only while they are saved.
pub async fn rebuild_snapshots(log: &EventLog, business_id: BusinessId) -> sqlx::Result<()> {
    let mut folded = Folded::default();
    while folded.follow_a_page(log.pool(), business_id).await? {}
    let mut append = Append::begin(log).await?;
    if append.lock(business_id).await? {
        let mut ledgers = Ledgers::default();
        ledgers.restore(&mut append, business_id, folded).await?;
        ledgers.save(&mut append);
    }
    append.commit().await
}

/// As the last commit left it, with no lock. `None` while its snapshot is lost or outdated.
pub(crate) async fn saved_business(
    database: impl PgExecutor<'_>,
    id: BusinessId,
) -> sqlx::Result<Option<Business>> {
    let saved = Snapshot::find(database, id, &Stream::Business.to_string()).await?;
    let mut ledger = Ledger::default();
    let is_restored = saved.is_some_and(|saved| {
        saved.version == SNAPSHOT_VERSION && ledger.restore(Stream::Business, &saved.state).is_ok()
    });
    Ok(is_restored.then_some(ledger.business))
}

/// Adds one event inside a transaction of the caller's, on a locked log.
pub(crate) async fn append_alone(
    append: &mut Append,
    business_id: BusinessId,
    actor: &Actor,
    event: Event,
) -> sqlx::Result<()> {
    let mut ledgers = Ledgers::default();
    ledgers.push(append, business_id, actor, &[event]).await?;
    ledgers.save(append);
    Ok(())
}

fn missing_event(position: i64) -> sqlx::Error {
    sqlx::Error::Decode(format!("event {position} is missing from the log").into())
}
