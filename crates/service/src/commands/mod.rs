//! How a write is made. A [`Command`] goes through three steps under its business's lock: it reads
//! what it declared, it decides with no I/O, and then its events are appended. The commands
//! themselves are in the folders of their capabilities.

mod batch;
mod command;
mod editions;
mod executor;
mod fingerprint;
mod ledgers;
mod look;
mod reads;
mod refolds;
mod remembered;
mod request;
mod tables;
#[cfg(test)]
pub(crate) mod testing;

pub use batch::{Locked, Stop, Wanted};
pub use command::{Command, Occasion};
pub use editions::{Editable, Edition, IfMatch, Unchanged};
pub use executor::Commands;
pub(crate) use executor::lock_log;
pub use fingerprint::Fingerprint;
pub(crate) use fingerprint::{EVERY_CUSTOMER, is_repeat, object, was_done};
pub use ledgers::rebuild_snapshots;
pub(crate) use ledgers::{Ledgers, append_alone, saved_business};
pub use reads::{CardOf, Cardholder, CardsOf, HolderOf, Read, TheBusiness, TheSurvey};
pub use request::Applied;
pub(crate) use tables::BatchTable;
