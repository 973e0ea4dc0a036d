use std::time::Duration;

use sqlx::{
    Connection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
/// A connection that has just worked is trusted, which spares a round trip for each query.
const PING_AFTER_IDLE: Duration = Duration::from_secs(1);

/// Every query is written for an index, and a plan made while the tables were small must not scan
/// them once they are large; so plans are made once, and never as scans. An acknowledgement is a
/// promise, so a database that is set not to wait for its disk is overruled.
const SESSION_SETTINGS: &str = "
    set plan_cache_mode = force_generic_plan;
    set enable_seqscan = off;
    set jit = off;
    set max_parallel_workers_per_gather = 0;
    set default_transaction_isolation = 'read committed';
    set lock_timeout = '10s';
    set idle_in_transaction_session_timeout = '30s';
    select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'";

pub fn open(options: PgConnectOptions, connections: u32) -> PgPool {
    PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .test_before_acquire(false)
        .before_acquire(|connection, pooled| {
            Box::pin(async move {
                if pooled.idle_for > PING_AFTER_IDLE {
                    connection.ping().await?;
                }
                Ok(true)
            })
        })
        .after_connect(|connection, _| {
            Box::pin(
                async move { sqlx::raw_sql(SESSION_SETTINGS).execute(connection).await.map(drop) },
            )
        })
        .connect_lazy_with(options.application_name("lealtad"))
}
