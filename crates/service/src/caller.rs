use lealtad_domain::values::Role;
use lealtad_eventlog::{Actor, Append, IdempotencyKey};
use serde::Serialize;
use uuid::Uuid;

use crate::{Error, Result};

/// Who asks for a write, already authorised, and the key that makes it safe to ask again.
#[derive(Clone, Debug)]
pub struct Caller {
    pub actor: Actor,
    pub idempotency_key: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActorKind {
    Member(Role),
    Admin,
    Visitor,
    /// Someone at the server's command line.
    Operator,
}

impl ActorKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Member(role) => role.as_str(),
            Self::Admin => "admin",
            Self::Visitor => "visitor",
            Self::Operator => "operator",
        }
    }

    pub fn with_id(self, id: Option<Uuid>) -> Actor {
        Actor { id, kind: self.as_str().into() }
    }
}

impl Caller {
    pub fn new(kind: ActorKind, id: Option<Uuid>) -> Self {
        Self { actor: kind.with_id(id), idempotency_key: None }
    }

    pub(crate) fn key_for(&self, request: &impl Serialize) -> Option<IdempotencyKey> {
        self.idempotency_key.as_ref().map(|key| IdempotencyKey::new(&self.actor, key, request))
    }

    /// For a write with a transaction of its own on a locked log: whether it has been done before.
    /// If not, the key is used up when the append commits.
    pub(crate) async fn repeats(
        &self,
        append: &mut Append,
        log_id: Uuid,
        request: &(impl Serialize + Sync),
    ) -> Result<bool> {
        self.repeats_about(append, log_id, request, None).await
    }

    /// The same, for a request that holds personal data, whose digest must be erasable.
    pub(crate) async fn repeats_about(
        &self,
        append: &mut Append,
        log_id: Uuid,
        request: &(impl Serialize + Sync),
        personal_stream: Option<&str>,
    ) -> Result<bool> {
        let Some(key) = self.key_for(request) else { return Ok(false) };
        append.load_keys([(log_id, &key)].into_iter()).await?;
        match append.first_use(log_id, &key).map(|first_use| key.repeats(first_use)) {
            Some(Some(true)) => Ok(true),
            Some(_) => Err(Error::KeyReused),
            None => {
                append.remember(log_id, &key, personal_stream.map(str::to_owned));
                Ok(false)
            }
        }
    }
}
