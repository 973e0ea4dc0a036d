//! The places of one business. They share its log, so one card is good in all.

mod edit_branch;
mod list;
mod open_branch;
mod serving;

pub use edit_branch::EditBranch;
pub use list::{Branch, BranchOf};
pub use open_branch::OpenBranch;
pub(crate) use serving::{named, require_open, served_at};
