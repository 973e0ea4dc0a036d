//! Builds a business's rows again from its first event. It is one transaction, so readers see the
//! old rows until it commits and an interruption changes nothing.

use uuid::Uuid;

use super::{
    Checkpoint, ProjectionError, Projector,
    checkpoints::{self, Lag},
    clear, contained,
};
use crate::read;

const LOCK_ALL: &str = "
    select * from checkpoints
    where business_id = $1 and version <= ($3::int[])[array_position($2::text[], projection collate \"default\")]
    order by projection for no key update";
const LOCK_OUTDATED: &str = "
    select * from checkpoints
    where business_id = $1 and version < ($3::int[])[array_position($2::text[], projection collate \"default\")]
    for no key update skip locked";

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// Rebuilds every projection of one log, but for those that newer code built. `progress` is
    /// told how many events each page held.
    pub async fn rebuild(
        &self,
        business_id: Uuid,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ProjectionError> {
        self.rebuild_locked(LOCK_ALL, business_id, progress).await
    }

    /// Builds those of one log's lagging projections that are new or have a new version.
    pub(super) async fn rebuild_outdated(&self, lags: &[&Lag]) -> sqlx::Result<()> {
        let Some(first) = lags.first() else { return Ok(()) };
        let names: Vec<&str> = lags.iter().map(|lag| lag.projection.as_str()).collect();
        if contained(self.only(&names).rebuild_locked(LOCK_OUTDATED, first.business_id, &|_| ()))
            .await
            .is_ok()
        {
            return Ok(());
        }
        for lag in lags {
            match contained(self.only(&[&lag.projection]).rebuild_locked(
                LOCK_OUTDATED,
                lag.business_id,
                &|_| (),
            ))
            .await
            {
                Ok(()) => {}
                Err(ProjectionError::Database(error)) if lealtad_pool::is_transient(&error) => {
                    return Err(error);
                }
                Err(error) => self.pause(lag, &error.to_string()).await?,
            }
        }
        Ok(())
    }

    async fn rebuild_locked(
        &self,
        lock: &'static str,
        business_id: Uuid,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ProjectionError> {
        // Outside the transaction, so that a second process skips these rows instead of waiting.
        sqlx::query(
            "insert into checkpoints (business_id, projection, version, position)
             select $1, projection, 0, 0 from unnest($2::text[]) as projection
             where not exists (select from checkpoints c where (c.business_id, c.projection) = ($1, projection.projection))
               and exists (select from logs where business_id = $1 for key share skip locked)
             on conflict do nothing",
        )
        .bind(business_id)
        .bind(self.names())
        .execute(self.log.pool())
        .await?;

        let mut transaction = self.log.pool().begin().await?;
        let mut locked: Vec<Checkpoint> = sqlx::query_as(lock)
            .bind(business_id)
            .bind(self.names())
            .bind(self.versions())
            .fetch_all(&mut *transaction)
            .await?;
        let ours = self.only(
            &locked.iter().map(|checkpoint| checkpoint.projection.as_str()).collect::<Vec<_>>(),
        );
        let Some(head) =
            read::head(&mut *transaction, business_id).await?.filter(|_| !locked.is_empty())
        else {
            return Ok(());
        };
        for projection in &ours.projections {
            clear(&mut transaction, projection.tables(), business_id).await?;
        }
        let mut gatherers: Vec<_> = ours.projections.iter().map(|one| one.gatherer()).collect();
        let mut position = 0;
        while position < head.position {
            let page = read::page(&mut *transaction, business_id, position, head.position).await?;
            let decoded = page
                .iter()
                .zip(position..)
                .map(|(recorded, previous)| self.decode_next(previous, recorded));
            let events = decoded.collect::<Result<Vec<_>, _>>()?;
            position = events.last().ok_or(ProjectionError::Gap(position + 1))?.position;
            let events: Vec<_> = events.iter().collect();
            for (projection, gatherer) in ours.projections.iter().zip(&mut gatherers) {
                match gatherer {
                    Some(gatherer) => gatherer.add(&events),
                    None => projection.apply(&mut transaction, &events).await?,
                }
            }
            progress(events.len() as u64);
        }
        for gatherer in gatherers.into_iter().flatten() {
            gatherer.write(&mut transaction).await?;
        }
        for checkpoint in &mut locked {
            let projection = ours
                .projections
                .iter()
                .find(|projection| projection.name() == checkpoint.projection);
            (checkpoint.version, checkpoint.position) =
                (projection.expect("only ours were locked").version(), position);
        }
        checkpoints::save(&mut *transaction, &locked).await?;
        Ok(transaction.commit().await?)
    }
}
