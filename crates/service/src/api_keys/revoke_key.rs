use async_trait::async_trait;
use lealtad_domain::{ApiKeyId, Event, business::BusinessEvent};

use super::list::{ApiKey, TheKeys};
use crate::{
    Error, Result,
    access::{Caller, Right},
    accounts::Sessions,
    commands::{Command, Commands, Fingerprint, Locked, Occasion},
};

struct RevokeKey(ApiKeyId);

pub async fn revoke_key(
    commands: &Commands,
    sessions: &Sessions,
    caller: &Caller,
    id: ApiKeyId,
) -> Result<()> {
    commands.execute(caller, RevokeKey(id), ()).await?;
    sessions.check_all_again();
    Ok(())
}

#[async_trait]
impl Command for RevokeKey {
    type Reads = TheKeys;

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("RevokeKey", self.0))
    }

    fn reads(&self) -> Self::Reads {
        TheKeys
    }

    fn decide(&self, keys: &Vec<ApiKey>, _: Occasion) -> Result<Vec<Event>> {
        let key = keys.iter().find(|key| key.id == self.0).ok_or(Error::NotFound)?;
        Ok(vec![Event::Business(BusinessEvent::ApiKeyRevoked { key_id: key.id })])
    }

    async fn write_beside(
        &self,
        _: &Vec<ApiKey>,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        revoke(business, self.0).await
    }
}

/// The webhooks that it made are switched off, or whoever had stolen it would go on listening.
pub(crate) async fn revoke(business: &mut Locked<'_, '_>, id: ApiKeyId) -> sqlx::Result<()> {
    sqlx::query!(
        "with silenced as (update webhooks set off_reason = 'keyRevoked'
         where (business_id, created_by) = ($1, $2) and off_reason is null)
         update api_keys set secret_hash = null where (business_id, id) = ($1, $2)",
        business.id.0,
        id.0,
    )
    .execute(business.connection())
    .await?;
    Ok(())
}
