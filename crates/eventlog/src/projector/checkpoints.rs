//! Where each projection stands on each log.

use lealtad_ids::BusinessId;
use sqlx::PgExecutor;

use super::Projector;
use crate::column;

const PAUSED_LISTED_MAX: i64 = 100;

#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub business_id: BusinessId,
    pub projection: String,
    pub version: i32,
    pub position: i64,
    pub paused_reason: Option<String>,
}

/// One projection, summed over all logs.
#[derive(Debug)]
pub struct Status {
    pub projection: String,
    pub version: i32,
    pub events_behind: i64,
    pub logs_behind: i64,
    pub logs_to_rebuild: i64,
    pub logs_paused: i64,
}

/// A projection that has not reached the head of a log.
#[derive(Debug)]
pub(super) struct Lag {
    pub business_id: BusinessId,
    pub projection: String,
    pub position: i64,
    pub head: i64,
    /// Never built, or built by older code.
    pub is_outdated: bool,
    pub is_paused: bool,
}

impl Checkpoint {
    pub async fn of_log(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
    ) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            "select business_id, projection, version, position, paused_reason from checkpoints
             where business_id = $1",
            business_id.0,
        )
        .fetch_all(database)
        .await
    }
}

impl<E: Send + Sync + 'static, S: 'static> Projector<E, S> {
    pub async fn status(&self) -> sqlx::Result<Vec<Status>> {
        sqlx::query_as!(
            Status,
            r#"select ours.projection as "projection!", ours.version as "version!",
                      coalesce(sum(greatest(l.position - coalesce(c.position, 0), 0)), 0)::bigint as "events_behind!",
                      count(*) filter (where l.position > coalesce(c.position, 0)) as "logs_behind!",
                      count(*) filter (where l.position > 0 and coalesce(c.version, 0) < ours.version)
                          as "logs_to_rebuild!",
                      count(c.paused_reason) as "logs_paused!"
               from unnest($1::text[], $2::int[]) as ours (projection, version) cross join logs l
               left join checkpoints c using (business_id, projection)
               group by 1, 2 order by 1"#,
            self.names() as Vec<&str>,
            &self.versions(),
        )
        .fetch_all(self.log.pool())
        .await
    }

    pub async fn paused(&self) -> sqlx::Result<Vec<Checkpoint>> {
        sqlx::query_as!(
            Checkpoint,
            "select business_id, projection, version, position, paused_reason from checkpoints
             where paused_reason is not null order by business_id, projection limit $1",
            PAUSED_LISTED_MAX,
        )
        .fetch_all(self.log.pool())
        .await
    }

    pub(super) async fn lags(&self, business_ids: &[BusinessId]) -> sqlx::Result<Vec<Lag>> {
        sqlx::query_as!(
            Lag,
            r#"select l.business_id as "business_id!", ours.projection as "projection!",
                      coalesce(c.position, 0) as "position!", l.position as "head!",
                      coalesce(c.version, 0) < ours.version as "is_outdated!",
                      c.paused_reason is not null as "is_paused!"
               from logs l cross join unnest($2::text[], $3::int[]) as ours (projection, version)
               left join checkpoints c using (business_id, projection)
               where l.business_id = any($1) and l.position > 0
                 and (coalesce(c.version, 0) < ours.version or c.position < l.position)"#,
            &column(business_ids, |id| id.0),
            self.names() as Vec<&str>,
            &self.versions(),
        )
        .fetch_all(self.log.pool())
        .await
    }

    /// Every log with work left. It runs on an idle server too, so it is one pass over each table.
    pub(super) async fn lagging_logs(&self) -> sqlx::Result<Vec<BusinessId>> {
        sqlx::query!(
            r#"select l.business_id as "business_id!" from logs l
               left join (select business_id, min(position) as position, count(*) as built from checkpoints
                          where version >= ($2::int[])[array_position($1::text[], projection collate "default")]
                          group by business_id) c using (business_id)
               where l.position > 0 and (c.built is distinct from cardinality($1) or c.position < l.position)"#,
            self.names() as Vec<&str>,
            &self.versions(),
        )
        .map(|log| BusinessId(log.business_id))
        .fetch_all(self.log.pool())
        .await
    }

    /// Marks a checkpoint, unless another process has moved it meanwhile or is about to.
    pub(super) async fn pause(&self, lag: &Lag, reason: &str) -> sqlx::Result<()> {
        if !lag.is_paused {
            let Lag { business_id, ref projection, position, .. } = *lag;
            tracing::error!(%business_id, projection, position, reason, "a projection is paused for one business");
        }
        sqlx::query!(
            "update checkpoints set paused_reason = $4 where (business_id, projection) in (
                 select business_id, projection from checkpoints
                 where business_id = $1 and projection = $2 and position = $3 and paused_reason is distinct from $4
                 for no key update skip locked)",
            lag.business_id.0,
            lag.projection,
            lag.position,
            reason,
        )
        .execute(self.log.pool())
        .await?;
        Ok(())
    }
}

/// Moves locked checkpoints, which ends any pause.
pub(super) async fn save(database: impl PgExecutor<'_>, moved: &[Checkpoint]) -> sqlx::Result<()> {
    sqlx::query!(
        "update checkpoints c set version = moved.version, position = moved.position, paused_reason = null
         from unnest($1::uuid[], $2::text[], $3::int[], $4::bigint[]) as moved (business_id, projection, version,
             position)
         where (c.business_id, c.projection) = (moved.business_id, moved.projection)",
        &column(moved, |checkpoint| checkpoint.business_id.0),
        column(moved, |checkpoint| checkpoint.projection.as_str()) as Vec<&str>,
        &column(moved, |checkpoint| checkpoint.version),
        &column(moved, |checkpoint| checkpoint.position),
    )
    .execute(database)
    .await?;
    Ok(())
}
