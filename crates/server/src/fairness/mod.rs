//! Two ways to share what is scarce, so that no address and no business can take all of it.

mod shares;
mod turns;

pub use shares::Shares;
pub use turns::Turns;
