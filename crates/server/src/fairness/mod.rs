//! Two ways to share what is scarce, so that no address and no business can take all of it.

mod shares;
mod turns;
mod workloads;

pub use shares::{Share, Shares};
pub use turns::Turns;
pub use workloads::Workloads;
