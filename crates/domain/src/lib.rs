//! What a stamp card is: its values, its events, the state that they add up to, and the checks that
//! a verifier makes of them. Nothing here does I/O, reads a clock or draws a random number.

pub mod business;
pub mod customer;
pub mod limits;
pub mod program;
pub mod promotion;
pub mod selection;
pub mod survey;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod values;

mod calendar;
mod event;
mod ledger;
mod moment;
mod percent;
mod platform;
mod replay;
mod standing;
mod stream;
mod versions;

pub use calendar::start_of_day;
pub use event::{Event, StoredForm};
pub use lealtad_ids::{
    AccountId, ApiKeyId, BranchId, BusinessId, CustomerId, CustomerRef, PassId, PictureId,
    PromotionId, SubscriptionId, TillId, WebhookId,
};
pub use ledger::{Ledger, SNAPSHOT_VERSION, Totals};
pub use moment::Moment;
pub use percent::percent;
pub use platform::PlatformEvent;
pub use replay::{
    Author, KeyRecord, PromotionRecord, Replay, RoundTally, Sighting, TillRecord, Violation, Vote,
};
pub use standing::{CardStanding, Marks, Standing};
pub use stream::Stream;
pub use versions::UnreadableEvent;
