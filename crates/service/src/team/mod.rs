//! The people of a business besides its owner, and how they and the admins come in.

mod acceptance;
mod invitations;
mod members;
mod names;
mod remove_member;

pub use acceptance::{
    Acceptance, InvitationPreview, accept_invitation, preview_invitation, register_admin,
};
pub use invitations::{Invitation, Invitations, PendingInvitation};
pub(crate) use members::seat;
pub use members::{Member, Tenure, TenureOf, members};
pub use names::{Names, member_names};
pub use remove_member::remove_member;
