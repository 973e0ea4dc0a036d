use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use lealtad_service::Error;

const RETRY_AFTER: Duration = Duration::from_secs(5);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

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
    warned_at: Option<Instant>,
    total: usize,
    by_holder: HashMap<K, usize>,
}

impl<K: Copy + Eq + Hash> Shares<K> {
    /// `what` is for the log, as in "too many uploads".
    pub fn new(what: &'static str, total_max: usize, each_max: usize) -> Self {
        let held =
            Arc::new(Mutex::new(Held { warned_at: None, total: 0, by_holder: HashMap::new() }));
        Self { what, total_max, each_max, held }
    }

    pub fn are_all_free(&self) -> bool {
        self.held.lock().unwrap_or_else(PoisonError::into_inner).total == 0
    }

    /// Without a holder, only the total counts.
    pub fn take(&self, holder: Option<K>) -> Result<Share<K>, Error> {
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        let has_had_enough =
            holder.and_then(|holder| held.by_holder.get(&holder)) >= Some(&self.each_max);
        if has_had_enough || held.total >= self.total_max {
            if held.warned_at.is_none_or(|at| at.elapsed() > WARNING_INTERVAL) {
                held.warned_at = Some(Instant::now());
                let whose = if has_had_enough { "one caller" } else { "the server" };
                tracing::warn!("{whose} has too many {}, and more are refused", self.what);
            }
            return Err(match has_had_enough {
                true => Error::RateLimited(RETRY_AFTER),
                false => Error::Unavailable(format!("too many {}", self.what)),
            });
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
