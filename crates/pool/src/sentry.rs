//! Tells a slow statement from a silent connection, by asking PostgreSQL on a new one. No time-out
//! could: one short enough to get a till working again would cut off every rebuild.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use sqlx::{
    Connection, PgConnection,
    postgres::PgConnectOptions,
    types::chrono::{DateTime, Utc},
};
use tokio::{
    sync::Mutex,
    time::{Instant, sleep, timeout},
};

use crate::failure::useless;

const QUIET: Duration = Duration::from_millis(1500);
const INQUIRY_TIMEOUT: Duration = Duration::from_secs(2);
/// Statements that are stuck together share one inquiry.
const ANSWER_GOOD_FOR: Duration = Duration::from_millis(500);
/// However busy PostgreSQL says that it is, as when a commit waits for a standby that has gone.
const STATEMENT_MAX: Duration = Duration::from_secs(600);
const TOO_MANY_CONNECTIONS: &str = "53300";

/// Names a server process. Its id alone could be that of another, on another server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backend {
    pub pid: i32,
    pub started_at: DateTime<Utc>,
}

pub struct Sentry {
    pub options: PgConnectOptions,
    /// Raised when a connection turns out useless, which condemns those opened before.
    generation: AtomicU64,
    last_inquiry: Mutex<Option<(Instant, AtWork)>>,
}

enum AtWork {
    These(Vec<Backend>),
    /// PostgreSQL is there, but has no room for the inquiry.
    Unknown,
}

impl Sentry {
    pub fn new(options: PgConnectOptions) -> Self {
        Self { options, generation: AtomicU64::new(0), last_inquiry: Mutex::default() }
    }

    pub fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    pub fn condemn(&self, generation: u64) {
        self.generation.fetch_max(generation + 1, Ordering::Relaxed);
    }

    /// Completes when there is no point in waiting for this process any longer.
    pub async fn give_up_on(self: &Arc<Self>, backend: Backend) -> sqlx::Error {
        let silence = async {
            // Once is not enough: its answer may have been on the way just then.
            let mut absences = 0;
            while absences < 2 {
                sleep(QUIET).await;
                absences = if Box::pin(self.is_at_work(backend)).await { 0 } else { absences + 1 };
            }
        };
        if timeout(STATEMENT_MAX, silence).await.is_err() {
            return useless("a statement has run for too long");
        }
        tracing::warn!("a database connection has gone silent, and is replaced");
        tokio::spawn(timeout(INQUIRY_TIMEOUT, self.clone().free_locks_of(backend)));
        useless("the connection has gone silent")
    }

    async fn is_at_work(&self, backend: Backend) -> bool {
        let mut last = self.last_inquiry.lock().await;
        if last.as_ref().is_none_or(|(at, _)| at.elapsed() > ANSWER_GOOD_FOR) {
            let at_work = match timeout(INQUIRY_TIMEOUT, self.inquire()).await {
                Ok(Ok(backends)) => AtWork::These(backends),
                Ok(Err(sqlx::Error::Database(error)))
                    if error.code().as_deref() == Some(TOO_MANY_CONNECTIONS) =>
                {
                    AtWork::Unknown
                }
                _ => AtWork::These(Vec::new()),
            };
            *last = Some((Instant::now(), at_work));
        }
        match &*last {
            Some((_, AtWork::These(backends))) => backends.contains(&backend),
            _ => true,
        }
    }

    async fn inquire(&self) -> sqlx::Result<Vec<Backend>> {
        let mut connection = PgConnection::connect_with(&self.options).await?;
        let at_work = sqlx::query_as!(
            Backend,
            r#"select pid as "pid!", backend_start as "started_at!" from pg_stat_activity
               where usename = session_user and (wait_event in ('ClientRead', 'ClientWrite')) is not true"#
        )
        .fetch_all(&mut connection)
        .await?;
        connection.close().await.ok();
        Ok(at_work)
    }

    /// PostgreSQL has not heard that the connection is lost, so it still holds its business's lock.
    async fn free_locks_of(self: Arc<Self>, backend: Backend) -> sqlx::Result<()> {
        let mut connection = PgConnection::connect_with(&self.options).await?;
        sqlx::query!(
            "select pg_terminate_backend(pid) from pg_stat_activity
             where pid = $1 and backend_start = $2 and wait_event in ('ClientRead', 'ClientWrite')
               and xact_start < now() - $3::interval",
            backend.pid,
            backend.started_at,
            QUIET as Duration,
        )
        .fetch_optional(&mut connection)
        .await?;
        connection.close().await
    }
}
