use std::sync::Arc;

use lealtad_domain::{
    AccountId, ApiKeyId, BranchId, BusinessId, TillId,
    values::{KeyAccess, Role},
};
use lealtad_eventlog::Actor;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr};

use uuid::Uuid;

use super::Placement;

/// Whoever is asking.
#[derive(Clone)]
pub enum Principal {
    Person(Arc<SignedIn>),
    /// A paired device, with or without someone on shift.
    Till(Arc<AtTill>),
    /// A program, with an API key.
    Key(Arc<WithKey>),
    /// Anyone at a business's public address.
    Visitor,
    /// Someone at the server's command line.
    Operator,
    /// The server itself, doing what the calendar calls for.
    Scheduler,
}

/// Only [`Sessions`](crate::accounts::Sessions) makes one.
pub struct SignedIn {
    pub(crate) session_id: Uuid,
    pub account_id: AccountId,
    pub email: String,
    pub is_super_admin: bool,
    pub has_second_factor: bool,
    /// Whether the operator requires one of them.
    pub needs_second_factor: bool,
    /// The latest joined first.
    pub memberships: Vec<Membership>,
}

/// Only [`Sessions`](crate::accounts::Sessions) makes one.
pub struct AtTill {
    pub(crate) credential_id: Uuid,
    pub business_id: BusinessId,
    pub id: TillId,
    pub name: String,
    pub placement: Placement,
    pub shift: Option<Shift>,
}

/// Only [`Sessions`](crate::accounts::Sessions) makes one.
pub struct WithKey {
    pub business_id: BusinessId,
    pub id: ApiKeyId,
    pub name: String,
    pub access: KeyAccess,
    pub branch_id: Option<BranchId>,
}

pub struct Shift {
    pub(crate) id: Uuid,
    pub member_id: AccountId,
    pub name: String,
}

#[derive(Debug, Deserialize)]
pub struct Membership {
    pub business_id: BusinessId,
    pub role: Role,
    pub display_name: String,
}

/// In what capacity someone acts. Each event records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ActorKind {
    Owner,
    Partner,
    Cashier,
    /// Someone who gave their PIN on a till.
    Staff,
    /// A till on which nobody has.
    Till,
    /// Its rights are those of its access.
    Key,
    Auditor,
    Admin,
    Visitor,
    Operator,
    Scheduler,
}

impl Principal {
    pub fn account_id(&self) -> Option<AccountId> {
        match self {
            Self::Person(person) => Some(person.account_id),
            Self::Till(till) => Some(till.actor_id()),
            Self::Key(key) => Some(key.id.as_actor()),
            Self::Visitor | Self::Operator | Self::Scheduler => None,
        }
    }

    /// What they are to a business. An admin who is also its member acts as the member if that will do.
    pub(super) fn capacities_in(&self, business_id: BusinessId) -> [Option<ActorKind>; 2] {
        match self {
            Self::Person(person) => {
                let membership = person.memberships.iter().find(|it| it.business_id == business_id);
                [
                    membership.map(|it| it.role.into()),
                    (person.is_super_admin && !person.must_set_up_second_factor())
                        .then_some(ActorKind::Admin),
                ]
            }
            Self::Till(till) => {
                let kind = if till.shift.is_some() { ActorKind::Staff } else { ActorKind::Till };
                [(till.business_id == business_id).then_some(kind), None]
            }
            Self::Key(key) => [(key.business_id == business_id).then_some(ActorKind::Key), None],
            Self::Visitor => [Some(ActorKind::Visitor), None],
            Self::Operator => [Some(ActorKind::Operator), None],
            Self::Scheduler => [Some(ActorKind::Scheduler), None],
        }
    }
}

impl SignedIn {
    /// Until they do, they are no admin.
    pub fn must_set_up_second_factor(&self) -> bool {
        self.needs_second_factor && !self.has_second_factor
    }
}

impl AtTill {
    pub fn actor_id(&self) -> AccountId {
        self.shift.as_ref().map_or(self.id.as_actor(), |shift| shift.member_id)
    }
}

impl ActorKind {
    /// Those whom a shop's limits bind.
    pub(crate) fn is_cashier(self) -> bool {
        matches!(self, Self::Cashier | Self::Staff | Self::Till)
    }

    /// `None` for a kind that this version does not know.
    pub fn of(actor: &Actor) -> Option<Self> {
        actor.kind.parse().ok()
    }

    pub(crate) fn acting_as(self, id: Option<AccountId>) -> Actor {
        Actor { id, kind: <&str>::from(self).into() }
    }
}

impl From<Role> for ActorKind {
    fn from(role: Role) -> Self {
        match role {
            Role::Owner => Self::Owner,
            Role::Partner => Self::Partner,
            Role::Cashier => Self::Cashier,
            Role::Staff => Self::Staff,
            Role::Auditor => Self::Auditor,
        }
    }
}
