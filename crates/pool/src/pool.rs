use std::{fmt, sync::Arc, time::Duration};

use deadpool::{
    Runtime,
    managed::{self, PoolError, QueueMode},
};
use sqlx::postgres::PgConnectOptions;

use crate::{Lease, Transaction, failure::useless, lease::Opener, sentry::Sentry};

const WAIT_TIMEOUT: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

/// Connects as it needs to. Callers get connections in the order in which they ask.
#[derive(Clone)]
pub struct Pool(managed::Pool<Opener>);

impl Pool {
    pub fn new(options: PgConnectOptions, connections: u32) -> Self {
        Self::under(Arc::new(Sentry::new(options)), connections)
    }

    /// Further connections to the same database, which no user of this pool can take.
    pub fn apart(&self, connections: u32) -> Self {
        Self::under(self.0.manager().0.clone(), connections)
    }

    pub fn options(&self) -> &PgConnectOptions {
        &self.0.manager().0.options
    }

    pub async fn acquire(&self) -> sqlx::Result<Lease> {
        // Boxed, or every caller's future would carry room for a handshake that it rarely makes.
        match Box::pin(self.0.get()).await {
            Ok(connection) => Ok(Lease::new(connection)),
            Err(PoolError::Backend(error)) => Err(error),
            Err(PoolError::Timeout(managed::TimeoutType::Create)) => {
                Err(useless("it does not answer"))
            }
            Err(_) => Err(sqlx::Error::PoolTimedOut),
        }
    }

    pub async fn begin(&self) -> sqlx::Result<Transaction> {
        self.begin_with("begin").await
    }

    pub async fn begin_with(&self, statement: &'static str) -> sqlx::Result<Transaction> {
        match Transaction::begin(self.acquire().await?, statement).await {
            // Nothing has been done yet, so a connection that was dead costs nobody a failure.
            Err(_) => Transaction::begin(self.acquire().await?, statement).await,
            begun => begun,
        }
    }

    fn under(sentry: Arc<Sentry>, connections: u32) -> Self {
        let pool = managed::Pool::builder(Opener(sentry))
            .max_size(connections as usize)
            .queue_mode(QueueMode::Lifo)
            .wait_timeout(Some(WAIT_TIMEOUT))
            .create_timeout(Some(CONNECT_TIMEOUT))
            .runtime(Runtime::Tokio1);
        Self(pool.build().expect("it has a runtime for its time-outs"))
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.status().fmt(formatter)
    }
}
