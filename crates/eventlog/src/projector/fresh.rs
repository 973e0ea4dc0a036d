//! Makes a read see every command that was acknowledged before it started.

use std::{collections::HashMap, sync::Arc, time::Duration};

use lealtad_ids::BusinessId;
use tokio::time::{Instant, sleep, timeout_at};

use super::{Projector, checkpoints::Lag};

const PATIENCE: Duration = Duration::from_secs(2);
const POLL_MAX: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    /// The read tables could not catch up in time, and lack something acknowledged.
    Stale,
}

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// Brings the projections up to where the log ends now, doing the work if nobody else is.
    pub async fn catch_up(self: &Arc<Self>, business_id: BusinessId) -> sqlx::Result<Freshness> {
        let deadline = Instant::now() + PATIENCE;
        let lags = self.lags(&[business_id]).await?;
        if lags.is_empty() {
            return Ok(Freshness::Fresh);
        }
        // A task of its own, so that work which outlasts the reader's patience is not thrown away.
        let chase = tokio::spawn(self.clone().chase(business_id, lags, deadline));
        match timeout_at(deadline, chase).await {
            Ok(Ok(outcome)) => outcome,
            _ => Ok(Freshness::Stale),
        }
    }

    /// One round on many logs, waiting for nobody. Returns those that are worth another.
    pub async fn nudge(&self, business_ids: &[BusinessId]) -> sqlx::Result<Vec<BusinessId>> {
        let lags = self.advance_and_inspect(business_ids).await?.into_iter();
        Ok(lags
            .filter(|lag| !lag.is_paused && !lag.is_outdated)
            .map(|lag| lag.business_id)
            .collect())
    }

    async fn chase(
        self: Arc<Self>,
        business_id: BusinessId,
        mut lags: Vec<Lag>,
        deadline: Instant,
    ) -> sqlx::Result<Freshness> {
        let targets: HashMap<String, i64> =
            lags.iter().map(|lag| (lag.projection.clone(), lag.head)).collect();
        let mut pause = Duration::ZERO;
        while lags.iter().any(|lag| !lag.is_paused) && Instant::now() < deadline {
            if !pause.is_zero() {
                sleep(pause).await;
            }
            pause = (pause * 2 + Duration::from_millis(1)).min(POLL_MAX);
            self.rebuild_outdated(
                &lags.iter().filter(|lag| lag.is_outdated && !lag.is_paused).collect::<Vec<_>>(),
            )
            .await?;
            if self.advance(&[business_id]).await?.is_empty() {
                return Ok(Freshness::Fresh);
            }
            lags = self.lags(&[business_id]).await?;
            lags.retain(|lag| {
                targets
                    .get(&lag.projection)
                    .is_some_and(|&target| lag.is_outdated || lag.position < target)
            });
        }
        Ok(if lags.is_empty() { Freshness::Fresh } else { Freshness::Stale })
    }
}
