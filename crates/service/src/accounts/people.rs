//! Who each sign-in to an account is.

use std::collections::HashMap;

use lealtad_pool::{Gathering, Pool};
use sqlx::types::Json;
use uuid::Uuid;

use crate::{
    Error, Result,
    access::{Membership, SignedIn},
};

pub const SESSION_DAYS: i32 = 30;
/// A sign-in's expiry tells when it was last used, to within this.
const RENEWAL_MINUTES: i32 = 15;

pub(super) struct People(Gathering<Uuid, Option<SignedIn>>);

impl People {
    pub fn start(pool: Pool, admins_need_second_factor: bool) -> Self {
        Self(Gathering::start(move |session_ids| {
            find_each(pool.clone(), session_ids, admins_need_second_factor)
        }))
    }

    pub async fn find(&self, session_id: Uuid) -> Result<SignedIn> {
        self.0.ask(session_id).await?.ok_or(Error::NotSignedIn)
    }
}

async fn find_each(
    pool: Pool,
    session_ids: Vec<Uuid>,
    admins_need_second_factor: bool,
) -> sqlx::Result<Vec<Option<SignedIn>>> {
    let rows = sqlx::query!(
        r#"select wanted.place as "place!", s.id, s.account_id, a.email, a.is_super_admin,
                  a.totp_secret is not null as "has_second_factor!",
                  s.expires_at < now() + make_interval(days => $2, mins => -$3::int) as "is_due_renewal!",
                  (select coalesce(json_agg(json_build_object('business_id', m.business_id, 'role', m.role,
                                                              'display_name', m.display_name)
                                            order by m.joined_at desc), '[]')
                   from members m where m.account_id = a.id and m.removed_at is null)
                      as "memberships!: Json<Vec<Membership>>"
           from unnest($1::uuid[]) with ordinality as wanted (id, place)
           cross join lateral (select id, account_id, expires_at from sessions
                               where id = wanted.id and expires_at > now() limit 1) s
           cross join lateral (select id, email, is_super_admin, totp_secret from accounts
                               where id = s.account_id limit 1) a"#,
        &session_ids,
        SESSION_DAYS,
        RENEWAL_MINUTES,
    )
    .fetch_all(&pool)
    .await?;
    renew(&pool, rows.iter().filter(|row| row.is_due_renewal).map(|row| row.id).collect()).await;

    let mut found: HashMap<i64, SignedIn> = (rows.into_iter())
        .map(|row| {
            let person = SignedIn {
                session_id: row.id,
                account_id: row.account_id.into(),
                email: row.email,
                is_super_admin: row.is_super_admin,
                has_second_factor: row.has_second_factor,
                needs_second_factor: row.is_super_admin && admins_need_second_factor,
                memberships: row.memberships.0,
            };
            (row.place, person)
        })
        .collect();
    Ok((1..).zip(session_ids).map(|(place, _)| found.remove(&place)).collect())
}

/// The next look tries again, so a database that cannot write just now signs nobody out.
async fn renew(pool: &Pool, session_ids: Vec<Uuid>) {
    if session_ids.is_empty() {
        return;
    }
    let renewal = sqlx::query!(
        "update sessions set expires_at = now() + make_interval(days => $2)
         where id = any(array(select id from sessions where id = any($1) for no key update skip locked))",
        &session_ids,
        SESSION_DAYS,
    );
    if let Err(error) = renewal.execute(pool).await {
        tracing::warn!(%error, "sign-ins were not renewed");
    }
}
