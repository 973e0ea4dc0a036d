//! What a handler can ask of a request. Each refuses with a [`Problem`](crate::http::Problem), and rights
//! come first among a handler's arguments, so that a stranger learns nothing from a bad body.

mod client;
mod identity;
mod if_match;
mod input;
mod path;

pub use client::Client;
pub use identity::{Account, Admin, Audit, Manage, SESSION_COOKIE, Serve, View, Visitor};
pub use if_match::{IfMatch, editions};
pub use input::{Body, Query, null_as_empty, null_as_none, read_file, read_file_or};
pub use path::{
    BusinessInPath, CustomerInPath, InvitationInPath, MemberInPath, PictureInPath, SlugInPath,
};
