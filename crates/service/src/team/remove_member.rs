use async_trait::async_trait;
use lealtad_domain::{AccountId, Event, business::BusinessEvent, values::Role};

use super::{Tenure, TenureOf};
use crate::{
    Error, Result,
    access::Caller,
    access::Right,
    accounts::Sessions,
    commands::{Command, Commands, Fingerprint, Locked, Occasion, object},
};

struct RemoveMember {
    member_id: AccountId,
}

#[async_trait]
impl Command for RemoveMember {
    type Reads = TenureOf;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        object! { "RemoveMember": object! { "member_id": self.member_id } }
    }

    fn reads(&self) -> Self::Reads {
        TenureOf(self.member_id)
    }

    fn decide(&self, tenure: &Tenure, _: Occasion) -> Result<Vec<Event>> {
        match tenure {
            Tenure::Present(Role::Owner) => Err(Error::OwnerIsPermanent),
            Tenure::Present(_) => Ok(vec![Event::Business(BusinessEvent::MemberRemoved {
                member_id: self.member_id,
            })]),
            Tenure::Former | Tenure::Never => Err(Error::NotFound),
        }
    }

    async fn write_beside(&self, _: &Tenure, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        let (business_id, account_id) = (business.id.0, self.member_id.0);
        sqlx::query!(
            "update members set removed_at = $3 where business_id = $1 and account_id = $2",
            business_id,
            account_id,
            business.now()
        )
        .execute(business.connection())
        .await?;
        // Their other invitations go too, or someone who was invited twice could let themselves back in.
        sqlx::query!(
            "with spare as (delete from invitations where business_id = $1 and email = (select email from accounts where id = $2))
             delete from sessions where account_id = $2
                 and not exists (select from members where account_id = $2 and removed_at is null)
                 and not (select is_super_admin from accounts where id = $2)",
business_id, account_id).execute(business.connection()).await?;
        Ok(())
    }
}

/// Takes the role away. Someone who has no other is also signed out.
pub async fn remove_member(
    commands: &Commands,
    sessions: &Sessions,
    caller: &Caller,
    member_id: AccountId,
) -> Result<()> {
    commands.execute(caller, RemoveMember { member_id }, ()).await?;
    sessions.check_all_again();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::testing::*;

    #[test]
    fn only_a_present_member_who_is_not_the_owner_can_be_removed() {
        let remove = |tenure| {
            given([registered()]).when_reading(RemoveMember { member_id: MEMBER }, |_| tenure)
        };
        remove(Tenure::Present(Role::Cashier))
            .then([BusinessEvent::MemberRemoved { member_id: MEMBER }.into()]);
        remove(Tenure::Present(Role::Owner)).then_fails(Error::OwnerIsPermanent);
        remove(Tenure::Former).then_fails(Error::NotFound);
    }
}
