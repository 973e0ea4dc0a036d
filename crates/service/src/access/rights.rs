//! The whole table of rights.

use super::ActorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// See the business's name, card and plan.
    View,
    /// Give someone a card with no stamps on it.
    Enroll,
    /// Vote, and decline promotions, with a card's id.
    Visit,
    /// Find customers, stamp, redeem, and read a customer's history.
    Serve,
    /// Everything else inside the business, but its plan.
    Manage,
    /// Read, replay, export and verify the log.
    Audit,
    /// Change a plan, delete a business, invite an admin.
    Administer,
    /// Let someone into any account.
    Operate,
    /// Bring a card up to date with the calendar.
    KeepTime,
}

impl Right {
    pub(super) fn is_held_by(self, kind: ActorKind) -> bool {
        use ActorKind::*;

        match self {
            Self::View => matches!(kind, Owner | Cashier | Auditor | Admin | Operator),
            Self::Enroll => matches!(kind, Owner | Cashier | Visitor),
            Self::Visit => matches!(kind, Visitor),
            Self::Serve => matches!(kind, Owner | Cashier),
            Self::Manage => matches!(kind, Owner),
            Self::Audit => matches!(kind, Owner | Auditor | Admin | Operator),
            Self::Administer => matches!(kind, Admin | Operator),
            Self::Operate => matches!(kind, Operator),
            Self::KeepTime => matches!(kind, Scheduler),
        }
    }
}
