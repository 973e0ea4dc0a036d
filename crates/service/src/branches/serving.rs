//! Which branch a visit or a redemption names.

use lealtad_domain::{BranchId, business::Business, values::Invalid};

use crate::{Error, Refusal, Result};

const BRANCH_CLOSED: Refusal = Refusal::conflict(
    "branch_closed",
    "Esa sucursal está cerrada. Usa otra, o pide al dueño que la reabra.",
);

/// `bound` is the branch of the till that served. What waited on a device may name one that has
/// closed since.
pub(crate) fn served_at(
    business: &Business,
    asked: Option<BranchId>,
    bound: Option<BranchId>,
    has_waited: bool,
) -> Result<Option<BranchId>> {
    let branch_id = named(asked, bound)?;
    if !(has_waited && branch_id.is_some_and(|id| business.branches.contains_key(&id))) {
        require_open(business, branch_id)?;
    }
    Ok(branch_id)
}

/// Whoever is bound to a branch need not name it, and can name no other.
pub(crate) fn named(asked: Option<BranchId>, bound: Option<BranchId>) -> Result<Option<BranchId>> {
    if asked.zip(bound).is_some_and(|(asked, bound)| asked != bound) {
        return Err(Error::Forbidden);
    }
    Ok(bound.or(asked))
}

pub(crate) fn require_open(business: &Business, branch_id: Option<BranchId>) -> Result<()> {
    match branch_id.map(|id| business.branches.get(&id)) {
        None | Some(Some(true)) => Ok(()),
        Some(Some(false)) => Err(BRANCH_CLOSED.into()),
        Some(None) => Err(Error::Field("branchId", Invalid::Branch)),
    }
}
