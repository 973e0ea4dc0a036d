//! Idempotency keys, stored with the append that first used them.

use lealtad_ids::BusinessId;
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Append;
use crate::Actor;

/// It only tells a retry from a mistake. With this many, a key's row is 80 bytes; format 1 kept all 32.
const DIGEST_BYTES: usize = 15;

/// A caller's key with the request that it came with. Only hashes of them are kept.
#[derive(Clone, Debug)]
pub struct IdempotencyKey {
    key_hash: Uuid,
    request_digest: [u8; 32],
}

/// What the first use of a key left behind.
#[derive(Clone, Debug)]
pub struct KeyRecord {
    pub(super) business_id: BusinessId,
    pub(super) key_hash: Uuid,
    pub position: i64,
    pub(super) request_digest: Option<Vec<u8>>,
    /// The stream of the person whose details the request held.
    pub personal_stream: Option<String>,
}

impl IdempotencyKey {
    pub fn new(actor: &Actor, key: &str, request: &impl Serialize) -> Self {
        let scope = actor.id.map_or(Uuid::nil(), |account| account.0);
        let hash = Sha256::new().chain_update(scope).chain_update(key).finalize();
        let request = serde_json::to_vec(&(key, request)).expect("requests are plain data");
        Self {
            key_hash: Uuid::from_slice(&hash[..16]).expect("an id is 16 bytes"),
            request_digest: Sha256::digest(request).into(),
        }
    }

    /// Whether the key came with this same request before. `None` when the digest has been erased.
    pub fn repeats(&self, first_use: &KeyRecord) -> Option<bool> {
        first_use.request_digest.as_ref().map(|digest| self.request_digest.starts_with(digest))
    }
}

impl Append {
    /// Fetches the earlier uses of these keys on locked logs, for [`first_use`](Self::first_use).
    pub async fn load_keys(
        &mut self,
        keys: impl Iterator<Item = (BusinessId, &IdempotencyKey)>,
    ) -> sqlx::Result<()> {
        let (business_ids, key_hashes): (Vec<Uuid>, Vec<Uuid>) =
            keys.map(|(id, key)| (id.0, key.key_hash)).unzip();
        if business_ids.is_empty() {
            return Ok(());
        }
        let records = sqlx::query_as!(
            KeyRecord,
            r#"select k.business_id, k.key_hash, k.position, k.personal_stream, k.request_digest
               from unnest($1::uuid[], $2::uuid[]) as wanted (business_id, key_hash)
               join idempotency_keys k using (business_id, key_hash)"#,
            &business_ids,
            &key_hashes,
        )
        .fetch_all(self.connection())
        .await?;
        self.known_keys.extend(
            records.into_iter().map(|record| ((record.business_id, record.key_hash), record)),
        );
        Ok(())
    }

    /// The first use of a loaded key, which may be earlier in this same transaction.
    pub fn first_use(&self, business_id: BusinessId, key: &IdempotencyKey) -> Option<&KeyRecord> {
        self.known_keys.get(&(business_id, key.key_hash))
    }

    /// Ties a key to the position that its request was answered with.
    pub fn remember(
        &mut self,
        business_id: BusinessId,
        key: &IdempotencyKey,
        position: i64,
        personal_stream: Option<String>,
    ) {
        let record = KeyRecord {
            business_id,
            key_hash: key.key_hash,
            position,
            request_digest: Some(key.request_digest[..DIGEST_BYTES].to_vec()),
            personal_stream,
        };
        self.known_keys.insert((business_id, key.key_hash), record.clone());
        self.pending.keys.push(record);
    }

    /// Erases the digests that cover one person's details. The keys stay used.
    pub async fn erase_digests(
        &mut self,
        business_id: BusinessId,
        personal_stream: &str,
    ) -> sqlx::Result<()> {
        self.flush().await?;
        sqlx::query!(
            "update idempotency_keys set request_digest = null, personal_stream = null
             where business_id = $1 and personal_stream = $2",
            business_id.0,
            personal_stream,
        )
        .execute(self.connection())
        .await?;
        Ok(())
    }
}
