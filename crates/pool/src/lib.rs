//! Connections to PostgreSQL on which no wait is unbounded.
//!
//! A connection can stay open and be useless: a proxy swallows its traffic, or its address has come
//! to lead to a standby. The driver would wait on the first for ever, and its own pool would keep
//! both. Here every statement is watched, and such a connection is thrown out with its idle siblings.

mod connection;
mod executor;
mod failure;
mod gathering;
mod lease;
mod pool;
mod sentry;
mod transaction;

pub use connection::Connection;
pub use failure::is_transient;
pub use gathering::Gathering;
pub use lease::Lease;
pub use pool::Pool;
pub use transaction::Transaction;

// Cargo cannot see that the SQL macros read this variable. Reading it here, beneath every crate that
// has a statement, makes it check them all again when `scripts/check-sql` sets it.
const _: Option<&str> = option_env!("SQLX_OFFLINE_DIR");
