//! HTTP plumbing: connections, what every request passes through, errors and the embedded web app.
//! It knows no route.

pub mod assets;
pub mod middleware;

mod addresses;
mod connection;
mod limits;
mod listener;
mod problem;

pub use addresses::Addresses;
pub use connection::HTTP2;
pub use limits::{Limit, Limits};
pub use listener::{bind, listen};
pub use middleware::{InFlight, LongRunning, Presence};
pub(crate) use problem::parse_fields;
pub use problem::{Problem, Result};
