use async_trait::async_trait;
use lealtad_domain::{
    AccountId, ApiKeyId, Event, WebhookId, business::BusinessEvent, values::Role,
};

use super::members::{OWNER_IS_PERMANENT, Tenure, TenureOf, cancel_codes_of};
use crate::{
    Error, Result,
    access::{Caller, Right},
    accounts::Sessions,
    api_keys::{self, ApiKey, TheKeys},
    commands::{Command, Commands, Fingerprint, Locked, Occasion, object},
    tills::{self, TheTills, Till},
    webhooks::{self, TheWebhooks, Webhook},
};

pub struct Removal {
    pub member_id: AccountId,
    /// Also revokes the tills whose latest code they issued.
    pub revokes_tills: bool,
    /// Also revokes the API keys that they made, and removes their webhooks.
    pub revokes_integrations: bool,
}

type State = (Tenure, Option<Vec<Till>>, Option<(Vec<ApiKey>, Vec<Webhook>)>);

#[async_trait]
impl Command for Removal {
    type Reads = (TenureOf, Option<TheTills>, Option<(TheKeys, TheWebhooks)>);

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        object! { "RemoveMember": object! { "member_id": self.member_id } }
            .and("revokeTills", self.revokes_tills.then_some(true))
            .and("revokeIntegrations", self.revokes_integrations.then_some(true))
    }

    fn reads(&self) -> Self::Reads {
        (
            TenureOf(self.member_id),
            self.revokes_tills.then_some(TheTills),
            self.revokes_integrations.then_some((TheKeys, TheWebhooks)),
        )
    }

    fn decide(&self, (tenure, tills, integrations): &State, _: Occasion) -> Result<Vec<Event>> {
        match tenure {
            Tenure::Present(Role::Owner) => Err(OWNER_IS_PERMANENT.into()),
            Tenure::Present(_) => {
                let revocations =
                    self.their(tills).map(|till| BusinessEvent::TillRevoked { till_id: till.id });
                let removal = BusinessEvent::MemberRemoved { member_id: self.member_id };
                let (keys, webhooks) = self.their_integrations(integrations);
                let keys = keys.into_iter().map(|key_id| BusinessEvent::ApiKeyRevoked { key_id });
                let webhooks = webhooks
                    .into_iter()
                    .map(|webhook_id| BusinessEvent::WebhookRemoved { webhook_id });
                Ok(revocations
                    .chain(keys)
                    .chain(webhooks)
                    .chain([removal])
                    .map(Event::Business)
                    .collect())
            }
            Tenure::Former(_) | Tenure::Till(_) | Tenure::Never => Err(Error::NotFound),
        }
    }

    async fn write_beside(
        &self,
        (_, tills, integrations): &State,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        for till in self.their(tills) {
            tills::revoke(business, till.id).await?;
        }
        let (keys, webhooks) = self.their_integrations(integrations);
        for id in keys {
            api_keys::revoke(business, id).await?;
        }
        for id in webhooks {
            webhooks::remove(business, id).await?;
        }
        cancel_codes_of(business, self.member_id).await?;
        let (business_id, account_id) = (business.id.0, self.member_id.0);
        sqlx::query!(
            "with pin as (delete from pins where business_id = $1 and member_id = $2)
             update members set removed_at = $3 where business_id = $1 and account_id = $2",
            business_id,
            account_id,
            business.now()
        )
        .execute(business.connection())
        .await?;
        // Their other invitations go too, or someone who was invited twice could let themselves back in.
        sqlx::query!(
            "with spare as (delete from invitations where business_id = $1 and email = (select email from accounts
             where id = $2))
             delete from sessions where account_id = $2
                 and not exists (select from members where account_id = $2 and removed_at is null)
                 and not (select is_super_admin from accounts where id = $2)",
            business_id,
            account_id,
        ).execute(business.connection()).await?;
        Ok(())
    }
}

impl Removal {
    fn their_integrations(
        &self,
        all: &Option<(Vec<ApiKey>, Vec<Webhook>)>,
    ) -> (Vec<ApiKeyId>, Vec<WebhookId>) {
        let Some((keys, webhooks)) = all else { return Default::default() };
        (
            keys.iter().filter(|it| it.created_by == self.member_id).map(|it| it.id).collect(),
            webhooks.iter().filter(|it| it.created_by == self.member_id).map(|it| it.id).collect(),
        )
    }

    fn their<'t>(&self, tills: &'t Option<Vec<Till>>) -> impl Iterator<Item = &'t Till> {
        tills.iter().flatten().filter(|till| till.created_by == self.member_id)
    }
}

/// Takes the role away. Someone who has no other is also signed out.
pub async fn remove_member(
    commands: &Commands,
    sessions: &Sessions,
    caller: &Caller,
    removal: Removal,
) -> Result<()> {
    commands.execute(caller, removal, ()).await?;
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
            given([registered()]).when_reading(
                Removal { member_id: MEMBER, revokes_tills: false, revokes_integrations: false },
                |_| (tenure, None, None),
            )
        };
        remove(Tenure::Present(Role::Cashier))
            .then([BusinessEvent::MemberRemoved { member_id: MEMBER }.into()]);
        remove(Tenure::Present(Role::Owner)).then_fails(OWNER_IS_PERMANENT.into());
        remove(Tenure::Former(Role::Cashier)).then_fails(Error::NotFound);
    }
}
