use lealtad_domain::{AccountId, BusinessId, TillId, values::KeyAccess};
use lealtad_eventlog::Actor;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{ActorKind, Placement, Principal, Right};
use crate::{Error, Refusal, Result};

const SET_UP_SECOND_FACTOR: Refusal = Refusal::denied(
    "second_factor_setup_required",
    None,
    "Activa la verificación en dos pasos para administrar la plataforma.",
);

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
    access: Option<KeyAccess>,
    till_id: Option<TillId>,
    placement: Placement,
}

impl Caller {
    pub fn new(principal: Principal, business_id: BusinessId) -> Self {
        Self { principal, business_id, idempotency_key: None }
    }

    pub fn operator(business_id: BusinessId) -> Self {
        Self::new(Principal::Operator, business_id)
    }

    pub(crate) fn scheduler(business_id: BusinessId) -> Self {
        Self::new(Principal::Scheduler, business_id)
    }

    /// For what is safe to repeat by itself.
    pub(crate) fn without_key(&self) -> Self {
        Self::new(self.principal.clone(), self.business_id)
    }

    /// The same caller and key, for a write to the platform's own log.
    pub(crate) fn on_the_platform(&self) -> Self {
        Self { business_id: BusinessId::PLATFORM, ..self.clone() }
    }

    /// An id for what this request makes. A repeat gets the same one, and so finds what the first made.
    pub(crate) fn new_id(&self) -> Uuid {
        let Some(key) = &self.idempotency_key else { return Uuid::new_v4() };
        let asker = self.principal.account_id().map_or(Uuid::nil(), |id| id.0);
        let hash = Sha256::new_with_prefix("id")
            .chain_update(self.business_id.0)
            .chain_update(asker)
            .chain_update(key)
            .finalize();
        uuid::Builder::from_random_bytes(*hash.first_chunk().expect("a hash is longer than an id"))
            .into_uuid()
    }

    /// A stranger to the business is told that there is none.
    pub fn require(&self, right: Right) -> Result<Grant> {
        let capacities = self.principal.capacities_in(self.business_id);
        let (till_id, access, placement) = match &self.principal {
            Principal::Till(till) => (Some(till.id), None, till.placement),
            Principal::Key(key) => (None, Some(key.access), Placement::fixed(key.branch_id)),
            _ => (None, None, Placement::default()),
        };
        let account_id = self.principal.account_id();
        let mut grants = capacities.into_iter().flatten().map(|kind| Grant {
            account_id,
            kind,
            access,
            till_id,
            placement,
        });
        let is_withheld = || {
            matches!(&self.principal, Principal::Person(person) if person.must_set_up_second_factor())
                && right.is_held_by(ActorKind::Admin)
        };
        match grants.find(|grant| grant.includes(right)) {
            Some(grant) => Ok(grant),
            None if is_withheld() => Err(SET_UP_SECOND_FACTOR.into()),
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

    /// Whose idempotency keys they use. A till's are its own, so that its queue outlives a shift.
    pub(crate) fn key_holder(&self) -> Actor {
        self.kind.acting_as(self.till_id.map(TillId::as_actor).or(self.account_id))
    }

    pub(crate) fn kind(&self) -> ActorKind {
        self.kind
    }

    pub(crate) fn placement(&self) -> Placement {
        self.placement
    }

    pub(crate) fn account_id(&self) -> Option<AccountId> {
        self.account_id
    }

    /// Whether the capacity in which they act holds this right too.
    pub(crate) fn includes(&self, right: Right) -> bool {
        self.access.map_or(right.is_held_by(self.kind), |access| right.is_open_to(access))
    }
}
