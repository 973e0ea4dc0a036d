//! Tells each open screen that its business has changed. The screen then reloads what it shows.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lealtad_service::{Error, Pulse, Service};
use tokio::{
    sync::{Notify, watch},
    time::{interval, sleep},
};
use uuid::Uuid;

use super::SWEEP_INTERVAL;

/// Each change costs every open screen a reload, so a burst of them is told as a few.
const REST: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Pulses {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    /// A pulse is `None` once its business is gone.
    watched: HashMap<Uuid, watch::Sender<Option<Pulse>>>,
    changed: HashSet<Uuid>,
    is_closed: bool,
}

impl Pulses {
    pub async fn watch(
        &self,
        service: &Service,
        business_id: Uuid,
    ) -> Result<watch::Receiver<Option<Pulse>>, Error> {
        let pulse = service.pulses(&[business_id]).await?.pop().ok_or(Error::BusinessNotFound)?;
        let mut state = self.lock();
        if state.is_closed {
            return Err(Error::Unavailable("the server is stopping".to_owned()));
        }
        let sender = state.watched.entry(business_id).or_insert(watch::Sender::new(Some(pulse)));
        let receiver = sender.subscribe();
        drop(state);
        // It may have changed since it was read.
        self.mark_changed(&[business_id]);
        Ok(receiver)
    }

    pub fn mark_changed(&self, business_ids: &[Uuid]) {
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
    pub async fn run(&self, service: &Service) {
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
            if let Err(error) = self.refresh(service).await {
                tracing::warn!(%error, "open screens were not told of changes; the next sweep will");
            }
            sleep(REST).await;
        }
    }

    async fn refresh(&self, service: &Service) -> Result<(), Error> {
        let due: Vec<Uuid> = self.lock().changed.drain().collect();
        if due.is_empty() {
            return Ok(());
        }
        let found = service.pulses(&due).await?.into_iter();
        let mut found: HashMap<Uuid, Pulse> = found.map(|it| (it.business_id, it)).collect();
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
