//! A sign-in is a token that names a row. The row holds the expiry, so that use can renew it and
//! deleting it ends the sign-in.

use std::{
    net::IpAddr,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use lealtad_domain::{AccountId, BusinessId, TillId};
use lealtad_pool::{Connection, Pool};
use quick_cache::sync::Cache;

use uuid::Uuid;

use super::{
    codes::Passed,
    key_tokens::KeyToken,
    people::{People, SESSION_DAYS},
    till_sessions,
    tokens::{Payload, Signer},
};
use crate::{
    Error, Result,
    access::{AtTill, Principal},
    installation,
    links::Code,
};

/// How long another server's revocation can go unnoticed here.
const TRUSTED_FOR: Duration = Duration::from_secs(4);
const SESSIONS_CACHED: usize = 20_000;
const USER_AGENT_CHARS_MAX: i32 = 300;

pub struct Sessions {
    /// Its own, since every command starts by checking a sign-in.
    pool: Pool,
    signer: Signer,
    people: People,
    by_token: Cache<String, Checked>,
    /// Raised by each revocation here, which outdates all that was read before it.
    generation: AtomicU64,
}

/// Where an attempt came from.
#[derive(Clone, Default)]
pub struct Device {
    /// `None` is never limited.
    pub address: Option<IpAddr>,
    pub user_agent: Option<String>,
}

/// An account whose password has just been given. Nothing outside this folder can make one.
pub(crate) struct Proven {
    pub id: AccountId,
    pub(super) password_hash: String,
    pub is_super_admin: bool,
    /// The second factor that it has passed too.
    pub(super) second_factor: Option<Passed>,
}

#[derive(Clone)]
struct Checked {
    principal: Principal,
    at: Instant,
    generation: u64,
}

impl Sessions {
    /// Those that it opens apart from the pool that it is given.
    pub const CONNECTIONS: u32 = 1;

    pub async fn new(pool: &Pool, admins_need_second_factor: bool) -> sqlx::Result<Self> {
        let own_pool = pool.apart(Self::CONNECTIONS);
        Ok(Self {
            signer: Signer::new(&installation::secret(pool).await?),
            people: People::start(own_pool.clone(), admins_need_second_factor),
            pool: own_pool,
            by_token: Cache::new(SESSIONS_CACHED),
            generation: AtomicU64::new(0),
        })
    }

    pub async fn authenticate(&self, token: &str) -> Result<Principal> {
        let (generation, at) = (self.generation.load(Ordering::SeqCst), Instant::now());
        if let Some(checked) = self.by_token.get(token)
            && checked.generation == generation
            && at < checked.at + TRUSTED_FOR
        {
            return Ok(checked.principal);
        }
        // Boxed, or every request's future would carry room for a query that it rarely makes.
        let principal = Box::pin(self.look_up(token)).await?;
        self.by_token
            .insert(token.to_owned(), Checked { principal: principal.clone(), at, generation });
        Ok(principal)
    }

    /// On a till it ends the shift. Only an owner unpairs the till itself.
    pub async fn sign_out(&self, pool: &Pool, principal: &Principal) -> Result<()> {
        match principal {
            Principal::Person(person) => {
                sqlx::query!("delete from sessions where id = $1", person.session_id)
                    .execute(pool)
                    .await?;
            }
            Principal::Till(till) => till_sessions::end_shift(pool, till).await?,
            Principal::Key(_) => return Err(Error::Forbidden),
            Principal::Visitor | Principal::Operator | Principal::Scheduler => {}
        }
        self.check_all_again();
        Ok(())
    }

    /// The one gate that every sign-in to an account passes. It opens nothing unless the password and the
    /// second factor that were checked are the account's now.
    pub(crate) async fn open(
        &self,
        connection: &mut Connection,
        account: &Proven,
        device: &Device,
    ) -> Result<String> {
        let passed = account.second_factor.as_ref();
        let opened = sqlx::query_scalar!(
            "insert into sessions (id, account_id, signed_in_at, expires_at, user_agent, code_hash, code_given_at)
             select gen_random_uuid(), id, now(), now() + make_interval(days => $4), left($5, $6), $7, now()
             from accounts where id = $1 and password_hash = $2 and totp_secret is not distinct from $3
             for share returning id",
            account.id.0,
            account.password_hash,
            passed.map(|it| &it.secret),
            SESSION_DAYS,
            device.user_agent,
            USER_AGENT_CHARS_MAX,
passed.map(|it| &it.code_hash),
);
        let session_id =
            opened.fetch_optional(connection).await?.ok_or(Error::InvalidCredentials)?;
        Ok(self.signer.sign(&Payload { sub: account.id, sid: session_id, biz: None }))
    }

    /// The gate for someone whose PIN has just been checked. It ends the shift that asked.
    pub(super) async fn open_shift(
        &self,
        connection: &mut Connection,
        till: &AtTill,
        member_id: AccountId,
    ) -> Result<String> {
        Ok(self.signer.sign(&till_sessions::open_shift(connection, till, member_id).await?))
    }

    pub(crate) fn token_of_till(
        &self,
        business_id: BusinessId,
        till_id: TillId,
        credential_id: Uuid,
    ) -> String {
        self.signer.sign(&Payload {
            sub: till_id.as_actor(),
            sid: credential_id,
            biz: Some(business_id),
        })
    }

    pub(crate) fn token_of_key(&self, business_id: BusinessId, secret: &Code) -> KeyToken {
        KeyToken::new(&self.signer, business_id, secret)
    }

    /// Call it after committing a change to any sign-in or role.
    pub(crate) fn check_all_again(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
    }

    async fn look_up(&self, token: &str) -> Result<Principal> {
        if let Some((business_id, key)) = KeyToken::read(&self.signer, token) {
            return Ok(Principal::Key(key.find(&self.pool, business_id).await?.into()));
        }
        let Payload { sid, biz, .. } = self.signer.read(token).ok_or(Error::NotSignedIn)?;
        Ok(match biz {
            None => Principal::Person(self.people.find(sid).await?.into()),
            Some(business_id) => {
                Principal::Till(till_sessions::find(&self.pool, business_id, sid).await?.into())
            }
        })
    }
}
