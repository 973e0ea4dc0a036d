use async_trait::async_trait;
use chrono::NaiveDate;
use lealtad_domain::{
    Event,
    business::{Business, BusinessEvent},
    values::{Invalid, Plan},
};

use super::RemindOfPayment;
use crate::{
    Error, Result,
    access::Right,
    commands::{Command, Fingerprint, Locked, Occasion, TheBusiness, object},
};

const FREE: Invalid = Invalid::Format("El plan Gratis no lleva fecha de pago.");

pub struct ChangePlan {
    pub plan: Plan,
    /// `None` keeps the date, unless the plan is free.
    pub paid_until: Option<Option<NaiveDate>>,
}

#[async_trait]
impl Command for ChangePlan {
    type Reads = TheBusiness;

    fn right(&self) -> Right {
        Right::Administer
    }

    fn fingerprint(&self) -> Fingerprint {
        object! { "Business": object! { "ChangePlan": self.plan } }
            .and("paidUntil", self.paid_until)
    }

    fn reads(&self) -> Self::Reads {
        TheBusiness
    }

    fn decide(&self, business: &Business, _: Occasion) -> Result<Vec<Event>> {
        let Self { plan, paid_until: asked } = *self;
        if !plan.is_paid() && asked.flatten().is_some() {
            return Err(Error::Field("paidUntil", FREE));
        }
        let paid_until = self.paid_until_after(business);
        let changes = [
            (plan != business.plan).then_some(BusinessEvent::PlanChanged {
                plan,
                customer_limit: plan.customer_limit(),
            }),
            (paid_until != business.paid_until)
                .then_some(BusinessEvent::PaidUntilChanged { paid_until }),
        ];
        Ok(changes.into_iter().flatten().map(Event::Business).collect())
    }

    async fn write_beside(
        &self,
        before: &Business,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        if self.paid_until_after(before) == before.paid_until {
            return Ok(());
        }
        let business_id = business.id;
        RemindOfPayment::start_again(business.connection(), business_id).await
    }
}

impl ChangePlan {
    fn paid_until_after(&self, business: &Business) -> Option<NaiveDate> {
        self.paid_until.unwrap_or(business.paid_until).filter(|_| self.plan.is_paid())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{access::Principal, commands::testing::*};

    fn to(plan: Plan) -> ChangePlan {
        ChangePlan { plan, paid_until: None }
    }

    fn changed(plan: Plan) -> Event {
        BusinessEvent::PlanChanged { plan, customer_limit: plan.customer_limit() }.into()
    }

    #[test]
    fn a_change_records_the_limit_that_came_with_it() {
        let change = |plan| given([registered()]).by(Principal::Operator).when(to(plan));
        for (plan, customer_limit) in [(Plan::Entrepreneur, Some(1000)), (Plan::Pro, None)] {
            change(plan).then([BusinessEvent::PlanChanged { plan, customer_limit }.into()]);
        }
        change(Plan::Gratis).then([]);
    }

    #[test]
    fn a_date_stays_through_paid_plans_and_goes_with_the_free_one() {
        let paid_until = "2026-03-31".parse().ok();
        let dated = |paid_until| BusinessEvent::PaidUntilChanged { paid_until }.into();
        let paid =
            || given([registered(), changed(Plan::Pro), dated(paid_until)]).by(Principal::Operator);
        paid().when(to(Plan::Entrepreneur)).then([changed(Plan::Entrepreneur)]);
        paid().when(to(Plan::Gratis)).then([changed(Plan::Gratis), dated(None)]);
        paid().when(ChangePlan { paid_until: Some(None), ..to(Plan::Pro) }).then([dated(None)]);
        paid()
            .when(ChangePlan { paid_until: Some(paid_until), ..to(Plan::Gratis) })
            .then_fails(Error::Field("paidUntil", FREE));
    }

    #[test]
    fn an_owner_cannot_choose_their_own_plan() {
        given([registered()]).when(to(Plan::Pro)).then_fails(Error::Forbidden);
    }
}
