//! The super admins: who they are, how they come and go, and what they have done.

pub mod activity;
pub mod invitations;

mod registration;
mod roll;

pub use registration::register;
pub(crate) use roll::emails_of;
pub use roll::{Admin, list, remove};
