//! The people of a business, and how they come in.

mod acceptance;
mod add_staff;
mod change_role;
mod edit_staff;
pub(crate) mod invitations;
mod members;
mod remove_member;
mod rename_oneself;
mod staff;

pub(crate) use acceptance::use_up;
pub use acceptance::{Acceptance, InvitationPreview, accept_invitation, preview_invitation};
pub use add_staff::add_staff;
pub use change_role::change_role;
pub use edit_staff::{StaffChanges, edit_staff};
pub use invitations::{Invitation, Invitations, PendingInvitation};
pub use members::{Member, Tenure, TenureOf, members, trusted};
pub(crate) use members::{seat, set_role};
pub use remove_member::{Removal, remove_member};
pub use rename_oneself::rename_oneself;
pub use staff::{Staff, staff, staff_of_till};
