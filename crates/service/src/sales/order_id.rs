use lealtad_domain::{BranchId, values::Invalid};
use uuid::Uuid;

use crate::{
    Result,
    access::{Caller, Right},
    branches,
    links::Links,
};

const CHARS_MAX: usize = 200;

/// As the point of sale calls it. It is unique within a branch.
#[derive(Clone)]
pub struct OrderId(pub String);

impl OrderId {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        match typed.trim() {
            "" => Err(Invalid::Required("El id de la orden es requerido.")),
            id if id.chars().count() > CHARS_MAX => Err(Invalid::TooLong(CHARS_MAX)),
            id if id.contains(char::is_control) => Err(Invalid::ControlCharacter),
            // No address could name them for a refund.
            "." | ".." => {
                Err(Invalid::Format("El id de la orden no puede ser solo uno o dos puntos."))
            }
            id => Ok(Self(id.to_owned())),
        }
    }

    /// What its row is kept under.
    pub(super) fn key(
        &self,
        links: &Links,
        caller: &Caller,
        asked: Option<BranchId>,
    ) -> Result<Uuid> {
        let bound = caller.require(Right::Follow)?.placement().branch_id;
        let branch_id = branches::named(asked, bound)?;
        Ok(links.seal("order", (caller.business_id, branch_id, &self.0)).into_id())
    }
}
