use std::sync::{Arc, Weak};

use tokio::task::spawn_blocking;

use super::Unreadable;
use crate::{Error, Result};

/// Lets work on a thread of its own see that nobody waits for it any longer.
pub struct Interest(Weak<()>);

impl Interest {
    /// Dropping the future stops `work` at its next check.
    pub async fn while_awaited<T: Send + 'static>(
        work: impl FnOnce(&Self) -> Result<T, Unreadable> + Send + 'static,
    ) -> Result<T> {
        let awaited = Arc::new(());
        let interest = Self(Arc::downgrade(&awaited));
        Ok(spawn_blocking(move || work(&interest)).await.map_err(Error::internal)??)
    }

    pub fn check(&self) -> Result<(), Unreadable> {
        if self.0.strong_count() > 0 { Ok(()) } else { Err(Unreadable::Abandoned) }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;
    use crate::import::formats;

    #[tokio::test]
    async fn every_reader_stops_once_its_caller_has_gone() {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.add_worksheet().write(0, 0, "Ana").unwrap();
        for file in [
            b"Ana,1".to_vec(),
            b"BEGIN:VCARD\nFN:Ana\nEND:VCARD".to_vec(),
            workbook.save_to_buffer().unwrap(),
        ] {
            let ((started, has_started), (left, has_left)) =
                (oneshot::channel(), oneshot::channel::<()>());
            let (ended, outcome) = oneshot::channel();
            let reading = Interest::while_awaited(move |interest| {
                started.send(()).unwrap();
                has_left.blocking_recv().ok();
                ended.send(formats::read(file, None, interest).err()).unwrap();
                Ok(())
            });
            tokio::select! {
                _ = reading => unreachable!(),
                _ = has_started => {}
            }
            drop(left);
            assert!(matches!(outcome.await, Ok(Some(Unreadable::Abandoned))));
        }
    }
}
