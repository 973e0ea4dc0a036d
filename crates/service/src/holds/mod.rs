//! Limits for cashiers. A visit past one is not refused: it is held until an owner decides.

mod approve_hold;
mod decline_hold;
mod hold_at;
mod limits;
mod outcomes;
mod recent_events;

pub use approve_hold::ApproveHold;
pub use decline_hold::DeclineHold;
pub use hold_at::CardHeldAt;
pub(crate) use hold_at::HOLD_SETTLED;
pub(crate) use limits::{CardWithVisits, CashierVisits};
pub use outcomes::HoldOutcome;
pub(crate) use outcomes::outcomes;
