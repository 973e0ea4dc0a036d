use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use lealtad_domain::BusinessId;
use lealtad_service::Error;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// A queue for work of which only so much runs at once. Each business first queues with itself, so
/// however much it asks for, it holds only its own few places and others do not wait behind the rest.
pub struct Turns {
    what: &'static str,
    all: Arc<Semaphore>,
    each_max: usize,
    patience: Duration,
    by_business: Mutex<HashMap<BusinessId, Weak<Semaphore>>>,
}

/// Given back when dropped.
pub struct Turn {
    _permits: [OwnedSemaphorePermit; 2],
}

impl Turns {
    /// `what` is for the log, as in "too many replays".
    pub fn new(what: &'static str, total_max: usize, each_max: usize, patience: Duration) -> Self {
        let all = Arc::new(Semaphore::new(total_max));
        Self { what, all, each_max, patience, by_business: Mutex::default() }
    }

    pub async fn take(&self, business_id: BusinessId) -> Result<Turn, Error> {
        let wait = async {
            let own = self.queue_of(business_id).acquire_owned().await.ok()?;
            Some(Turn { _permits: [own, self.all.clone().acquire_owned().await.ok()?] })
        };
        let turn = timeout(self.patience, wait).await.ok().flatten();
        turn.ok_or_else(|| Error::Unavailable(format!("too many {}", self.what)))
    }

    fn queue_of(&self, business_id: BusinessId) -> Arc<Semaphore> {
        let mut queues = self.by_business.lock().unwrap_or_else(PoisonError::into_inner);
        queues.get(&business_id).and_then(Weak::upgrade).unwrap_or_else(|| {
            queues.retain(|_, queue| queue.strong_count() > 0);
            let queue = Arc::new(Semaphore::new(self.each_max));
            queues.insert(business_id, Arc::downgrade(&queue));
            queue
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use uuid::Uuid;

    use super::*;

    #[tokio::test]
    async fn a_business_that_asks_for_every_turn_leaves_one_for_another() {
        let turns = Turns::new("tests", 2, 1, Duration::from_secs(60));
        let [big, small, third] = [1, 2, 3].map(Uuid::from_u128).map(BusinessId);
        let first = turns.take(big).await.unwrap();
        let (mut second, mut other) = (turns.take(big).boxed(), turns.take(third).boxed());
        assert!((&mut second).now_or_never().is_none());

        let _small = turns.take(small).now_or_never().unwrap().unwrap();
        assert!((&mut other).now_or_never().is_none());
        drop(first);
        let _third = other.now_or_never().unwrap().unwrap();
        assert!(second.now_or_never().is_none());
    }
}
