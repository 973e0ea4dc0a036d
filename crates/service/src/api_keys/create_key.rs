use async_trait::async_trait;
use lealtad_domain::{
    ApiKeyId, BranchId, Event,
    business::{Business, BusinessEvent},
    values::{KeyAccess, Text},
};

use super::list::{ApiKey, TheKeys};
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    accounts::{KeyToken, Sessions},
    branches::require_open,
    commands::{Command, Commands, Fingerprint, Locked, Occasion, TheBusiness},
    links::Links,
};

const KEYS_MAX: usize = 200;
const TOO_MANY: Refusal = Refusal::conflict(
    "too_many_keys",
    "Puedes tener hasta 200 claves. Revoca alguna para crear otra.",
);

#[derive(serde::Serialize)]
pub struct NewKey {
    pub name: Text,
    pub access: KeyAccess,
    pub branch_id: Option<BranchId>,
}

struct CreateKey {
    id: ApiKeyId,
    key: NewKey,
    token: KeyToken,
}

type State = (Business, Vec<ApiKey>);

/// With its token, which is not shown again but to a repeat of this request.
pub async fn create_key(
    commands: &Commands,
    sessions: &Sessions,
    links: &Links,
    caller: &Caller,
    key: NewKey,
) -> Result<(ApiKey, String)> {
    let (id, token) = (
        caller.new_id().into(),
        sessions.token_of_key(caller.business_id, &links.code_for(caller)),
    );
    let all =
        commands.execute(caller, CreateKey { id, key, token: token.clone() }, TheKeys).await?.state;
    Ok((all.into_iter().find(|key| key.id == id).ok_or(Error::NotFound)?, token.0))
}

#[async_trait]
impl Command for CreateKey {
    type Reads = (TheBusiness, TheKeys);

    fn right(&self) -> Right {
        Right::Govern
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("CreateKey", &self.key))
    }

    fn reads(&self) -> Self::Reads {
        (TheBusiness, TheKeys)
    }

    fn decide(&self, (business, keys): &State, _: Occasion) -> Result<Vec<Event>> {
        let NewKey { access, branch_id, .. } = self.key;
        require_open(business, branch_id)?;
        if keys.len() >= KEYS_MAX {
            return Err(TOO_MANY.into());
        }
        Ok(vec![Event::Business(BusinessEvent::ApiKeyCreated {
            key_id: self.id,
            access,
            branch_id,
        })])
    }

    async fn write_beside(&self, _: &State, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        sqlx::query!(
            "insert into api_keys (business_id, id, name, access, branch_id, secret_hash, ending, position, created_by,
                 created_at)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
            business.id.0,
            self.id.0,
            self.key.name.as_str(),
            <&str>::from(self.key.access),
            self.key.branch_id.map(|id| id.0),
            self.token.hash(),
            self.token.ending(),
            business.last_position(),
            business.grant.account_id().map(|id| id.0),
            business.now(),
        ).execute(business.connection()).await?;
        Ok(())
    }
}
