//! The rules of the stamp card. Nothing here does I/O, reads a clock or draws a random number:
//! the time and new ids arrive with the command.

pub mod business;
pub mod customer;
pub mod limits;
pub mod survey;
pub mod values;

mod decider;
mod event;
mod ledger;
mod refusal;
mod replay;
mod standing;
mod stream;
#[cfg(test)]
mod testing;
mod violation;

pub use decider::{Decider, Moment};
pub use event::{Event, PlatformEvent, StoredForm, UnreadableEvent};
pub use ledger::{Command, Ledger, SNAPSHOT_VERSION, Totals};
pub use refusal::Refusal;
pub use replay::{Replay, RoundTally, Vote, percent};
pub use standing::{CardStanding, Marks, Standing};
pub use stream::{CustomerRef, Stream};
pub use violation::Violation;
