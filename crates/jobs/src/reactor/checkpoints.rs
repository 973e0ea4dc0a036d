//! Where each reactor stands on each log.

use lealtad_eventlog::column;
use lealtad_ids::BusinessId;
use lealtad_pool::{Connection, Pool};

use super::kinds::Logs;

const PAUSED_LISTED_MAX: i64 = 100;

pub(super) struct Checkpoint {
    pub business_id: BusinessId,
    pub position: i64,
    pub paused_reason: Option<String>,
}

/// The logs that a reactor follows.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub logs: Logs,
    /// Whether it leaves a log alone until it has been given a checkpoint there.
    pub needs_starting: bool,
}

/// Whether a round takes up the checkpoints that are paused.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paused {
    Leave,
    Retry,
}

/// One reactor, summed over its logs.
#[derive(Debug, PartialEq)]
pub struct ReactorStatus {
    pub reactor: &'static str,
    pub events_behind: i64,
    pub logs_paused: i64,
}

#[derive(Debug)]
pub struct PausedReactor {
    pub business_id: BusinessId,
    pub reactor: String,
    /// Of the last event that it could read.
    pub position: i64,
    pub reason: String,
}

impl PausedReactor {
    pub async fn list(pool: &Pool) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select business_id, reactor, position, paused_reason as "reason!" from reactor_checkpoints
               where paused_reason is not null order by business_id, reactor limit $1"#,
            PAUSED_LISTED_MAX,
        )
        .fetch_all(pool)
        .await
    }
}

/// Each reactor that has events to read in a log that it has started on, and how many.
pub async fn reactors_behind(pool: &Pool) -> sqlx::Result<Vec<(String, i64)>> {
    let behind = sqlx::query!(
        r#"select reactor, sum(l.position - c.position)::bigint as "events!"
           from reactor_checkpoints c join logs l using (business_id)
           where l.position > c.position group by reactor order by reactor"#,
    );
    behind.map(|row| (row.reactor, row.events)).fetch_all(pool).await
}

/// One statement, so that of servers which start together the first decides when "now" is.
pub(super) async fn subscribe(pool: &Pool, reactor: &str, logs: Logs) -> sqlx::Result<()> {
    let (first, last) = logs.range();
    sqlx::query!(
        "with new as (insert into reactors (name) values ($1) on conflict do nothing returning name)
         insert into reactor_checkpoints (business_id, reactor, position)
         select business_id, name, position from new cross join logs
         where business_id between $2 and $3 for key share of logs",
        reactor,
        first,
        last,
    )
    .execute(pool)
    .await?;
    Ok(())
}

pub(super) async fn behind(
    pool: &Pool,
    reactor: &str,
    scope: Scope,
) -> sqlx::Result<Vec<BusinessId>> {
    let (first, last) = scope.logs.range();
    let behind = sqlx::query_scalar!(
        r#"select l.business_id as "business_id!" from logs l
           left join reactor_checkpoints c on (c.business_id, c.reactor) = (l.business_id, $1)
           where l.business_id between $2 and $3 and l.position > coalesce(c.position, 0)
             and (c.position is not null or not $4)"#,
        reactor,
        first,
        last,
        scope.needs_starting,
    );
    Ok(behind.fetch_all(pool).await?.into_iter().map(BusinessId).collect())
}

pub(super) async fn status(
    pool: &Pool,
    reactor: &'static str,
    scope: Scope,
) -> sqlx::Result<ReactorStatus> {
    let (first, last) = scope.logs.range();
    let sums = sqlx::query!(
        r#"select coalesce(sum(l.position - coalesce(c.position, 0)), 0)::bigint as "events_behind!",
               count(c.paused_reason) as "logs_paused!"
           from logs l left join reactor_checkpoints c on (c.business_id, c.reactor) = (l.business_id, $1)
           where l.business_id between $2 and $3 and (c.position is not null or not $4)"#,
        reactor,
        first,
        last,
        scope.needs_starting,
    );
    let sums = sums.fetch_one(pool).await?;
    Ok(ReactorStatus { reactor, events_behind: sums.events_behind, logs_paused: sums.logs_paused })
}

/// It looks first, because a conflict would wait for a round that is moving the checkpoint.
pub(super) async fn start(
    connection: &mut Connection,
    reactor: &str,
    business_id: BusinessId,
    position: i64,
) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into reactor_checkpoints (business_id, reactor, position) select $1, $2, $3
         where not exists (select from reactor_checkpoints where (business_id, reactor) = ($1, $2::text))",
        business_id.0,
        reactor,
        position,
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub(super) async fn has_started_on_any(
    pool: &Pool,
    reactor: &str,
    logs: &[BusinessId],
) -> sqlx::Result<bool> {
    sqlx::query_scalar!(
        r#"select exists (select from reactor_checkpoints where business_id = any($2) and reactor = $1) as "exists!""#,
        reactor,
        &column(logs, |id| id.0),
    )
    .fetch_one(pool)
    .await
}

/// For logs that began after the reactor did. It is outside the round's transaction, so that a
/// second server skips these rows instead of waiting.
pub(super) async fn create_missing(
    pool: &Pool,
    reactor: &str,
    logs: &[BusinessId],
) -> sqlx::Result<()> {
    sqlx::query!(
        "insert into reactor_checkpoints (business_id, reactor, position)
         select business_id, $1, 0 from logs l
         where business_id = any($2)
           and not exists (select from reactor_checkpoints c where (c.business_id, c.reactor) = (l.business_id, $1))
         order by business_id for key share skip locked
         on conflict do nothing",
        reactor,
        &column(logs, |id| id.0),
    )
    .execute(pool)
    .await?;
    Ok(())
}

/// Locks those that no other server is moving, and returns their positions.
pub(super) async fn lock(
    connection: &mut Connection,
    reactor: &str,
    logs: &[BusinessId],
    paused: Paused,
) -> sqlx::Result<Vec<(BusinessId, i64)>> {
    let locked = sqlx::query!(
        "select business_id, position from reactor_checkpoints
         where business_id = any($2) and reactor = $1 and (paused_reason is null or $3)
         for no key update skip locked",
        reactor,
        &column(logs, |id| id.0),
        paused == Paused::Retry,
    );
    locked.map(|row| (row.business_id.into(), row.position)).fetch_all(connection).await
}

pub(super) async fn save(
    connection: &mut Connection,
    reactor: &str,
    moved: &[Checkpoint],
) -> sqlx::Result<()> {
    if moved.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "update reactor_checkpoints c set position = moved.position, paused_reason = moved.paused_reason
         from unnest($2::uuid[], $3::bigint[], $4::text[]) as moved (business_id, position, paused_reason)
         where (c.business_id, c.reactor) = (moved.business_id, $1)",
        reactor,
        &column(moved, |checkpoint| checkpoint.business_id.0),
        &column(moved, |checkpoint| checkpoint.position),
        column(moved, |checkpoint| checkpoint.paused_reason.as_deref()) as Vec<Option<&str>>,
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub(super) async fn pause(
    pool: &Pool,
    reactor: &str,
    log: BusinessId,
    reason: &str,
) -> sqlx::Result<()> {
    sqlx::query!(
        "update reactor_checkpoints set paused_reason = $3 where (business_id, reactor) = ($1, $2)",
        log.0,
        reactor,
        reason,
    )
    .execute(pool)
    .await?;
    Ok(())
}
