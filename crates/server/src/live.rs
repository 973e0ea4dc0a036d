//! Live cards. One task reads every watched card of the businesses that changed, in one statement,
//! so a stream holds no database connection and costs nothing while its business is quiet.

use std::{
    collections::{HashMap, HashSet},
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lealtad_eventlog::Freshness;
use lealtad_projections::{
    Reads,
    customer_card::{CardQuery, CardSearch, PublicCard},
};
use lealtad_service::Error;
use tokio::{
    sync::{Notify, watch},
    time::{interval, sleep},
};
use uuid::Uuid;

const STREAMS_MAX: usize = 1500;
const STREAMS_PER_NETWORK_MAX: usize = 150;
const RETRY_AFTER: Duration = Duration::from_secs(30);
const REST: Duration = Duration::from_millis(10);
/// For the hints that are lost.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Live {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    watchers: HashMap<Uuid, Vec<Watcher>>,
    changed: HashSet<Uuid>,
    is_closed: bool,
}

#[derive(Clone)]
struct Watcher {
    query: CardQuery,
    network: Option<IpAddr>,
    /// `None` once the card is gone.
    card: watch::Sender<Option<PublicCard>>,
}

impl Live {
    pub fn watch(
        &self,
        query: CardQuery,
        card: PublicCard,
        network: Option<IpAddr>,
    ) -> Result<watch::Receiver<Option<PublicCard>>, Error> {
        let mut state = self.lock();
        let open = || state.watchers.values().flatten().filter(|watcher| !watcher.card.is_closed());
        if state.is_closed || open().count() >= STREAMS_MAX {
            return Err(Error::Unavailable("too many live cards".to_owned()));
        }
        if network.is_some()
            && open().filter(|watcher| watcher.network == network).count()
                >= STREAMS_PER_NETWORK_MAX
        {
            return Err(Error::RateLimited(RETRY_AFTER));
        }
        let business_id = card.business_id;
        let (card, receiver) = watch::channel(Some(card));
        state.watchers.entry(business_id).or_default().push(Watcher { query, network, card });
        drop(state);
        // It may have changed since it was read.
        self.mark_changed(&[business_id]);
        Ok(receiver)
    }

    pub fn mark_changed(&self, business_ids: &[Uuid]) {
        let State { watchers, changed, .. } = &mut *self.lock();
        changed.extend(business_ids.iter().filter(|id| watchers.contains_key(id)));
        if !changed.is_empty() {
            self.changed.notify_one();
        }
    }

    /// Ends every stream, so that a server which is stopping need not wait for them.
    pub fn close(&self) {
        *self.lock() = State { is_closed: true, ..State::default() };
    }

    /// Runs until it is dropped.
    pub async fn run(&self, reads: &Reads) {
        let mut sweeps = interval(SWEEP_INTERVAL);
        loop {
            tokio::select! {
                () = self.changed.notified() => {}
                _ = sweeps.tick() => {
                    let State { watchers, changed, .. } = &mut *self.lock();
                    changed.extend(watchers.keys());
                }
            }
            if let Err(error) = self.refresh(reads).await {
                tracing::warn!(%error, "live cards were not refreshed; the next sweep takes them up");
            }
            sleep(REST).await;
        }
    }

    async fn refresh(&self, reads: &Reads) -> sqlx::Result<()> {
        let (business_ids, due) = self.take_due();
        if due.is_empty() {
            return Ok(());
        }
        let queries: Vec<&CardQuery> = due.iter().map(|watcher| &watcher.query).collect();
        let (found, behind) = reads.public_cards(&business_ids, &queries).await?;
        for (watcher, read) in due.iter().zip(found) {
            let shown_id = watcher.card.borrow().as_ref().map(|shown| shown.customer_id);
            let is_stale = read.freshness == Freshness::Stale;
            let now = match read.value {
                // A merge moves the id at once, and the stamps only when it has been projected.
                CardSearch::Found(card) if is_stale && shown_id != Some(card.customer_id) => {
                    continue;
                }
                CardSearch::Found(card) => Some(card),
                CardSearch::NoSuchCustomer | CardSearch::NoSuchBusiness => None,
                CardSearch::NotProjected => continue,
            };
            watcher.card.send_if_modified(|shown| std::mem::replace(shown, now) != *shown);
        }
        self.mark_changed(&behind);
        Ok(())
    }

    /// The businesses that changed, and their watchers.
    fn take_due(&self) -> (Vec<Uuid>, Vec<Watcher>) {
        let State { watchers, changed, .. } = &mut *self.lock();
        let (business_ids, mut due): (Vec<Uuid>, _) = (changed.drain().collect(), Vec::new());
        for &business_id in &business_ids {
            let mut remaining = watchers.remove(&business_id).unwrap_or_default();
            // Dropping the sender of a card that is gone ends its stream.
            remaining
                .retain(|watcher| !watcher.card.is_closed() && watcher.card.borrow().is_some());
            due.extend(remaining.iter().cloned());
            if !remaining.is_empty() {
                watchers.insert(business_id, remaining);
            }
        }
        (business_ids, due)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
