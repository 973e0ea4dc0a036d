use hmac::{Hmac, KeyInit, Mac};
use lealtad_domain::AccountId;
use lealtad_eventlog::column;
use lealtad_pool::Connection;
use sha2::{Digest, Sha256};

use super::totp::bare;

const CODES: u8 = 10;
/// Without the characters that look like others.
const ALPHABET: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const GROUP_CHARS: usize = 4;
const CODE_CHARS: usize = 3 * GROUP_CHARS;

pub struct RecoveryCodes {
    account_id: AccountId,
    pub codes: Vec<String>,
}

impl RecoveryCodes {
    /// A repeated request draws the same ones, and so can be answered though only hashes are stored.
    pub fn draw(account_id: AccountId, secret: &[u8], idempotency_key: Option<&str>) -> Self {
        let seed = idempotency_key.map_or_else(|| rand::random::<[u8; 16]>().to_vec(), Vec::from);
        let mac = Hmac::<Sha256>::new_from_slice(secret).expect("a key of any length will do");
        let code = |number: u8| {
            let bytes =
                mac.clone().chain_update([number]).chain_update(&seed).finalize().into_bytes();
            let character = |&byte: &u8| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]);
            let groups = bytes[..CODE_CHARS].chunks(GROUP_CHARS);
            groups
                .map(|group| group.iter().map(character).collect())
                .collect::<Vec<String>>()
                .join("-")
        };
        Self { account_id, codes: (0..CODES).map(code).collect() }
    }

    pub async fn are_stored(&self, connection: &mut Connection) -> sqlx::Result<bool> {
        sqlx::query_scalar!(
            r#"select exists (select from recovery_codes where account_id = $1 and code_hash = any($2)) as "exists!""#,
            self.account_id.0,
            &self.hashes(),
        )
        .fetch_one(connection)
        .await
    }

    /// In place of any others.
    pub async fn store(&self, connection: &mut Connection) -> sqlx::Result<()> {
        discard(connection, self.account_id).await?;
        sqlx::query!(
            "insert into recovery_codes (account_id, code_hash) select $1, unnest($2::bytea[])",
            self.account_id.0,
            &self.hashes(),
        )
        .execute(connection)
        .await?;
        Ok(())
    }

    fn hashes(&self) -> Vec<Vec<u8>> {
        column(&self.codes, |code| hash(self.account_id, &bare(code)))
    }
}

/// False if the account has no such code left.
pub async fn use_up(
    connection: &mut Connection,
    account_id: AccountId,
    code: &str,
) -> sqlx::Result<bool> {
    let used = sqlx::query!(
        "delete from recovery_codes where (account_id, code_hash) = ($1, $2)",
        account_id.0,
        hash(account_id, code),
    );
    Ok(used.execute(connection).await?.rows_affected() == 1)
}

pub async fn discard(connection: &mut Connection, account_id: AccountId) -> sqlx::Result<()> {
    sqlx::query!("delete from recovery_codes where account_id = $1", account_id.0)
        .execute(connection)
        .await?;
    Ok(())
}

fn hash(account_id: AccountId, code: &str) -> Vec<u8> {
    Sha256::new_with_prefix(account_id.0).chain_update(code).finalize().to_vec()
}
