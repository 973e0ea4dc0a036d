//! A sign-in is a JWT that names a row. The row holds the expiry, so that use can renew it and
//! deleting it ends the sign-in.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use jsonwebtoken::{DecodingKey, EncodingKey, Header, Validation};
use lealtad_domain::values::Role;
use lealtad_pool::{Connection, Pool};
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use uuid::Uuid;

use super::Account;
use crate::{Error, Result, Service};

pub const SESSION_DAYS: i32 = 30;
/// How long another server's revocation can go unnoticed here.
const TRUSTED_FOR: Duration = Duration::from_secs(4);
const SESSIONS_CACHED: usize = 20_000;

#[derive(FromRow)]
pub struct SignedIn {
    pub(super) session_id: Uuid,
    pub account_id: Uuid,
    pub email: String,
    pub is_super_admin: bool,
    /// The latest joined first.
    #[sqlx(json)]
    pub memberships: Vec<Membership>,
    is_due_renewal: bool,
}

#[derive(Deserialize)]
pub struct Membership {
    pub business_id: Uuid,
    pub role: Role,
    pub display_name: String,
}

pub(crate) struct Sessions {
    /// Its own, since every command starts by checking a sign-in.
    pool: Pool,
    signing: EncodingKey,
    checking: DecodingKey,
    validation: Validation,
    by_token: Cache<String, Checked>,
    /// Raised by each revocation here, which outdates all that was read before it.
    generation: AtomicU64,
}

#[derive(Clone)]
struct Checked {
    signed_in: Arc<SignedIn>,
    at: Instant,
    generation: u64,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Uuid,
    sid: Uuid,
}

impl Sessions {
    pub fn new(secret: &str, pool: Pool) -> Result<Self> {
        let mut validation = Validation::default();
        validation.required_spec_claims.clear();
        Ok(Self {
            pool,
            signing: EncodingKey::from_secret(secret.as_bytes()).map_err(Error::internal)?,
            checking: DecodingKey::from_secret(secret.as_bytes()).map_err(Error::internal)?,
            validation,
            by_token: Cache::new(SESSIONS_CACHED),
            generation: AtomicU64::new(0),
        })
    }

    /// Call it after committing a change to any sign-in or role.
    pub fn check_all_again(&self) {
        self.generation.fetch_add(1, Ordering::SeqCst);
    }
}

impl Service {
    pub async fn authenticate(&self, token: &str) -> Result<Arc<SignedIn>> {
        let Sessions { checking, validation, by_token, generation, .. } = &self.sessions;
        let (generation, at) = (generation.load(Ordering::SeqCst), Instant::now());
        if let Some(checked) = by_token.get(token)
            && checked.generation == generation
            && at < checked.at + TRUSTED_FOR
        {
            return Ok(checked.signed_in);
        }
        let jwt = jsonwebtoken::decode::<Claims>(token, checking, validation);
        let claims = jwt.map_err(|_| Error::NotSignedIn)?.claims;
        // Boxed, or every request's future would carry room for a query that it rarely makes.
        let signed_in = Arc::new(Box::pin(self.find_session(claims.sid)).await?);
        by_token.insert(token.to_owned(), Checked { signed_in: signed_in.clone(), at, generation });
        Ok(signed_in)
    }

    pub async fn sign_out(&self, signed_in: &SignedIn) -> Result<()> {
        let end = sqlx::query("delete from sessions where id = $1").bind(signed_in.session_id);
        end.execute(self.pool()).await?;
        self.sessions.check_all_again();
        Ok(())
    }

    /// Opens nothing if the password has changed since it was checked.
    pub(crate) async fn open_session(
        &self,
        connection: &mut Connection,
        account: &Account,
    ) -> Result<String> {
        let sid = sqlx::query_scalar(
            "insert into sessions select gen_random_uuid(), id, now() + make_interval(days => $3)
             from accounts where id = $1 and password_hash = $2 for share returning id",
        )
        .bind(account.id)
        .bind(&account.password_hash)
        .bind(SESSION_DAYS)
        .fetch_optional(connection)
        .await?;
        let claims = Claims { sub: account.id, sid: sid.ok_or(Error::InvalidCredentials)? };
        jsonwebtoken::encode(&Header::default(), &claims, &self.sessions.signing)
            .map_err(Error::internal)
    }

    async fn find_session(&self, session_id: Uuid) -> Result<SignedIn> {
        let signed_in: SignedIn = sqlx::query_as(
            "select s.id as session_id, s.account_id, a.email, a.is_super_admin,
                    s.expires_at < now() + make_interval(days => $2 - 1) as is_due_renewal,
                    (select coalesce(jsonb_agg(m order by m.joined_at desc), '[]') from members m
                     where m.account_id = a.id and m.removed_at is null) as memberships
             from sessions s join accounts a on a.id = s.account_id
             where s.id = $1 and s.expires_at > now()",
        )
        .bind(session_id)
        .bind(SESSION_DAYS)
        .fetch_optional(&self.sessions.pool)
        .await?
        .ok_or(Error::NotSignedIn)?;
        if signed_in.is_due_renewal {
            sqlx::query(
                "update sessions set expires_at = now() + make_interval(days => $2) where id = $1",
            )
            .bind(session_id)
            .bind(SESSION_DAYS)
            .execute(&self.sessions.pool)
            .await?;
        }
        Ok(signed_in)
    }
}
