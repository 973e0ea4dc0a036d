use lealtad_domain::{
    Event,
    business::{Business, BusinessEvent},
    values::Plan,
};

use crate::{
    Result,
    access::Right,
    commands::{Command, Fingerprint, Occasion, TheBusiness, object},
};

pub struct ChangePlan {
    pub plan: Plan,
}

impl Command for ChangePlan {
    type Reads = TheBusiness;

    fn right(&self) -> Right {
        Right::Administer
    }

    fn fingerprint(&self) -> Fingerprint {
        object! { "Business": object! { "ChangePlan": self.plan } }
    }

    fn reads(&self) -> Self::Reads {
        TheBusiness
    }

    fn decide(&self, business: &Business, _: Occasion) -> Result<Vec<Event>> {
        let change = BusinessEvent::PlanChanged {
            plan: self.plan,
            customer_limit: self.plan.customer_limit(),
        };
        Ok(if self.plan == business.plan { vec![] } else { vec![Event::Business(change)] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, access::Principal, commands::testing::*};

    #[test]
    fn a_change_records_the_limit_that_came_with_it() {
        let change = |plan| given([registered()]).by(Principal::Operator).when(ChangePlan { plan });
        for (plan, customer_limit) in [(Plan::Entrepreneur, Some(1000)), (Plan::Pro, None)] {
            change(plan).then([BusinessEvent::PlanChanged { plan, customer_limit }.into()]);
        }
        change(Plan::Gratis).then([]);
    }

    #[test]
    fn an_owner_cannot_choose_their_own_plan() {
        given([registered()]).when(ChangePlan { plan: Plan::Pro }).then_fails(Error::Forbidden);
    }
}
