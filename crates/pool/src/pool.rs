use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};

use deadpool::{
    Runtime,
    managed::{self, Metrics, Object, PoolError, QueueMode, RecycleError, RecycleResult},
};
use sqlx::postgres::PgConnectOptions;
use tokio::runtime::Handle;

use crate::{Connection, Transaction, failure::useless, sentry::Sentry};

const WAIT_TIMEOUT: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

/// Connects as it needs to. Callers get connections in the order in which they ask.
#[derive(Clone)]
pub struct Pool(managed::Pool<Opener>);

/// A connection on loan. Dropping it at any point is safe.
pub struct Lease(Option<Object<Opener>>);

struct Opener(Arc<Sentry>);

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
            Ok(connection) => Ok(Lease(Some(connection))),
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

impl managed::Manager for Opener {
    type Type = Connection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<Connection> {
        Box::pin(Connection::open(&self.0)).await
    }

    async fn recycle(
        &self,
        connection: &mut Connection,
        _: &Metrics,
    ) -> RecycleResult<sqlx::Error> {
        if connection.is_fit().await { Ok(()) } else { Err(RecycleError::message("unfit")) }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(mut connection) = self.0.take() else { return };
        if connection.watch.is_useless {
            drop(Object::take(connection));
        } else if connection.watch.is_midway || connection.is_in_transaction {
            // Without a runtime the program is ending, and the connection with it.
            let Ok(runtime) = Handle::try_current() else { return };
            runtime.spawn(async move {
                if connection.settle().await.is_err() {
                    drop(Object::take(connection));
                }
            });
        }
    }
}

impl Deref for Lease {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.0.as_ref().expect("it is there until the lease is dropped")
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Connection {
        self.0.as_mut().expect("it is there until the lease is dropped")
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.status().fmt(formatter)
    }
}
