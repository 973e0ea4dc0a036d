//! Applies new events: many businesses and every projection in one transaction when all is well,
//! and one event at a time to find the culprit when it is not.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::{
    Checkpoint, Decoded, ProjectionError, Projector,
    checkpoints::{self, Lag},
    contained,
};
use crate::Recorded;

const ROUND_EVENTS_MAX: i64 = 10_000;

/// Whether a round takes up checkpoints that are paused.
#[derive(Clone, Copy, PartialEq)]
enum Paused {
    Leave,
    Retry,
}

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// One round on these logs. Returns those that may have work left.
    pub(super) async fn advance(&self, business_ids: &[Uuid]) -> sqlx::Result<Vec<Uuid>> {
        match contained(self.round(business_ids, ROUND_EVENTS_MAX, Paused::Leave)).await {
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
        let (mut position, mut step) =
            (lag.position, if lag.is_paused { 1 } else { ROUND_EVENTS_MAX });
        while position < lag.head {
            match contained(alone.round(&[lag.business_id], step, Paused::Retry)).await {
                Ok(Round { applied: 0, .. }) => break,
                Ok(Round { applied, .. }) => {
                    (position, step) = (position + applied, (step * 2).min(ROUND_EVENTS_MAX))
                }
                Err(ProjectionError::Database(error)) if lealtad_pool::is_transient(&error) => {
                    return Err(error);
                }
                Err(_) if step > 1 => step /= 4.min(step),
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
        business_ids: &[Uuid],
        events_max: i64,
        paused: Paused,
    ) -> Result<Round, ProjectionError> {
        let mut transaction = self.log.pool().begin().await?;
        let locked: Vec<Checkpoint> = sqlx::query_as(
            "select * from checkpoints
             where business_id = any($1) and (paused_reason is null or $4)
               and version = ($3::int[])[array_position($2::text[], projection collate \"default\")]
             for no key update skip locked",
        )
        .bind(business_ids)
        .bind(self.names())
        .bind(self.versions())
        .bind(paused == Paused::Retry)
        .fetch_all(&mut *transaction)
        .await?;

        let mut logs: HashMap<Uuid, Progress> = HashMap::new();
        for checkpoint in &locked {
            let log = logs
                .entry(checkpoint.business_id)
                .or_insert(Progress { position: i64::MAX, checkpoints: 0 });
            *log = Progress {
                position: log.position.min(checkpoint.position),
                checkpoints: log.checkpoints + 1,
            };
        }
        let (ids, positions): (Vec<Uuid>, Vec<i64>) =
            logs.iter().map(|(id, log)| (*id, log.position)).unzip();
        let recorded: Vec<Recorded> = sqlx::query_as(
            "select e.* from unnest($1::uuid[], $2::bigint[]) as log (business_id, position)
             cross join lateral (select * from events where business_id = log.business_id and position > log.position
                                 order by position limit $3) e
             limit $3",
        )
        .bind(ids)
        .bind(positions)
        .bind(events_max)
        .fetch_all(&mut *transaction)
        .await?;

        let mut events: Vec<Decoded<E>> = Vec::with_capacity(recorded.len());
        for recorded in recorded {
            let log = logs.get_mut(&recorded.business_id).expect("only these logs were read");
            events.push(self.decode_next(log.position, &recorded)?);
            log.position = recorded.position;
        }
        for projection in &self.projections {
            let own = locked.iter().filter(|checkpoint| checkpoint.projection == projection.name());
            let reached: HashMap<Uuid, i64> =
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
    finished: HashSet<Uuid>,
}

struct Progress {
    position: i64,
    checkpoints: usize,
}
