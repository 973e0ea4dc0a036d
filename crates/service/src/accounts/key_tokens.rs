//! An API key's token names its business, and holds a secret of which only the hash is stored. It ends in
//! a signature, so one that is made up costs no query.

use lealtad_domain::{BranchId, BusinessId};
use lealtad_pool::Pool;
use sha2::{Digest, Sha256};

use super::tokens::Signer;
use crate::{Error, Result, access::WithKey, links::Code};

pub const KEY_PREFIX: &str = "lealtad_";
const BUSINESS_DIGITS: usize = 32;
const ENDING_CHARS: usize = 4;

#[derive(Clone)]
pub(crate) struct KeyToken(pub String);

impl KeyToken {
    pub(super) fn new(signer: &Signer, business_id: BusinessId, secret: &Code) -> Self {
        let signed = format!("{KEY_PREFIX}{}{}", business_id.0.simple(), secret.as_str());
        Self(format!("{signed}_{}", signer.tag(&signed)))
    }

    /// With its business. `None` unless this installation made it.
    pub(super) fn read(signer: &Signer, token: &str) -> Option<(BusinessId, Self)> {
        let business_id = token.strip_prefix(KEY_PREFIX)?.get(..BUSINESS_DIGITS)?.parse().ok()?;
        let (signed, tag) = token.rsplit_once('_')?;
        signer.has_tagged(signed, tag).then(|| (business_id, Self(token.to_owned())))
    }

    pub fn hash(&self) -> Vec<u8> {
        Sha256::digest(&self.0).to_vec()
    }

    pub fn ending(&self) -> &str {
        &self.0[self.0.len() - ENDING_CHARS..]
    }

    /// It notes the use, to the minute.
    pub(super) async fn find(&self, pool: &Pool, business_id: BusinessId) -> Result<WithKey> {
        let found = sqlx::query!(
            "with used as (
               update api_keys set last_used_at = now() where (business_id, id) in (
                 select business_id, id from api_keys where (business_id, secret_hash) = ($1, $2)
                   and (last_used_at > now() - interval '1 minute') is not true for update skip locked))
             select id, name, access, branch_id from api_keys where (business_id, secret_hash) = ($1, $2)",
            business_id.0,
            self.hash(),
        );
        let found = found.fetch_optional(pool).await?.ok_or(Error::NotSignedIn)?;
        Ok(WithKey {
            business_id,
            id: found.id.into(),
            name: found.name,
            access: found.access.parse().map_err(Error::internal)?,
            branch_id: found.branch_id.map(BranchId),
        })
    }
}
