//! The two loops of a running projector. One follows hints and is quick. The other sweeps for what
//! no hint announced and does the slow work, so that a long rebuild delays no other business.

use std::{collections::HashSet, time::Duration};

use lealtad_ids::BusinessId;
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval, timeout_at},
};

use super::{Projector, checkpoints::Lag};

const SWEEP_INTERVAL: Duration = Duration::from_secs(4);
const ROUND_LOGS_MAX: usize = 1000;
/// Resting a multiple of each round's length keeps background projection to a small share of a busy
/// machine, in fewer and larger rounds. Readers do not wait for it.
const REST_FACTOR: u32 = 5;
const REST: std::ops::RangeInclusive<Duration> =
    Duration::from_millis(10)..=Duration::from_millis(900);
/// A rest ends once nothing has been appended for this long, since it then spares nobody.
const QUIET: Duration = Duration::from_millis(100);

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// Runs until it is dropped, which is safe at any point.
    pub async fn run(&self) {
        let (to_mend, mending) = mpsc::channel(ROUND_LOGS_MAX);
        tokio::join!(self.follow_hints(to_mend), self.sweep(mending));
    }

    async fn follow_hints(&self, to_mend: mpsc::Sender<BusinessId>) {
        let mut hints = self.log.hints();
        let mut hinted: HashSet<BusinessId> = HashSet::new();
        loop {
            while hinted.is_empty() || !hints.is_empty() {
                hinted.extend(hints.recv().await.unwrap_or_default().iter());
            }
            let started = Instant::now();
            let logs: Vec<BusinessId> = hinted.drain().collect();
            for logs in logs.chunks(ROUND_LOGS_MAX) {
                match self.advance_and_inspect(logs).await {
                    Ok(lags) => {
                        let lags = lags.into_iter().filter(|lag| !lag.is_paused);
                        let (outdated, behind): (Vec<Lag>, Vec<Lag>) =
                            lags.partition(|lag| lag.is_outdated);
                        hinted.extend(behind.iter().map(|lag| lag.business_id));
                        for business_id in
                            outdated.iter().map(|lag| lag.business_id).collect::<HashSet<_>>()
                        {
                            to_mend.try_send(business_id).ok();
                        }
                    }
                    Err(error) => {
                        tracing::warn!(%error, "projecting failed; the next sweep takes it up")
                    }
                }
            }
            let rested = Instant::now()
                + (started.elapsed() * REST_FACTOR).clamp(*REST.start(), *REST.end());
            while let Ok(logs) = timeout_at(rested.min(Instant::now() + QUIET), hints.recv()).await
            {
                hinted.extend(logs.unwrap_or_default().iter());
            }
        }
    }

    pub(super) async fn advance_and_inspect(
        &self,
        business_ids: &[BusinessId],
    ) -> sqlx::Result<Vec<Lag>> {
        let unfinished = self.advance(business_ids).await?;
        if unfinished.is_empty() { Ok(Vec::new()) } else { self.lags(&unfinished).await }
    }

    async fn sweep(&self, mut mending: mpsc::Receiver<BusinessId>) {
        let mut ticks = interval(SWEEP_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let logs = tokio::select! {
                _ = ticks.tick() => self.lagging_logs().await,
                Some(business_id) = mending.recv() => Ok(vec![business_id]),
            };
            if let Err(error) = async { self.mend(logs?).await }.await {
                tracing::warn!(%error, "the sweep failed; it will be tried again");
            }
        }
    }

    async fn mend(&self, business_ids: Vec<BusinessId>) -> sqlx::Result<()> {
        self.log.hint(business_ids.clone());
        for business_ids in business_ids.chunks(ROUND_LOGS_MAX) {
            let mut lags = self.lags(business_ids).await?;
            lags.sort_unstable_by_key(|lag| lag.business_id);
            for lags in lags.chunk_by(|one, other| one.business_id == other.business_id) {
                self.rebuild_outdated(
                    &lags.iter().filter(|lag| lag.is_outdated).collect::<Vec<_>>(),
                )
                .await?;
                for lag in lags.iter().filter(|lag| lag.is_paused && !lag.is_outdated) {
                    self.advance_alone(lag).await?;
                }
            }
        }
        Ok(())
    }
}
