use lealtad_eventlog::column;
use lealtad_ids::BusinessId;
use lealtad_pool::{Connection, Pool};
use serde_json::Value;
use tokio::sync::Notify;
use uuid::Uuid;

use crate::Job;

/// One process's way in to the jobs of all.
pub struct Queue {
    pub(crate) pool: Pool,
    pub(crate) woken: Notify,
}

pub(crate) struct NewJob {
    business_id: BusinessId,
    kind: &'static str,
    payload: Value,
    recipient_id: Uuid,
    is_sole: bool,
}

impl Queue {
    pub fn new(pool: Pool) -> Self {
        Self { pool, woken: Notify::new() }
    }

    /// Call it after committing a job. It only saves the wait for the worker's next look.
    pub fn wake(&self) {
        self.woken.notify_one();
    }
}

impl NewJob {
    pub fn new<J: Job>(business_id: BusinessId, job: &J) -> Self {
        Self {
            business_id,
            kind: J::KIND,
            is_sole: J::IS_SOLE,
            payload: serde_json::to_value(job).expect("jobs are plain data"),
            recipient_id: job.recipient_id().unwrap_or_else(Uuid::new_v4),
        }
    }
}

/// The job exists if, and only if, this connection's transaction commits.
pub async fn enqueue(
    connection: &mut Connection,
    business_id: BusinessId,
    job: &impl Job,
) -> sqlx::Result<()> {
    insert(connection, &[NewJob::new(business_id, job)]).await
}

pub async fn enqueue_all<J: Job>(
    connection: &mut Connection,
    business_id: BusinessId,
    jobs: &[J],
) -> sqlx::Result<()> {
    insert(connection, &column(jobs, |job| NewJob::new(business_id, job))).await
}

pub(crate) async fn insert(connection: &mut Connection, jobs: &[NewJob]) -> sqlx::Result<()> {
    if jobs.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "insert into jobs (business_id, id, kind, payload, recipient_id)
         select business_id,
                case when is_sole then md5(concat(business_id, kind, nullif(payload, '{}')))::uuid
                    else gen_random_uuid() end,
                kind, payload, recipient_id
         from unnest($1::uuid[], $2::text[], $3::jsonb[], $4::uuid[], $5::boolean[])
           as new (business_id, kind, payload, recipient_id, is_sole)
         on conflict (business_id, id) do update set due_at = now(), run_at = now(), lease_id = null,
           attempts = 0, last_error = null, failing_since = null, failed_at = null",
        &column(jobs, |job| job.business_id.0),
        &column(jobs, |job| job.kind.to_owned()),
        &column(jobs, |job| job.payload.clone()),
        &column(jobs, |job| job.recipient_id),
        &column(jobs, |job| job.is_sole),
    )
    .execute(connection)
    .await?;
    Ok(())
}
