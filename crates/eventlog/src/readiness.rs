use std::time::Duration;

use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use crate::EventLog;

const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
/// Anyone may ask, so asking often must not mean writing often.
const VERDICT_GOOD_FOR: Duration = Duration::from_secs(1);

/// Writes an event of no business, takes it back, and commits, which waits for the disk and for any
/// synchronous standby as a command does. That event may fit in a page that is there already, so a
/// sort too large for its memory then asks the disk for new ones.
const PROBE: &str = "
    savepoint probe;
    insert into events (business_id, position, stream, type, version, data, actor_kind, actor_id, at, hash)
    values ('ffffffff-ffff-ffff-ffff-ffffffffffff', 1, '', '', 0, '{}', '', null, now(), sha256(''));
    rollback to probe;
    set local work_mem = '64kB';
    select count(*) from generate_series(1, 10000)";

/// Whether a command would commit now.
pub struct Readiness {
    log: EventLog,
    last: Mutex<Option<(Instant, Result<(), String>)>>,
}

impl Readiness {
    pub fn new(log: EventLog) -> Self {
        Self { log, last: Mutex::default() }
    }

    pub async fn check(&self) -> Result<(), String> {
        let mut last = self.last.lock().await;
        if let Some((_, verdict)) = last.as_ref().filter(|(at, _)| at.elapsed() < VERDICT_GOOD_FOR)
        {
            return verdict.clone();
        }
        let verdict = match timeout(PROBE_TIMEOUT, self.probe()).await {
            Ok(outcome) => outcome.map_err(|error| error.to_string()),
            Err(_) => Err("a trial write did not commit in time".to_owned()),
        };
        *last = Some((Instant::now(), verdict.clone()));
        verdict
    }

    async fn probe(&self) -> sqlx::Result<()> {
        let mut transaction = self.log.writers_pool.begin().await?;
        sqlx::raw_sql(PROBE).execute(&mut *transaction).await?;
        transaction.commit().await
    }
}
