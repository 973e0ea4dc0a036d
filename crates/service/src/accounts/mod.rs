//! Accounts, passwords, second factors and PINs, and the sign-ins that they open.

mod codes;
mod credentials;
mod emails;
mod expiry;
mod failures;
mod hasher;
mod key_tokens;
mod passwords;
mod people;
mod pins;
mod removal;
pub mod second_factor;
mod sessions;
pub mod sign_ins;
mod till_sessions;
mod tokens;

pub use credentials::{Accounts, Credentials};
pub(crate) use credentials::{Applicant, name_from_email};
pub use emails::{EmailChange, confirm_email_change, request_email_change};
pub(crate) use expiry::delete_expired;
pub use key_tokens::KEY_PREFIX;
pub(crate) use key_tokens::KeyToken;
pub use passwords::{
    change_password, issue_reset_link, preview_reset, request_reset, reset_password,
};
pub use people::SESSION_DAYS;
pub(crate) use pins::WRONG_BEFORE_BLOCKING;
pub(crate) use removal::delete_if_roleless;
pub use sessions::{Device, Sessions};
