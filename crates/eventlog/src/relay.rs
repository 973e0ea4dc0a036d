//! Tells the other servers which logs have grown. A `NOTIFY` inside an append would serialise all
//! commits, so one is sent afterwards, for all that happened in the meantime, on its own connection.

use std::{collections::HashSet, time::Duration};

use sqlx::{
    PgPool,
    postgres::{PgListener, PgPoolOptions},
};
use tokio::time::sleep;
use uuid::Uuid;

use crate::EventLog;

const CHANNEL: &str = "lealtad_appended";
const INTERVAL: Duration = Duration::from_millis(20);
const RECONNECT_AFTER: Duration = Duration::from_secs(1);
/// A payload holds under 8,000 bytes.
const LOGS_PER_NOTICE: usize = 200;

impl EventLog {
    /// Calls `grown` with the logs that any server has appended to. Like every hint, a call can be
    /// lost. Runs until it is dropped.
    pub async fn follow_all_servers(&self, grown: impl Fn(&[Uuid])) {
        let options = (*self.pool().connect_options()).clone();
        let pool = PgPoolOptions::new().max_connections(2).connect_lazy_with(options);
        let this_server = Uuid::new_v4();
        let own = async {
            let mut hints = self.hints();
            loop {
                grown(&hints.recv().await.unwrap_or_default());
            }
        };
        let others = async {
            loop {
                if let Err(error) = listen(&pool, this_server, &grown).await {
                    tracing::debug!(%error, "not listening to the other servers");
                }
                sleep(RECONNECT_AFTER).await;
            }
        };
        tokio::join!(own, others, self.announce(&pool, this_server));
    }

    async fn announce(&self, pool: &PgPool, this_server: Uuid) {
        let mut hints = self.hints();
        loop {
            let mut grown: HashSet<Uuid> = HashSet::new();
            while grown.is_empty() || !hints.is_empty() {
                grown.extend(hints.recv().await.unwrap_or_default().iter());
            }
            let ids: Vec<String> = grown.iter().map(|id| id.simple().to_string()).collect();
            let notices: Vec<String> = ids
                .chunks(LOGS_PER_NOTICE)
                .map(|ids| format!("{this_server} {}", ids.join(" ")))
                .collect();
            let notify =
                sqlx::query("select pg_notify($1, notice) from unnest($2::text[]) as notice");
            notify.bind(CHANNEL).bind(notices).execute(pool).await.ok();
            sleep(INTERVAL).await;
        }
    }
}

async fn listen(pool: &PgPool, this_server: Uuid, grown: impl Fn(&[Uuid])) -> sqlx::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.listen(CHANNEL).await?;
    loop {
        let notice = listener.recv().await?;
        let mut ids = notice.payload().split(' ').filter_map(|id| id.parse().ok());
        if ids.next() != Some(this_server) {
            grown(&ids.collect::<Vec<Uuid>>());
        }
    }
}
