//! A webhook's recent deliveries, as its owner sees them.

use chrono::{DateTime, Utc};
use lealtad_domain::WebhookId;
use lealtad_pool::Pool;
use serde::Serialize;
use sqlx::types::Json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Webhook;
use crate::{
    Error, Result,
    access::{Caller, Right},
    feed::{Message, name_customers},
};

const PAGE_DELIVERIES: usize = 25;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    id: Uuid,
    /// The body, as it would be sent now.
    #[schema(value_type = Message)]
    event: Json<Message>,
    /// `pending`, `delivered` or `failed`.
    state: String,
    attempts: i32,
    #[schema(required)]
    last_attempt_at: Option<DateTime<Utc>>,
    /// While it is pending.
    #[schema(required)]
    next_attempt_at: Option<DateTime<Utc>>,
    /// Of the last answer.
    #[schema(required)]
    status: Option<i32>,
    /// Of the last attempt: `status`, `redirect`, `timeout`, `unreachable` or `notAllowed`.
    #[schema(required)]
    failure: Option<String>,
    #[serde(skip)]
    serial: i64,
}

/// A page, the latest first, and the cursor of the next.
pub async fn deliveries(
    pool: &Pool,
    caller: &Caller,
    webhook_id: WebhookId,
    cursor: Option<i64>,
) -> Result<(Vec<Delivery>, Option<i64>)> {
    caller.require(Right::Manage)?;
    let business_id = caller.business_id;
    Webhook::find(pool, business_id, webhook_id).await?.ok_or(Error::NotFound)?;
    let page = sqlx::query_as!(
        Delivery,
        r#"select id, message as "event: Json<Message>", state, attempts, last_attempt_at,
                  case when state = 'pending' then greatest(next_attempt_at, now()) end as next_attempt_at, status,
                      failure, serial
           from webhook_deliveries where (business_id, webhook_id) = ($1, $2) and serial > 0 and serial < $3
           order by serial desc limit $4"#,
        business_id.0,
        webhook_id.0,
        cursor.unwrap_or(i64::MAX),
        PAGE_DELIVERIES as i64 + 1
    );
    let mut page = page.fetch_all(pool).await?;
    let next = page.get(PAGE_DELIVERIES).map(|_| page[PAGE_DELIVERIES - 1].serial);
    page.truncate(PAGE_DELIVERIES);
    name_customers(
        pool,
        business_id,
        page.iter_mut().map(|delivery| &mut delivery.event.0).collect(),
    )
    .await?;
    Ok((page, next))
}
