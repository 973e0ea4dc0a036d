//! Argon2id, off the async threads and few at a time: each hash takes a core and 19 MB.

use std::{sync::Arc, time::Duration};

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use lealtad_domain::values::Password;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::{Error, Result};

const HASHES_AT_ONCE: usize = 2;
/// So that a flood of sign-ins cannot take up the requests that the tills need.
const WAITING_MAX: usize = 64;
const WAIT_MAX: Duration = Duration::from_secs(8);

pub(crate) struct Hasher {
    turns: Arc<Semaphore>,
    waiting: Semaphore,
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
        let busy = || Error::Unavailable("too many passwords to hash".to_owned());
        let _place = self.waiting.try_acquire().map_err(|_| busy())?;
        let turn =
            timeout(WAIT_MAX, self.turns.clone().acquire_owned()).await.map_err(|_| busy())?;
        let done = spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.map_err(Error::internal)
    }
}

impl Default for Hasher {
    fn default() -> Self {
        Self {
            turns: Arc::new(Semaphore::new(HASHES_AT_ONCE)),
            waiting: Semaphore::new(WAITING_MAX),
        }
    }
}
