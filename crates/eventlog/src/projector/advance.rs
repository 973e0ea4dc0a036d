//! Applies new events: many businesses and every projection in one transaction when all is well,
//! and one event at a time to find the culprit when it is not.

use foldhash::{HashMap, HashSet};

use lealtad_ids::BusinessId;

use super::{
    Checkpoint, Decoded, ProjectionError, Projector, catch_panic,
    checkpoints::{self, Lag},
};
use crate::{column, read};

const ROUND_EVENTS_MAX: i64 = 16_000;

/// Whether a round takes up checkpoints that are paused.
#[derive(Clone, Copy, PartialEq)]
enum Paused {
    Leave,
    Retry,
}

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// One round on these logs. Returns those that may have work left.
    pub(super) async fn advance(
        &self,
        business_ids: &[BusinessId],
    ) -> sqlx::Result<Vec<BusinessId>> {
        match catch_panic(self.round(business_ids, ROUND_EVENTS_MAX, Paused::Leave)).await {
            Ok(round) => {
                Ok(business_ids.iter().copied().filter(|id| !round.finished.contains(id)).collect())
            }
            Err(ProjectionError::Database(error)) if lealtad_pool::is_transient(&error) => {
                Err(error)
            }
            Err(_) => {
                for lag in self
                    .lags(business_ids)
                    .await?
                    .iter()
                    .filter(|lag| !lag.is_outdated && !lag.is_paused)
                {
                    self.advance_alone(lag).await?;
                }
                Ok(business_ids.to_vec())
            }
        }
    }

    /// Takes one projection of one log as far as it will go, and pauses it at an event that fails.
    pub(super) async fn advance_alone(&self, lag: &Lag) -> sqlx::Result<()> {
        let alone = self.only(&[&lag.projection]);
        let mut position = lag.position;
        let mut step = if lag.is_paused { 1 } else { ROUND_EVENTS_MAX };
        while position < lag.head {
            match catch_panic(alone.round(&[lag.business_id], step, Paused::Retry)).await {
                Ok(Round { applied: 0, .. }) => break,
                Ok(Round { applied, .. }) => {
                    position += applied;
                    step = (step * 2).min(ROUND_EVENTS_MAX);
                }
                Err(ProjectionError::Database(error)) if lealtad_pool::is_transient(&error) => {
                    return Err(error);
                }
                // Smaller steps close in on the event that fails.
                Err(_) if step > 1 => step = (step / 4).max(1),
                Err(error) => {
                    let stuck = Lag { position, projection: lag.projection.clone(), ..*lag };
                    return self.pause(&stuck, &error.to_string()).await;
                }
            }
        }
        Ok(())
    }

    async fn round(
        &self,
        business_ids: &[BusinessId],
        events_max: i64,
        paused: Paused,
    ) -> Result<Round, ProjectionError> {
        let mut transaction = self.log.pool().begin().await?;
        let locked = sqlx::query_as!(
            Checkpoint,
            r#"select business_id, projection, version, position, paused_reason from checkpoints
               where business_id = any($1) and (paused_reason is null or $4)
                 and version = ($3::int[])[array_position($2::text[], projection collate "default")]
               for no key update skip locked"#,
            &column(business_ids, |id| id.0),
            self.names() as Vec<&str>,
            &self.versions(),
            paused == Paused::Retry,
        )
        .fetch_all(&mut *transaction)
        .await?;

        let mut logs: HashMap<BusinessId, Progress> = HashMap::default();
        for checkpoint in &locked {
            let log = logs
                .entry(checkpoint.business_id)
                .or_insert(Progress { position: i64::MAX, checkpoints: 0 });
            log.position = log.position.min(checkpoint.position);
            log.checkpoints += 1;
        }
        let positions: Vec<_> = logs.iter().map(|(id, log)| (*id, log.position)).collect();
        let recorded = read::after_each(&mut *transaction, &positions, events_max).await?;

        let mut events: Vec<Decoded<E>> = Vec::with_capacity(recorded.len());
        for recorded in recorded {
            let log = logs.get_mut(&recorded.business_id).expect("only these logs were read");
            events.push(Decoded::next(log.position, &recorded, self.decode)?);
            log.position = recorded.position;
        }
        for projection in &self.projections {
            let own = locked.iter().filter(|checkpoint| checkpoint.projection == projection.name());
            let reached: HashMap<BusinessId, i64> =
                own.map(|checkpoint| (checkpoint.business_id, checkpoint.position)).collect();
            let is_new = |event: &&Decoded<E>| {
                reached.get(&event.business_id).is_some_and(|&done| event.position > done)
            };
            let new: Vec<&Decoded<E>> = events.iter().filter(is_new).collect();
            if !new.is_empty() {
                projection.apply(&mut transaction, &new).await?;
            }
        }
        let moved: Vec<Checkpoint> = (locked.into_iter())
            .filter(|checkpoint| checkpoint.position < logs[&checkpoint.business_id].position)
            .map(|checkpoint| Checkpoint {
                position: logs[&checkpoint.business_id].position,
                ..checkpoint
            })
            .collect();
        if !moved.is_empty() {
            checkpoints::save(&mut *transaction, &moved).await?;
        }
        transaction.commit().await?;

        let applied = events.len() as i64;
        logs.retain(|_, log| applied < events_max && log.checkpoints == self.projections.len());
        Ok(Round { applied, finished: logs.into_keys().collect() })
    }
}

struct Round {
    applied: i64,
    /// The logs on which every projection reached the last event.
    finished: HashSet<BusinessId>,
}

struct Progress {
    position: i64,
    checkpoints: usize,
}
