//! Every command reads its business's own state, which seldom changes, so the writers keep it from
//! one batch to the next. A head's hash covers the whole log, so a state that was left at the same
//! hash is right, whatever became of that commit and whoever has held the lock since.

use lealtad_domain::{BusinessId, business::Business};
use lealtad_eventlog::{Hash, Head};
use quick_cache::sync::Cache;

const BUSINESSES_KEPT: usize = 4000;

pub(super) struct Remembered(Cache<BusinessId, (Hash, Box<Business>)>);

impl Remembered {
    pub fn take(&self, head: Head) -> Option<Business> {
        let (_, (hash, business)) = self.0.remove(&head.business_id)?;
        (hash == head.hash).then_some(*business)
    }

    pub fn keep(&self, head: Head, business: Business) {
        self.0.insert(head.business_id, (head.hash, business.into()));
    }
}

impl Default for Remembered {
    fn default() -> Self {
        Self(Cache::new(BUSINESSES_KEPT))
    }
}
