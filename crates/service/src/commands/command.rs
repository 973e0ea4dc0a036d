use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::Event;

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
    pub grant: Grant,
}
