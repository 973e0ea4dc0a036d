//! Slows the guessing of passwords without letting a stranger lock an owner out: an address that
//! keeps failing is refused, while failures from everywhere only delay the next attempt.

use std::{
    net::IpAddr,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use lealtad_domain::values::Email;
use quick_cache::unsync::Cache;

use crate::{Error, Result};

const WINDOW: Duration = Duration::from_secs(15 * 60);
const FAILURES_PER_ADDRESS_MAX: u32 = 10;
const FAILURES_BEFORE_DELAY: u32 = 20;
const DELAY: Duration = Duration::from_secs(1);
const COUNTS_KEPT: usize = 20_000;

/// A password, with one address or, for the count from everywhere, none. Its hash stands for it, so
/// that a reset lifts the lock on every server; where there is no account, the e-mail does.
type Key = (String, Option<IpAddr>);

pub(crate) struct Failures(Mutex<Cache<Key, Count>>);

/// Counted as a failure from its start, so that parallel guesses gain nothing.
pub(super) struct Attempt<'a> {
    failures: &'a Failures,
    keys: Vec<Key>,
}

#[derive(Clone, Copy)]
struct Count {
    failures: u32,
    since: Instant,
}

impl Failures {
    pub(super) async fn attempt(
        &self,
        email: &Email,
        password_hash: Option<&str>,
        address: Option<IpAddr>,
    ) -> Result<Attempt<'_>> {
        if address.is_none() {
            return Ok(Attempt { failures: self, keys: Vec::new() });
        }
        let guessed = password_hash.unwrap_or(email.as_str());
        let [here, anywhere] = [address, None].map(|address| (guessed.to_owned(), address));
        let count = self.count(&here);
        if count.failures > FAILURES_PER_ADDRESS_MAX {
            return Err(Error::RateLimited(WINDOW.saturating_sub(count.since.elapsed())));
        }
        if self.count(&anywhere).failures > FAILURES_BEFORE_DELAY {
            tokio::time::sleep(DELAY).await;
        }
        Ok(Attempt { failures: self, keys: vec![here, anywhere] })
    }

    fn count(&self, key: &Key) -> Count {
        let mut counts = self.lock();
        let running = counts.get(key).copied().filter(|count| count.since.elapsed() < WINDOW);
        let mut count = running.unwrap_or(Count { failures: 0, since: Instant::now() });
        count.failures = count.failures.saturating_add(1);
        counts.insert(key.clone(), count);
        count
    }

    fn lock(&self) -> MutexGuard<'_, Cache<Key, Count>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Failures {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(COUNTS_KEPT)))
    }
}

impl Attempt<'_> {
    pub fn forgive(self) {
        let mut counts = self.failures.lock();
        for key in &self.keys {
            if let Some(mut count) = counts.get_mut(key) {
                count.failures = count.failures.saturating_sub(1);
            }
        }
    }
}
