//! Tells the other servers which logs have grown. A `NOTIFY` inside an append would serialise all
//! commits, so one is sent afterwards, for all that happened in the meantime, on its own connection.

use std::{collections::HashSet, time::Duration};

use lealtad_ids::BusinessId;
use lealtad_pool::Pool;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::EventLog;

const CHANNEL: &str = "lealtad_appended";
const INTERVAL: Duration = Duration::from_millis(20);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);
/// Silence is normal here, so it is put to the test this often, and gets as long to answer.
const QUIET: Duration = Duration::from_secs(4);
/// The database holds a snapshot while it waits for a frozen server to take a notice. That keeps
/// every dead row, and slows all the other servers.
const END_IF_UNREAD: &str = "set tcp_user_timeout = '10s'";
/// A payload holds under 8,000 bytes.
const LOGS_PER_NOTICE: usize = 200;

impl EventLog {
    /// Calls `grown` with the logs that any server has appended to. Like every hint, a call can be
    /// lost. Runs until it is dropped.
    pub async fn follow_all_servers(&self, grown: impl Fn(&[BusinessId])) {
        let pool = self.pool().apart(1);
        let this_server = Uuid::new_v4();
        let own = async {
            let mut hints = self.hints();
            loop {
                grown(&hints.recv().await.unwrap_or_default());
            }
        };
        let others = async {
            loop {
                if let Err(error) = listen(pool.options(), this_server, &grown).await {
                    tracing::debug!(%error, "not listening to the other servers");
                }
                sleep(RECONNECT_AFTER).await;
            }
        };
        tokio::join!(own, others, self.announce(&pool, this_server));
    }

    async fn announce(&self, pool: &Pool, this_server: Uuid) {
        let mut hints = self.hints();
        loop {
            let mut grown: HashSet<BusinessId> = HashSet::new();
            while grown.is_empty() || !hints.is_empty() {
                grown.extend(hints.recv().await.unwrap_or_default().iter());
            }
            let ids: Vec<String> = grown.iter().map(|id| id.0.simple().to_string()).collect();
            let notices: Vec<String> = ids
                .chunks(LOGS_PER_NOTICE)
                .map(|ids| format!("{this_server} {}", ids.join(" ")))
                .collect();
            let notify = sqlx::query!(
                "select pg_notify($1, notice) from unnest($2::text[]) as notice",
                CHANNEL,
                &notices
            );
            notify.execute(pool).await.ok();
            sleep(INTERVAL).await;
        }
    }
}

async fn listen(
    options: &PgConnectOptions,
    this_server: Uuid,
    grown: impl Fn(&[BusinessId]),
) -> sqlx::Result<()> {
    let silent = |_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
    // A new pool each time, because the driver never gets a silent connection back out of one.
    let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options.clone());
    let mut listener = timeout(QUIET, PgListener::connect_with(&pool)).await.map_err(silent)??;
    timeout(QUIET, sqlx::raw_sql(END_IF_UNREAD).execute(&mut listener)).await.map_err(silent)??;
    timeout(QUIET, listener.listen(CHANNEL)).await.map_err(silent)??;
    loop {
        let Ok(notice) = timeout(QUIET, listener.recv()).await else {
            timeout(QUIET, sqlx::raw_sql("").execute(&mut listener)).await.map_err(silent)??;
            continue;
        };
        let notice = notice?;
        let mut ids = notice.payload().split(' ').filter_map(|id| id.parse().ok());
        if ids.next() != Some(this_server) {
            grown(&ids.map(BusinessId).collect::<Vec<_>>());
        }
    }
}
