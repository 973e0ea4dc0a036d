//! The cards that customers have open.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lealtad_domain::BusinessId;
use lealtad_eventlog::Freshness;
use lealtad_projections::customer_card::{CardQuery, CardSearch, PublicCard, PublicCards};
use lealtad_service::Error;
use tokio::{
    sync::{Notify, watch},
    time::{interval, sleep},
};

use super::SWEEP_INTERVAL;

const REST: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Cards {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    watchers: HashMap<BusinessId, Vec<Watcher>>,
    changed: HashSet<BusinessId>,
    is_closed: bool,
}

#[derive(Clone)]
struct Watcher {
    query: CardQuery,
    /// `None` once the card is gone.
    card: watch::Sender<Option<PublicCard>>,
}

impl Cards {
    pub fn watch(
        &self,
        query: CardQuery,
        card: PublicCard,
    ) -> Result<watch::Receiver<Option<PublicCard>>, Error> {
        let mut state = self.lock();
        if state.is_closed {
            return Err(Error::Unavailable("the server is stopping".to_owned()));
        }
        let business_id = card.business_id;
        let (card, receiver) = watch::channel(Some(card));
        state.watchers.entry(business_id).or_default().push(Watcher { query, card });
        drop(state);
        // It may have changed since it was read.
        self.mark_changed(&[business_id]);
        Ok(receiver)
    }

    pub fn mark_changed(&self, business_ids: &[BusinessId]) {
        let State { watchers, changed, .. } = &mut *self.lock();
        changed.extend(business_ids.iter().filter(|id| watchers.contains_key(id)));
        if !changed.is_empty() {
            self.changed.notify_one();
        }
    }

    pub fn close(&self) {
        *self.lock() = State { is_closed: true, ..State::default() };
    }

    /// Runs until it is dropped.
    pub async fn run(&self, cards: &PublicCards) {
        let mut sweeps = interval(SWEEP_INTERVAL);
        loop {
            tokio::select! {
                () = self.changed.notified() => {}
                _ = sweeps.tick() => {
                    let State { watchers, changed, .. } = &mut *self.lock();
                    changed.extend(watchers.keys());
                }
            }
            if let Err(error) = self.refresh(cards).await {
                tracing::warn!(%error, "live cards were not refreshed; the next sweep takes them up");
            }
            sleep(REST).await;
        }
    }

    async fn refresh(&self, cards: &PublicCards) -> sqlx::Result<()> {
        let (business_ids, due) = self.take_due();
        if due.is_empty() {
            return Ok(());
        }
        let queries: Vec<&CardQuery> = due.iter().map(|watcher| &watcher.query).collect();
        let (found, behind) = cards.refresh(&business_ids, &queries).await?;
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
    fn take_due(&self) -> (Vec<BusinessId>, Vec<Watcher>) {
        let State { watchers, changed, .. } = &mut *self.lock();
        let (business_ids, mut due): (Vec<BusinessId>, _) = (changed.drain().collect(), Vec::new());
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
