use async_trait::async_trait;
use lealtad_domain::{BranchId, Event, business::BusinessEvent, values::Text};

use super::list::{Branch, TheBranches, require_free};
use crate::{
    Refusal, Result,
    access::{Caller, Right},
    commands::{Command, Fingerprint, Locked, Occasion},
};

const BRANCHES_MAX: usize = 100;
const TOO_MANY: Refusal = Refusal::conflict(
    "too_many_branches",
    "Puedes tener hasta 100 sucursales, contando las cerradas.",
);

pub struct OpenBranch {
    pub id: BranchId,
    name: Text,
    address: Text,
}

impl OpenBranch {
    pub fn new(caller: &Caller, name: Text, address: Text) -> Self {
        Self { id: caller.new_id().into(), name, address }
    }
}

#[async_trait]
impl Command for OpenBranch {
    type Reads = TheBranches;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("OpenBranch", &self.name, &self.address))
    }

    fn reads(&self) -> Self::Reads {
        TheBranches
    }

    fn decide(&self, branches: &Vec<Branch>, _: Occasion) -> Result<Vec<Event>> {
        require_free(branches, &self.name, self.id)?;
        if branches.len() >= BRANCHES_MAX {
            return Err(TOO_MANY.into());
        }
        Ok(vec![Event::Business(BusinessEvent::BranchOpened { branch_id: self.id })])
    }

    async fn write_beside(
        &self,
        _: &Vec<Branch>,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "insert into branches (business_id, id, name, address, is_open, position) values ($1, $2, $3, $4, true, $5)",
            business.id.0,
            self.id.0,
            self.name.as_str(),
            self.address.as_str(),
            business.last_position(),
        ).execute(business.connection()).await?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::{super::list::NAME_TAKEN, *};
    use crate::commands::testing::*;

    #[test]
    fn a_name_is_taken_whatever_its_case_and_accents() {
        let id = BranchId(Uuid::from_u128(2));
        let open = |name| {
            let other = Branch {
                id: Uuid::nil().into(),
                name: "Coyoacán".to_owned(),
                address: String::new(),
                is_open: false,
            };
            given([registered()])
                .when_reading(OpenBranch { id, name: text(name), address: text("") }, |_| {
                    vec![other]
                })
        };
        open("coyoacan").then_refused(NAME_TAKEN);
        open("Centro").then([BusinessEvent::BranchOpened { branch_id: id }.into()]);
    }
}
