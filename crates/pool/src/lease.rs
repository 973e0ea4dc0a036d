use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use deadpool::managed::{self, Metrics, Object, RecycleError, RecycleResult};
use tokio::runtime::Handle;

use crate::{Connection, sentry::Sentry};

/// A connection on loan. Dropping it at any point is safe.
pub struct Lease(Option<Object<Opener>>);

pub(crate) struct Opener(pub Arc<Sentry>);

impl Lease {
    pub(crate) fn new(connection: Object<Opener>) -> Self {
        Self(Some(connection))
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
