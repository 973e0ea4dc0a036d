use async_trait::async_trait;
use lealtad_domain::{Event, TillId, business::BusinessEvent};

use super::list::{Till, TillOf};
use crate::{
    Result,
    access::{Caller, Right},
    accounts::Sessions,
    commands::{Command, Commands, Fingerprint, Locked, Occasion},
};

struct RevokeTill(TillId);

#[async_trait]
impl Command for RevokeTill {
    type Reads = TillOf;

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("RevokeTill", self.0))
    }

    fn reads(&self) -> Self::Reads {
        TillOf(self.0)
    }

    fn decide(&self, _: &Till, _: Occasion) -> Result<Vec<Event>> {
        Ok(vec![Event::Business(BusinessEvent::TillRevoked { till_id: self.0 })])
    }

    async fn write_beside(&self, _: &Till, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        revoke(business, self.0).await
    }
}

pub async fn revoke_till(
    commands: &Commands,
    sessions: &Sessions,
    caller: &Caller,
    id: TillId,
) -> Result<()> {
    commands.execute(caller, RevokeTill(id), ()).await?;
    sessions.check_all_again();
    Ok(())
}

/// Its shifts open nothing without its credential.
pub(crate) async fn revoke(business: &mut Locked<'_, '_>, id: TillId) -> sqlx::Result<()> {
    sqlx::query!(
        "update tills set is_revoked = true, credential_id = null, code_hash = null where business_id = $1 and id = $2",
        business.id.0,
        id.0,
    ).execute(business.connection()).await?;
    Ok(())
}
