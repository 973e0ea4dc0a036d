use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BusinessId, WebhookId};
use lealtad_pool::Pool;
use serde::Serialize;
use sqlx::PgExecutor;
use utoipa::ToSchema;

use crate::{
    Error, Result,
    access::{Caller, Right},
    commands::{Locked, Read, Stop},
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Webhook {
    pub id: WebhookId,
    pub(super) url: String,
    /// Null is all of them, those of later versions too.
    #[schema(required)]
    pub(super) types: Option<Vec<String>>,
    /// The member or the API key that gave it its present address.
    pub created_by: AccountId,
    created_at: DateTime<Utc>,
    pub(super) is_on: bool,
    /// `owner`, `failing` (for three days), `gone` (it answered 410) or `keyRevoked` (its `createdBy` was).
    #[schema(required)]
    off_reason: Option<String>,
    /// Since the first failure that no success has followed.
    #[schema(required)]
    failing_since: Option<DateTime<Utc>>,
    /// When its secret was last replaced. For a day, the one before signs too.
    #[schema(required)]
    pub(super) rotated_at: Option<DateTime<Utc>>,
    #[serde(skip)]
    pub(super) secret_serial: i32,
    /// Of the log when it was last switched on.
    #[serde(skip)]
    pub(super) position: i64,
}

pub struct TheWebhooks;

/// It refuses the command if there is none.
pub struct WebhookOf(pub WebhookId);

/// Oldest first.
pub async fn webhooks(pool: &Pool, caller: &Caller) -> Result<Vec<Webhook>> {
    caller.require(Right::Manage)?;
    Ok(Webhook::all(pool, caller.business_id).await?)
}

/// Of those that no owner chose to.
pub async fn count_switched_off(pool: &Pool, caller: &Caller) -> Result<usize> {
    caller.require(Right::Report)?;
    let all = Webhook::all(pool, caller.business_id).await?;
    Ok(all.iter().filter(|it| it.off_reason.as_ref().is_some_and(|why| why != "owner")).count())
}

impl Webhook {
    pub(super) async fn all(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
    ) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select id, url, types, created_by, created_at, off_reason is null as "is_on!", off_reason,
                      failing_since, rotated_at, secret_serial, position
               from webhooks where business_id = $1 order by created_at, id"#,
            business_id.0,
        )
        .fetch_all(database)
        .await
    }

    pub(super) async fn find(
        database: impl PgExecutor<'_>,
        business_id: BusinessId,
        id: WebhookId,
    ) -> sqlx::Result<Option<Self>> {
        Ok(Self::all(database, business_id).await?.into_iter().find(|webhook| webhook.id == id))
    }
}

#[async_trait]
impl Read for TheWebhooks {
    type State = Vec<Webhook>;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Vec<Webhook>, Stop> {
        let business_id = business.id;
        Ok(Webhook::all(business.connection(), business_id).await?)
    }
}

#[async_trait]
impl Read for WebhookOf {
    type State = Webhook;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Webhook, Stop> {
        let business_id = business.id;
        Ok(Webhook::find(business.connection(), business_id, self.0)
            .await?
            .ok_or(Error::NotFound)?)
    }
}
