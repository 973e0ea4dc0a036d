//! Accounts, their passwords and their sign-ins.

mod credentials;
mod expiry;
mod failures;
mod hasher;
mod passwords;
mod removal;
mod sessions;
mod tokens;

pub use credentials::{Accounts, Credentials};
pub(crate) use credentials::{Applicant, name_from_email};
pub(crate) use expiry::delete_expired;
pub use passwords::{
    change_password, issue_reset_link, preview_reset, request_reset, reset_password,
};
pub(crate) use removal::delete_if_roleless;
pub use sessions::{SESSION_DAYS, Sessions};
