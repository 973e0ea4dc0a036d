use lealtad_domain::{AccountId, BusinessId};
use lealtad_eventlog::Actor;

use super::{ActorKind, Principal, Right};
use crate::{Error, Result};

/// Who asks, of which business, and the key that makes it safe to ask again. It proves no right.
#[derive(Clone)]
pub struct Caller {
    pub principal: Principal,
    pub business_id: BusinessId,
    pub idempotency_key: Option<String>,
}

/// Proof that a caller holds a right.
#[derive(Clone, Copy, Debug)]
pub struct Grant {
    account_id: Option<AccountId>,
    kind: ActorKind,
}

impl Caller {
    pub fn new(principal: Principal, business_id: BusinessId) -> Self {
        Self { principal, business_id, idempotency_key: None }
    }

    pub fn operator(business_id: BusinessId) -> Self {
        Self::new(Principal::Operator, business_id)
    }

    /// The same caller and key, for a write to the platform's own log.
    pub(crate) fn on_the_platform(&self) -> Self {
        Self { business_id: BusinessId::PLATFORM, ..self.clone() }
    }

    /// A stranger to the business is told that there is none.
    pub fn require(&self, right: Right) -> Result<Grant> {
        let capacities = self.principal.capacities_in(self.business_id);
        match capacities.into_iter().flatten().find(|&kind| right.is_held_by(kind)) {
            Some(kind) => Ok(Grant { account_id: self.principal.account_id(), kind }),
            None if capacities == [None, None] && right != Right::Administer => {
                Err(Error::BusinessNotFound)
            }
            None => Err(Error::Forbidden),
        }
    }
}

impl Grant {
    pub(crate) fn actor(&self) -> Actor {
        self.kind.acting_as(self.account_id)
    }

    pub(crate) fn account_id(&self) -> Option<AccountId> {
        self.account_id
    }

    /// Whether the capacity in which they act holds this right too.
    pub(crate) fn includes(&self, right: Right) -> bool {
        right.is_held_by(self.kind)
    }
}
