use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use sqlx::{Connection as _, PgConnection};
use tokio::time::timeout;

use crate::{
    failure::{ends_connection, useless},
    sentry::{Backend, Sentry},
};

/// A connection that has just worked is trusted, which spares a round trip for each query.
const PING_AFTER_IDLE: Duration = Duration::from_secs(1);
const PING_TIMEOUT: Duration = Duration::from_secs(1);

/// Every query is written for an index, and a plan made while the tables were small must not scan
/// them once they are large; so plans are made once, and never as scans, nor as bitmaps, which would
/// read a whole stream to find its end. An acknowledgement is a promise, so a database that is set
/// not to wait for its disk is overruled.
const SESSION_SETTINGS: &str = "
    set plan_cache_mode = force_generic_plan;
    set enable_seqscan = off;
    set enable_bitmapscan = off;
    set jit = off;
    set max_parallel_workers_per_gather = 0;
    set default_transaction_isolation = 'read committed';
    set lock_timeout = '10s';
    set idle_in_transaction_session_timeout = '30s';
    select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'";

/// A connection to a PostgreSQL that takes writes.
pub struct Connection {
    pub(crate) driver: PgConnection,
    pub(crate) watch: Watch,
    pub(crate) is_in_transaction: bool,
}

pub(crate) struct Watch {
    sentry: Arc<Sentry>,
    backend: Backend,
    generation: u64,
    answered_at: Instant,
    /// A statement was begun and not seen to its end.
    pub is_midway: bool,
    pub is_useless: bool,
}

impl Connection {
    pub(crate) async fn open(sentry: &Arc<Sentry>) -> sqlx::Result<Self> {
        let generation = sentry.generation();
        let mut driver = PgConnection::connect_with(&sentry.options).await?;
        sqlx::raw_sql(SESSION_SETTINGS).execute(&mut driver).await?;
        let session = sqlx::query!(
            r#"select pid as "pid!", backend_start as "started_at!",
                      current_setting('transaction_read_only')::bool as "is_read_only!"
               from pg_stat_get_activity(pg_backend_pid())"#
        )
        .fetch_one(&mut driver)
        .await?;
        if session.is_read_only {
            // Not even for reads: one from a standby could lack a stamp that was acknowledged.
            driver.close().await.ok();
            return Err(useless("the database is read-only, as a standby is"));
        }
        let backend = Backend { pid: session.pid, started_at: session.started_at };
        let (sentry, answered_at) = (sentry.clone(), Instant::now());
        let watch =
            Watch { sentry, backend, generation, answered_at, is_midway: false, is_useless: false };
        Ok(Self { driver, watch, is_in_transaction: false })
    }

    /// Whether an idle connection can be handed out.
    pub(crate) async fn is_fit(&mut self) -> bool {
        let Watch { ref sentry, generation, answered_at, .. } = self.watch;
        if generation != sentry.generation() {
            return false;
        }
        if answered_at.elapsed() < PING_AFTER_IDLE {
            return true;
        }
        let is_fit = matches!(timeout(PING_TIMEOUT, self.driver.ping()).await, Ok(Ok(())));
        if !is_fit {
            sentry.condemn(generation);
        }
        is_fit
    }

    /// Ends whatever its last user left unfinished.
    pub(crate) async fn settle(&mut self) -> sqlx::Result<()> {
        let statement = if self.is_in_transaction { "rollback" } else { "" };
        sqlx::raw_sql(statement).execute(&mut *self).await?;
        self.is_in_transaction = false;
        Ok(())
    }
}

impl Watch {
    /// Waits for one step of a statement, for as long as PostgreSQL is working on it.
    pub async fn over<T>(
        &mut self,
        step: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        if self.is_useless {
            return Err(useless("the connection was lost"));
        }
        self.is_midway = true;
        let outcome = tokio::select! {
            biased;
            outcome = step => outcome,
            silence = self.sentry.give_up_on(self.backend) => Err(silence),
        };
        if outcome.as_ref().is_err_and(ends_connection) {
            self.is_useless = true;
            self.sentry.condemn(self.generation);
        }
        outcome
    }

    pub fn finish(&mut self) {
        (self.is_midway, self.answered_at) = (false, Instant::now());
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Connection").field(&self.watch.backend).finish()
    }
}
