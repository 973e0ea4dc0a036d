//! Which role may do what. This is the whole table.

use chrono::{DateTime, TimeDelta, Utc};
use lealtad_domain::values::Role;
use lealtad_eventlog::{Actor, Recorded};
use uuid::Uuid;

use super::SignedIn;
use crate::{ActorKind, Caller, Error, Result};

const CASHIER_UNDO_WINDOW: TimeDelta = TimeDelta::minutes(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// See the business's name, card and plan.
    View,
    /// Find and enrol customers, stamp, redeem, and read a customer's history.
    Serve,
    /// Everything else inside the business, but its plan.
    Manage,
    /// Read, replay, export and verify the log.
    Audit,
}

/// Proof that an account holds a right in one business.
#[derive(Clone, Copy, Debug)]
pub struct Grant {
    pub business_id: Uuid,
    account_id: Uuid,
    kind: ActorKind,
}

impl Right {
    fn is_held_by(self, kind: ActorKind) -> bool {
        match kind {
            ActorKind::Member(Role::Owner) => true,
            ActorKind::Member(Role::Cashier) => matches!(self, Self::View | Self::Serve),
            ActorKind::Member(Role::Auditor) | ActorKind::Admin => {
                matches!(self, Self::View | Self::Audit)
            }
            ActorKind::Visitor | ActorKind::Operator => false,
        }
    }
}

impl SignedIn {
    /// A stranger to the business is told that there is none.
    pub fn grant(&self, business_id: Uuid, right: Right) -> Result<Grant> {
        let membership = self.memberships.iter().find(|held| held.business_id == business_id);
        let kinds = [
            membership.map(|held| ActorKind::Member(held.role)),
            self.is_super_admin.then_some(ActorKind::Admin),
        ];
        match kinds.into_iter().flatten().find(|&kind| right.is_held_by(kind)) {
            Some(kind) => Ok(Grant { business_id, account_id: self.account_id, kind }),
            None if kinds == [None, None] => Err(Error::BusinessNotFound),
            None => Err(Error::Forbidden),
        }
    }

    pub fn as_admin(&self) -> Result<Caller> {
        let caller = Caller::new(ActorKind::Admin, Some(self.account_id));
        self.is_super_admin.then_some(caller).ok_or(Error::Forbidden)
    }
}

impl Grant {
    pub fn caller(&self) -> Caller {
        Caller::new(self.kind, Some(self.account_id))
    }

    /// Whether an audit may put names to the refs.
    pub(crate) fn sees_contacts(&self) -> bool {
        self.kind == ActorKind::Member(Role::Owner)
    }
}

/// Of those who serve, an owner reverses any entry, and a cashier their own while it is recent.
pub(crate) fn may_reverse(actor: &Actor, entry: &Recorded, now: DateTime<Utc>) -> bool {
    actor.kind == Role::Owner.as_str()
        || actor.id == entry.actor.id && now - entry.at <= CASHIER_UNDO_WINDOW
}

/// For the stamps that a member gave offline, and left on a till when they were removed.
pub(crate) fn may_stamp_for_another(actor: &Actor) -> bool {
    actor.kind == Role::Owner.as_str()
}

/// An opening balance has no cap of a hundred and is no visit, so no report would show a cashier's.
pub(crate) fn may_give_opening_balance(actor: &Actor) -> bool {
    actor.kind == Role::Owner.as_str()
}
