//! What a handler can ask of a request. Each refuses with a [`Problem`](crate::http::Problem), and rights
//! come first among a handler's arguments, so that a stranger learns nothing from a bad body.

mod card_key;
mod client;
mod credentials;
mod identity;
mod if_match;
mod input;
mod path;

pub use card_key::{CARD_KEY, CardHolder, CardVisitor};
pub use client::Client;
pub use credentials::{Credential, SESSION_COOKIE, TILL_COOKIE};
pub use identity::{
    Account, Admin, Audit, Belong, Find, Follow, Govern, IdempotencyKey, Manage, Own, PairedTill,
    Report, Sell, Serve, View, Visitor,
};
pub use if_match::{IfMatch, editions};
pub use input::{Body, Query, null_as_empty, null_as_none, read_file, read_file_or};
pub use path::{
    AdminInPath, BranchInPath, BusinessInPath, CustomerInPath, DeliveryInPath, HoldInPath,
    InvitationInPath, KeyInPath, MemberInPath, OrderInPath, PictureInPath, PromotionInPath,
    SignInInPath, SlugInPath, SubscriptionInPath, TillInPath, WebhookInPath,
};
