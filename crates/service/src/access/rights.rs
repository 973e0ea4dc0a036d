//! The whole table of rights.

use lealtad_domain::values::KeyAccess;

use super::ActorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// See the business's name, card and plan.
    View,
    /// Give someone a card with no stamps on it.
    Enroll,
    /// Vote and decline promotions with a card's id, and do the rest of a customer's part with its key.
    Visit,
    /// Find customers, and read a customer's history.
    Find,
    /// Stamp and redeem.
    Serve,
    /// Record and refund sales, which no cashier's limit binds.
    Sell,
    /// Follow the feed, and find a sale.
    Follow,
    /// Read insights, exports and the survey's results.
    Report,
    /// Act as a member with an account: choose a name, and answer an offer of the business.
    Belong,
    /// Everything else inside the business, but for the next two and its plan.
    Manage,
    /// See and decide who can act in it: members, staff, tills and API keys.
    Govern,
    /// Transfer or close the business.
    Own,
    /// Read, replay, export and verify the log.
    Audit,
    /// Change a plan, delete a business, and decide who the admins are.
    Administer,
    /// Let someone into any account.
    Operate,
    /// Bring a card or a pass up to date, and send what is due.
    KeepTime,
}

impl Right {
    /// Its commands are all refused while the business is closed.
    pub(crate) fn is_for_the_counter(self) -> bool {
        matches!(self, Self::Enroll | Self::Visit | Self::Serve)
    }

    pub(super) fn is_held_by(self, kind: ActorKind) -> bool {
        use ActorKind::*;

        match self {
            Self::View => matches!(
                kind,
                Owner | Partner | Cashier | Staff | Till | Auditor | Admin | Operator
            ),
            Self::Enroll => matches!(kind, Owner | Partner | Cashier | Staff | Till | Visitor),
            Self::Visit => matches!(kind, Visitor),
            Self::Find | Self::Serve => matches!(kind, Owner | Partner | Cashier | Staff | Till),
            Self::Belong => matches!(kind, Owner | Partner | Cashier | Auditor),
            Self::Sell | Self::Follow | Self::Report | Self::Manage | Self::Govern => {
                matches!(kind, Owner | Partner)
            }
            Self::Own => matches!(kind, Owner),
            Self::Audit => matches!(kind, Owner | Partner | Auditor | Admin | Operator),
            Self::Administer => matches!(kind, Admin | Operator),
            Self::Operate => matches!(kind, Operator),
            Self::KeepTime => matches!(kind, Scheduler),
        }
    }

    pub(super) fn is_open_to(self, access: KeyAccess) -> bool {
        match self {
            Self::View | Self::Find | Self::Follow => true,
            Self::Enroll | Self::Serve | Self::Sell => access != KeyAccess::Read,
            Self::Report | Self::Audit => access != KeyAccess::Serve,
            Self::Manage => access == KeyAccess::Manage,
            Self::Visit
            | Self::Belong
            | Self::Govern
            | Self::Own
            | Self::Administer
            | Self::Operate
            | Self::KeepTime => false,
        }
    }
}
