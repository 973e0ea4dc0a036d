//! Folds a log up to a point, checking its chain on the way. It leaves marks as it goes, so that the
//! next point is folded from the mark before it and not from the start.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, Marks, Moment, Standing};
use lealtad_eventlog::{Chain, Head, read};
use lealtad_pool::Pool;
use quick_cache::{Weighter, unsync::Cache};

use super::{Progress, pacing::give_way};
use crate::{Error, Result, decode};

/// About 50 ms of folding. A shorter log has no marks, and is checked whole each time.
const EVENTS_PER_MARK: i64 = 10_000;
/// Of all the logs whose marks are kept. Each event takes 40 bytes at most.
const EVENTS_KEPT_MAX: u64 = 2_500_000;
/// A mark stands for the log as it was checked, so damage behind it shows only once it is dropped.
const KEPT_FOR: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(super) struct Timeline {
    marks: Marks,
    /// Where the chain stood at each mark.
    chains: Vec<Chain>,
}

pub struct Timelines(Mutex<Cache<BusinessId, Kept, ByEvents>>);

#[derive(Clone)]
struct Kept {
    timeline: Arc<tokio::sync::Mutex<Timeline>>,
    events: u64,
    since: Instant,
}

#[derive(Clone)]
struct ByEvents;

impl Timeline {
    /// The state after the last event that is neither past `until` nor later than `latest`.
    pub async fn fold(
        &mut self,
        pool: &Pool,
        head: &Head,
        (until, latest): (i64, DateTime<Utc>),
        progress: Progress<'_>,
    ) -> Result<(Standing, Chain)> {
        let is_reached =
            |chain: &Chain| chain.end().position <= until && chain.time() <= Some(latest);
        let marks_reached = self.chains.partition_point(is_reached);
        let mut standing = self.marks.restore(marks_reached);
        let mut chain = self.chains[..marks_reached].last().copied().unwrap_or_default();
        while chain.end().position < until {
            let page = read::page(pool, head.business_id, chain.end().position, until).await?;
            if page.is_empty() {
                return Err(Error::LogDamaged(chain.end().position + 1));
            }
            for recorded in &page {
                let (mut next, position) = (chain, chain.end().position + 1);
                // Linked first: a forged time must not pass for the end of what was asked.
                let is_linked = next.link(recorded, &recorded.canonical()).is_ok();
                let event = decode(recorded).ok().filter(|_| is_linked);
                let event = event.ok_or(Error::LogDamaged(position))?;
                if recorded.at > latest {
                    return Ok((standing, chain));
                }
                standing.evolve(&event, Moment { position, at: recorded.at });
                chain = next;
                if position == (self.chains.len() as i64 + 1) * EVENTS_PER_MARK {
                    self.marks.add(&standing);
                    self.chains.push(chain);
                }
                give_way(position).await;
            }
            progress(page.len() as u64);
        }
        if until == head.position && chain.end() != head.receipt() {
            return Err(Error::LogDamaged(until));
        }
        Ok((standing, chain))
    }
}

impl Timelines {
    pub(super) fn of(&self, head: &Head) -> Arc<tokio::sync::Mutex<Timeline>> {
        if head.position < EVENTS_PER_MARK {
            return Arc::default();
        }
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.retain(|_, kept| kept.since.elapsed() < KEPT_FOR);
        let kept = cache.get(&head.business_id).cloned().unwrap_or_else(|| Kept {
            timeline: Arc::default(),
            events: head.position.unsigned_abs(),
            since: Instant::now(),
        });
        cache.insert(head.business_id, kept.clone());
        kept.timeline
    }

    /// For a log that was found damaged, so that no replay goes on vouching for it.
    pub(super) fn forget(&self, business_id: BusinessId) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&business_id);
    }
}

impl Default for Timelines {
    fn default() -> Self {
        let logs = (EVENTS_KEPT_MAX / EVENTS_PER_MARK as u64) as usize;
        Self(Mutex::new(Cache::with_weighter(logs, EVENTS_KEPT_MAX, ByEvents)))
    }
}

impl Weighter<BusinessId, Kept> for ByEvents {
    fn weight(&self, _: &BusinessId, kept: &Kept) -> u64 {
        kept.events
    }
}
