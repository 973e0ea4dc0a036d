//! A second factor: an authenticator's codes (TOTP), or a recovery code. Each opens the account once.

mod check;
mod recovery_codes;
mod settings;
mod totp;

pub(super) use check::pass;
pub use settings::{
    Offer, Proof, clear, confirm, offer, recovery_codes_left, replace_recovery_codes, turn_off,
};
