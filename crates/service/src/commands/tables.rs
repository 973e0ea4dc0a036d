//! A side table that many commands of a batch use can be read in one statement, and written in another.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
};

use async_trait::async_trait;
use lealtad_pool::Connection;

/// Holds some of the table's rows for the length of one batch.
#[async_trait]
pub(crate) trait BatchTable: Any + Send {
    /// Reads those that the commands wanted, unless it waits until one needs them.
    async fn fetch(&mut self, _connection: &mut Connection) -> sqlx::Result<()> {
        Ok(())
    }

    /// Writes those that they changed.
    async fn write(&mut self, _connection: &mut Connection) -> sqlx::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Tables(BTreeMap<TypeId, Box<dyn BatchTable>>);

impl Tables {
    pub fn get<T: BatchTable + Default>(&mut self) -> &mut T {
        let table: &mut dyn Any =
            &mut **self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        table.downcast_mut().expect("each is kept under its own type")
    }

    pub(super) async fn fetch(&mut self, connection: &mut Connection) -> sqlx::Result<()> {
        for table in self.0.values_mut() {
            table.fetch(connection).await?;
        }
        Ok(())
    }

    pub(super) async fn write(&mut self, connection: &mut Connection) -> sqlx::Result<()> {
        for table in self.0.values_mut() {
            table.write(connection).await?;
        }
        Ok(())
    }
}
