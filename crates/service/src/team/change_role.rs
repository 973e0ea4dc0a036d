use async_trait::async_trait;
use lealtad_domain::{AccountId, Event, business::BusinessEvent, values::Role};

use super::members::{Member, MemberWithAccount, OWNER_IS_PERMANENT, cancel_codes_of, set_role};
use crate::{
    Result,
    access::{Caller, Right},
    accounts::Sessions,
    commands::{Command, Commands, Fingerprint, Locked, Occasion},
};

struct ChangeRole {
    member_id: AccountId,
    role: Role,
}

#[async_trait]
impl Command for ChangeRole {
    type Reads = MemberWithAccount;

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("ChangeRole", self.member_id, self.role))
    }

    fn reads(&self) -> Self::Reads {
        MemberWithAccount(self.member_id)
    }

    fn decide(&self, member: &Member, _: Occasion) -> Result<Vec<Event>> {
        let Self { member_id, role } = *self;
        match member.role {
            Role::Owner => Err(OWNER_IS_PERMANENT.into()),
            held if held == role => Ok(vec![]),
            _ => Ok(vec![Event::Business(BusinessEvent::MemberRoleChanged { member_id, role })]),
        }
    }

    async fn write_beside(&self, _: &Member, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        if self.role != Role::Partner {
            cancel_codes_of(business, self.member_id).await?;
        }
        set_role(business, self.member_id, self.role).await
    }
}

/// `role` is one that an invitation could give.
pub async fn change_role(
    commands: &Commands,
    sessions: &Sessions,
    caller: &Caller,
    member_id: AccountId,
    role: Role,
) -> Result<Member> {
    let applied = commands
        .execute(caller, ChangeRole { member_id, role }, MemberWithAccount(member_id))
        .await?;
    sessions.check_all_again();
    Ok(applied.state)
}
