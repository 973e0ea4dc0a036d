use async_trait::async_trait;
use lealtad_domain::{BranchId, Event, business::BusinessEvent, values::Text};

use super::list::{Branch, BranchOf, TheBranches, require_free};
use crate::{
    Refusal, Result,
    access::Right,
    commands::{Command, Fingerprint, Locked, Occasion, Read, Stop},
};

const HAS_TILLS: Refusal = Refusal::conflict(
    "branch_has_tills",
    "Esta sucursal todavía tiene cajas. Desvincúlalas o pásalas a otra antes de cerrarla.",
);

/// `None` keeps one as it is.
pub struct EditBranch {
    pub id: BranchId,
    pub name: Option<Text>,
    pub address: Option<Text>,
    pub is_open: Option<bool>,
}

/// Reads whether any till is bound to the branch.
pub struct HasTills(BranchId);

type State = (Branch, Vec<Branch>, bool);

#[async_trait]
impl Command for EditBranch {
    type Reads = (BranchOf, TheBranches, HasTills);

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("EditBranch", self.id, &self.name, &self.address, self.is_open))
    }

    fn reads(&self) -> Self::Reads {
        (BranchOf(self.id), TheBranches, HasTills(self.id))
    }

    fn decide(&self, (before, all, has_tills): &State, _: Occasion) -> Result<Vec<Event>> {
        let (branch_id, after, mut events) = (self.id, self.over(before), Vec::new());
        if let Some(name) = &self.name {
            require_free(all, name, branch_id)?;
        }
        if (&after.name, &after.address) != (&before.name, &before.address) {
            events.push(BusinessEvent::BranchChanged { branch_id });
        }
        match (before.is_open, after.is_open) {
            (true, false) if *has_tills => return Err(HAS_TILLS.into()),
            (true, false) => events.push(BusinessEvent::BranchClosed { branch_id }),
            (false, true) => events.push(BusinessEvent::BranchReopened { branch_id }),
            _ => {}
        }
        Ok(events.into_iter().map(Event::Business).collect())
    }

    async fn write_beside(
        &self,
        (before, ..): &State,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let Branch { id, name, address, is_open } = self.over(before);
        sqlx::query!(
            "update branches set name = $3, address = $4, is_open = $5 where business_id = $1 and id = $2",
            business.id.0,
            id.0,
            name,
            address,
            is_open,
        ).execute(business.connection()).await?;
        Ok(())
    }
}

impl EditBranch {
    fn over(&self, before: &Branch) -> Branch {
        let kept = before.clone();
        Branch {
            id: kept.id,
            name: self.name.clone().map_or(kept.name, String::from),
            address: self.address.clone().map_or(kept.address, String::from),
            is_open: self.is_open.unwrap_or(kept.is_open),
        }
    }
}

#[async_trait]
impl Read for HasTills {
    type State = bool;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<bool, Stop> {
        let exists = sqlx::query_scalar!(
            r#"select exists (select from tills where business_id = $1 and branch_id = $2 and not is_revoked) as "exists!""#,
            business.id.0,
            self.0.0,
        );
        Ok(exists.fetch_one(business.connection()).await?)
    }
}
