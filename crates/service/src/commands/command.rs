use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{Event, Moment};

use super::{Fingerprint, Locked, Read};
use crate::{
    Result,
    access::{Grant, Right},
};

/// One thing that can be done to a business.
#[async_trait]
pub trait Command: Send + Sync + 'static {
    /// A [`Read`], or a tuple of them. It is all that [`decide`](Self::decide) can see.
    type Reads: Read;

    fn right(&self) -> Right;

    fn fingerprint(&self) -> Fingerprint;

    fn reads(&self) -> Self::Reads;

    /// The events that it causes, which are none when it would change nothing.
    fn decide(
        &self,
        state: &<Self::Reads as Read>::State,
        occasion: Occasion,
    ) -> Result<Vec<Event>>;

    /// Which of its events the caller is given the position of, so as to undo it. `None` is the last.
    fn entry_among(&self, _events: &[Event]) -> Option<usize> {
        None
    }

    /// Writes what an event may not hold, such as a name. It commits with the events, and cannot
    /// refuse, which is why a refused command has written nothing.
    async fn write_beside(
        &self,
        _state: &<Self::Reads as Read>::State,
        _business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        Ok(())
    }
}

/// When a command is decided, and for whom.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// The time that its events will carry.
    pub now: DateTime<Utc>,
    /// Where the first of them will go.
    pub position: i64,
    pub grant: Grant,
}

impl Occasion {
    /// Of its first event.
    pub(crate) fn moment(&self) -> Moment {
        Moment { position: self.position, at: self.now }
    }
}
