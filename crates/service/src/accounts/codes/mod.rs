//! The codes of a second factor: an authenticator's (TOTP), or a recovery code. Each signs in once.

mod check;
pub mod recovery_codes;
pub mod totp;

pub use check::{Factor, Passed, WRONG, pass};
