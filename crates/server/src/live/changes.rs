//! Tells each open screen that its business has changed. The screen then reloads what it shows.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lealtad_domain::BusinessId;
use lealtad_pool::Pool;
use lealtad_service::{Error, latest_change::LatestChange};
use tokio::{
    sync::{Notify, watch},
    time::{interval, sleep},
};

use super::SWEEP_INTERVAL;

/// Each change costs every open screen a reload, so a burst of them is told as a few.
const REST: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Changes {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    /// `None` once its business is gone.
    watched: HashMap<BusinessId, watch::Sender<Option<LatestChange>>>,
    changed: HashSet<BusinessId>,
    is_closed: bool,
}

impl Changes {
    pub async fn watch(
        &self,
        pool: &Pool,
        business_id: BusinessId,
    ) -> Result<watch::Receiver<Option<LatestChange>>, Error> {
        let latest =
            LatestChange::of(pool, &[business_id]).await?.pop().ok_or(Error::BusinessNotFound)?;
        let mut state = self.lock();
        if state.is_closed {
            return Err(Error::Unavailable("the server is stopping".to_owned()));
        }
        let sender = state.watched.entry(business_id).or_insert(watch::Sender::new(Some(latest)));
        let receiver = sender.subscribe();
        drop(state);
        // It may have changed since it was read.
        self.mark_changed(&[business_id]);
        Ok(receiver)
    }

    pub fn mark_changed(&self, business_ids: &[BusinessId]) {
        let State { watched, changed, .. } = &mut *self.lock();
        changed.extend(business_ids.iter().filter(|id| watched.contains_key(id)));
        if !changed.is_empty() {
            self.changed.notify_one();
        }
    }

    pub fn close(&self) {
        *self.lock() = State { is_closed: true, ..State::default() };
    }

    /// Runs until it is dropped.
    pub async fn run(&self, pool: &Pool) {
        let mut sweeps = interval(SWEEP_INTERVAL);
        loop {
            tokio::select! {
                () = self.changed.notified() => {}
                _ = sweeps.tick() => {
                    let State { watched, changed, .. } = &mut *self.lock();
                    watched.retain(|_, sender| !sender.is_closed());
                    changed.extend(watched.keys());
                }
            }
            if let Err(error) = self.refresh(pool).await {
                tracing::warn!(%error, "open screens were not told of changes; the next sweep will");
            }
            sleep(REST).await;
        }
    }

    async fn refresh(&self, pool: &Pool) -> Result<(), Error> {
        let due: Vec<BusinessId> = self.lock().changed.drain().collect();
        if due.is_empty() {
            return Ok(());
        }
        let found = LatestChange::of(pool, &due).await?.into_iter();
        let mut found: HashMap<BusinessId, LatestChange> =
            found.map(|it| (it.business_id, it)).collect();
        let state = self.lock();
        for (id, sender) in due.iter().filter_map(|id| state.watched.get_key_value(id)) {
            let now = found.remove(id);
            sender.send_if_modified(|told| std::mem::replace(told, now) != *told);
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
