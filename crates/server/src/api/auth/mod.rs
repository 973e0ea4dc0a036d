//! Signing in, and what someone does with their own account.

mod account;
mod passwords;
mod second_factor;
mod sign_ins;
mod signing_in;

use super::Routes;

pub fn routes() -> Routes {
    signing_in::routes()
        .merge(passwords::routes())
        .merge(second_factor::routes())
        .merge(sign_ins::routes())
        .merge(account::routes())
}
