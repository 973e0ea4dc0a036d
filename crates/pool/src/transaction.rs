use std::ops::{Deref, DerefMut};

use crate::{Connection, Lease};

/// Dropping it rolls it back.
pub struct Transaction(Lease);

impl Transaction {
    pub(crate) async fn begin(mut lease: Lease, statement: &'static str) -> sqlx::Result<Self> {
        lease.is_in_transaction = true;
        sqlx::raw_sql(statement).execute(&mut *lease).await?;
        Ok(Self(lease))
    }

    pub async fn commit(mut self) -> sqlx::Result<()> {
        sqlx::raw_sql("COMMIT").execute(&mut *self.0).await?;
        self.0.is_in_transaction = false;
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0
    }
}
