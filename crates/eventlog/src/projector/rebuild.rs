//! Builds a business's rows again from its first event. It is one transaction, so readers see the
//! old rows until it commits and an interruption changes nothing.

use lealtad_ids::BusinessId;
use lealtad_pool::Connection;

use super::{
    Checkpoint, Decoded, ProjectionError, Projector, catch_panic,
    checkpoints::{self, Lag},
};
use crate::{column, read};

/// Which of a log's projections to rebuild.
#[derive(Clone, Copy)]
enum Scope {
    /// Waits for whoever is at work on them.
    All,
    /// Leaves those that another process has taken.
    Outdated,
}

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    /// Rebuilds every projection of one log, but for those that newer code built. `progress` is
    /// told how many events each page held.
    pub async fn rebuild(
        &self,
        business_id: BusinessId,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ProjectionError> {
        self.lock_and_rebuild(Scope::All, business_id, progress).await
    }

    /// Builds those of one log's lagging projections that are new or have a new version.
    pub(super) async fn rebuild_outdated(&self, lags: &[&Lag]) -> sqlx::Result<()> {
        let Some(first) = lags.first() else { return Ok(()) };
        let names: Vec<&str> = lags.iter().map(|lag| lag.projection.as_str()).collect();
        if self.rebuild_named(&names, first.business_id).await.is_ok() {
            return Ok(());
        }
        // One at a time, so that only the projection at fault is paused.
        for lag in lags {
            match self.rebuild_named(&[&lag.projection], lag.business_id).await {
                Ok(()) => {}
                Err(ProjectionError::Database(error)) if lealtad_pool::is_transient(&error) => {
                    return Err(error);
                }
                Err(error) => self.pause(lag, &error.to_string()).await?,
            }
        }
        Ok(())
    }

    async fn rebuild_named(
        &self,
        names: &[&str],
        business_id: BusinessId,
    ) -> Result<(), ProjectionError> {
        catch_panic(self.only(names).lock_and_rebuild(Scope::Outdated, business_id, &|_| ())).await
    }

    async fn lock_and_rebuild(
        &self,
        scope: Scope,
        business_id: BusinessId,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), ProjectionError> {
        // Outside the transaction, so that a second process skips these rows instead of waiting.
        sqlx::query!(
            "insert into checkpoints (business_id, projection, version, position)
             select $1, projection, 0, 0 from unnest($2::text[]) as projection
             where not exists (select from checkpoints c
             where (c.business_id, c.projection) = ($1, projection.projection))
               and exists (select from logs where business_id = $1 for key share skip locked)
             on conflict do nothing",
            business_id.0,
            self.names() as Vec<&str>,
        )
        .execute(self.log.pool())
        .await?;

        let mut transaction = self.log.pool().begin().await?;
        let mut locked = self.lock_checkpoints(&mut transaction, scope, business_id).await?;
        if locked.is_empty() {
            return Ok(());
        }
        let Some(head) = read::head(&mut *transaction, business_id).await? else { return Ok(()) };
        let ours = self.only(&column(&locked, |checkpoint| checkpoint.projection.as_str()));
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
                .map(|(recorded, previous)| Decoded::next(previous, recorded, self.decode));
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
            checkpoint.version = projection.expect("only ours were locked").version();
            checkpoint.position = position;
        }
        checkpoints::save(&mut *transaction, &locked).await?;
        Ok(transaction.commit().await?)
    }

    async fn lock_checkpoints(
        &self,
        connection: &mut Connection,
        scope: Scope,
        business_id: BusinessId,
    ) -> sqlx::Result<Vec<Checkpoint>> {
        match scope {
            Scope::All => {
                sqlx::query_as!(
                    Checkpoint,
                    r#"select business_id, projection, version, position, paused_reason from checkpoints
                       where business_id = $1
                         and version <= ($3::int[])[array_position($2::text[], projection collate "default")]
                       order by projection for no key update"#,
                    business_id.0,
                    self.names() as Vec<&str>,
                    &self.versions(),
                )
                .fetch_all(connection)
                .await
            }
            Scope::Outdated => {
                sqlx::query_as!(
                    Checkpoint,
                    r#"select business_id, projection, version, position, paused_reason from checkpoints
                       where business_id = $1
                         and version < ($3::int[])[array_position($2::text[], projection collate "default")]
                       for no key update skip locked"#,
                    business_id.0,
                    self.names() as Vec<&str>,
                    &self.versions(),
                )
                .fetch_all(connection)
                .await
            }
        }
    }
}

async fn clear(
    connection: &mut Connection,
    tables: &[&'static str],
    business_id: BusinessId,
) -> sqlx::Result<()> {
    for table in tables {
        let statement = sqlx::AssertSqlSafe(format!("delete from {table} where business_id = $1"));
        sqlx::query(statement).bind(business_id.0).execute(&mut *connection).await?;
    }
    Ok(())
}
