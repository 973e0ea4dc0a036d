use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// The rules of one stream. Its `Default` is the state before the first event.
pub trait Decider: Default {
    type Command;
    type Event;
    /// What a decision may read from outside this stream.
    type Context<'a>;

    /// The events that a command causes, which are none when it would change nothing.
    fn decide(
        &self,
        command: &Self::Command,
        context: Self::Context<'_>,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Takes in a fact. It cannot fail, because the fact has already happened.
    fn evolve(&mut self, event: &Self::Event, moment: Moment);
}

/// Where and when an event entered its log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub position: i64,
    #[serde(with = "chrono::serde::ts_milliseconds")]
    pub at: DateTime<Utc>,
}
