//! Someone sees where they are signed in, and ends any of it.

use chrono::{DateTime, Utc};
use lealtad_domain::AccountId;
use lealtad_pool::Pool;
use sqlx::PgExecutor;
use uuid::Uuid;

use super::{SESSION_DAYS, Sessions};
use crate::{Result, access::SignedIn};

const LISTED_MAX: i64 = 100;

pub struct SignIn {
    pub id: Uuid,
    pub user_agent: Option<String>,
    pub signed_in_at: Option<DateTime<Utc>>,
    pub last_used_at: DateTime<Utc>,
    pub is_current: bool,
}

/// The one that asks, and then the others by their last use.
pub async fn list(pool: &Pool, person: &SignedIn) -> Result<Vec<SignIn>> {
    let sign_ins = sqlx::query_as!(
        SignIn,
        r#"select id, user_agent, signed_in_at, id = $2 as "is_current!",
                  least(now(), expires_at - make_interval(days => $3)) as "last_used_at!"
           from sessions where account_id = $1 and expires_at > now()
           order by id = $2 desc, expires_at desc limit $4"#,
        person.account_id.0,
        person.session_id,
        SESSION_DAYS,
        LISTED_MAX,
    );
    Ok(sign_ins.fetch_all(pool).await?)
}

/// One that has ended already, or is somebody else's, is left as it is.
pub async fn end(pool: &Pool, sessions: &Sessions, person: &SignedIn, id: Uuid) -> Result<()> {
    sqlx::query!("delete from sessions where (id, account_id) = ($1, $2)", id, person.account_id.0)
        .execute(pool)
        .await?;
    sessions.check_all_again();
    Ok(())
}

pub async fn end_others(pool: &Pool, sessions: &Sessions, person: &SignedIn) -> Result<()> {
    end_all_but(pool, person.account_id, Some(person.session_id)).await?;
    sessions.check_all_again();
    Ok(())
}

pub(super) async fn end_all_but(
    database: impl PgExecutor<'_>,
    account_id: AccountId,
    kept: Option<Uuid>,
) -> sqlx::Result<()> {
    sqlx::query!(
        "delete from sessions where account_id = $1 and id is distinct from $2",
        account_id.0,
        kept
    )
    .execute(database)
    .await?;
    Ok(())
}
