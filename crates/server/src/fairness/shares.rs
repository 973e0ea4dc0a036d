use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use lealtad_service::Error;

const RETRY_AFTER: Duration = Duration::from_secs(5);

/// A number of places, of which each holder may take only some. Nobody waits for one.
pub struct Shares<K> {
    what: &'static str,
    total_max: usize,
    each_max: usize,
    held: Arc<Mutex<Held<K>>>,
}

/// Given back when dropped.
pub struct Share<K: Eq + Hash> {
    holder: Option<K>,
    held: Arc<Mutex<Held<K>>>,
}

struct Held<K> {
    total: usize,
    by_holder: HashMap<K, usize>,
}

impl<K: Copy + Eq + Hash> Shares<K> {
    /// `what` is for the log, as in "too many uploads".
    pub fn new(what: &'static str, total_max: usize, each_max: usize) -> Self {
        let held = Arc::new(Mutex::new(Held { total: 0, by_holder: HashMap::new() }));
        Self { what, total_max, each_max, held }
    }

    /// Without a holder, only the total counts.
    pub fn take(&self, holder: Option<K>) -> Result<Share<K>, Error> {
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        if holder.and_then(|holder| held.by_holder.get(&holder)) >= Some(&self.each_max) {
            return Err(Error::RateLimited(RETRY_AFTER));
        }
        if held.total >= self.total_max {
            return Err(Error::Unavailable(format!("too many {}", self.what)));
        }
        held.total += 1;
        if let Some(holder) = holder {
            *held.by_holder.entry(holder).or_default() += 1;
        }
        Ok(Share { holder, held: self.held.clone() })
    }
}

impl<K: Eq + Hash> Drop for Share<K> {
    fn drop(&mut self) {
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.total -= 1;
        if let Some(holder) = self.holder.take()
            && let Some(count @ 2..) = held.by_holder.remove(&holder)
        {
            held.by_holder.insert(holder, count - 1);
        }
    }
}
