//! Argon2id, off the async threads and few at a time: each hash takes a core and 19 MB.

use std::{sync::Arc, time::Duration};

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use lealtad_domain::values::Password;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::{Error, Result};

const HASHES_AT_ONCE: usize = 2;
const WAIT_MAX: Duration = Duration::from_secs(3);

pub(crate) struct Hasher {
    turns: Arc<Semaphore>,
}

impl Hasher {
    pub(super) async fn hash(&self, password: Password) -> Result<String> {
        let hash = self.in_turn(move || Argon2::default().hash_password(password.as_bytes()));
        Ok(hash.await?.map_err(Error::internal)?.to_string())
    }

    /// With no hash to check it does the same work, so that time does not reveal a missing account.
    pub(super) async fn verify(&self, password: Password, hash: Option<String>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        self.in_turn(move || {
            PasswordHash::new(&hash).is_ok_and(|hash| {
                Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()
            })
        })
        .await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let turn = timeout(WAIT_MAX, self.turns.clone().acquire_owned()).await;
        let turn = turn.map_err(|_| Error::Unavailable("too many passwords to hash".to_owned()))?;
        let done = spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.map_err(Error::internal)
    }
}

impl Default for Hasher {
    fn default() -> Self {
        Self { turns: Arc::new(Semaphore::new(HASHES_AT_ONCE)) }
    }
}
