use async_trait::async_trait;
use lealtad_domain::{
    BranchId, Event, TillId,
    business::{Business, BusinessEvent},
    values::Text,
};

use super::{
    code::{LASTS, Pairing, TillCode},
    list::{TheTills, Till, TillOf},
};
use crate::{
    Refusal, Result,
    access::{Caller, Right},
    branches::require_open,
    commands::{Command, Commands, Fingerprint, Locked, Occasion, TheBusiness},
    links::Links,
};

const TILLS_MAX: usize = 200;
const TOO_MANY: Refusal = Refusal::conflict(
    "too_many_tills",
    "Puedes tener hasta 200 cajas. Desvincula alguna para agregar otra.",
);

struct AddTill {
    id: TillId,
    name: Text,
    branch_id: Option<BranchId>,
    code: TillCode,
}

type State = (Business, Vec<Till>);

#[async_trait]
impl Command for AddTill {
    type Reads = (TheBusiness, TheTills);

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("AddTill", &self.name, self.branch_id))
    }

    fn reads(&self) -> Self::Reads {
        (TheBusiness, TheTills)
    }

    fn decide(&self, (business, tills): &State, _: Occasion) -> Result<Vec<Event>> {
        require_open(business, self.branch_id)?;
        if tills.len() >= TILLS_MAX {
            return Err(TOO_MANY.into());
        }
        Ok(vec![Event::Business(BusinessEvent::TillAdded {
            till_id: self.id,
            branch_id: self.branch_id,
        })])
    }

    async fn write_beside(&self, _: &State, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        sqlx::query!(
            "insert into tills (business_id, id, name, branch_id, position, code_hash, code_expires_at, code_issued_by)
             values ($1, $2, $3, $4, $5, $6, $7, $8)",
            business.id.0,
            self.id.0,
            self.name.as_str(),
            self.branch_id.map(|id| id.0),
            business.last_position(),
            self.code.hash(),
            business.now() + LASTS,
            business.grant.account_id().map(|id| id.0),
        ).execute(business.connection()).await?;
        Ok(())
    }
}

pub async fn add_till(
    commands: &Commands,
    links: &Links,
    caller: &Caller,
    name: Text,
    branch_id: Option<BranchId>,
) -> Result<Pairing> {
    let (id, code) = (caller.new_id().into(), TillCode::new(links, caller));
    let addition = AddTill { id, name, branch_id, code: code.clone() };
    Ok(code.of_till(links, commands.execute(caller, addition, TillOf(id)).await?.state))
}
