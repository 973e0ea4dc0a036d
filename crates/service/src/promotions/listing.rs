//! Writes down whom a promotion is for. Whether each may be written to is decided when sending.

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, CustomerRef,
    business::Business,
    selection::{Group, Member, Selection},
};
use lealtad_eventlog::column;
use lealtad_pool::Pool;

use super::promotion::Promotion;
use crate::Result;

/// Finds a group's cards in the read tables, which the service does not know.
#[async_trait]
pub trait Audiences: Send + Sync {
    async fn members(&self, business_id: BusinessId, selection: &Selection) -> Result<Vec<Member>>;

    /// Those of these cards that still have a customer.
    async fn among(&self, business_id: BusinessId, cards: &[CustomerRef]) -> Result<Vec<Member>>;
}

/// A win-back does this each day. It then forgets whom the week's rest held back, to list them again,
/// drops those who have come back, and skips those whom any win-back wrote to in this absence.
pub(super) async fn list(
    pool: &Pool,
    audiences: &dyn Audiences,
    (business_id, business): (BusinessId, &Business),
    promotion: &Promotion,
    now: DateTime<Utc>,
) -> Result<()> {
    let mut members = audiences
        .members(business_id, &Group::of(&promotion.terms).selection(business, now))
        .await?;
    members.retain(|member| member.accepts_promotions);
    let (cards, seen) = (column(&members, |it| it.card.0), column(&members, |it| it.seen_at));
    let (id, mut transaction) = (promotion.id().0, pool.begin().await?);
    let listing = sqlx::query!(
        "update promotions set listed_on = $3 where (business_id, id) = ($1, $2) and listed_on is not distinct from $4",
        business_id.0,
        id,
        business.local_date(now),
        promotion.listed_on
    );
    if listing.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(());
    }
    sqlx::query!(
        "with rested as (delete from promotion_recipients
         where (business_id, promotion_id) = ($1, $2) and state = 'resting' and sent_at is null)
         update promotion_recipients set state = 'dropped'
         where (business_id, promotion_id) = ($1, $2) and (ref, seen_at) in (
           select ref, seen_at from promotion_recipients
           where (business_id, promotion_id) = ($1, $2) and state in ('queued', 'to_write')
           except select * from unnest($3::uuid[], $4::timestamptz[]))",
        business_id.0,
        id,
        &cards,
        &seen,
    )
    .execute(&mut *transaction)
    .await?;
    sqlx::query!(
        "insert into promotion_recipients (business_id, promotion_id, ref, seen_at)
         select $1, $2, ref, seen_at from (
           select * from unnest($3::uuid[], $4::timestamptz[])
           except select ref, seen_at from promotion_recipients where $5 and business_id = $1 and sent_at is not null
             and promotion_id = any(array(select id from promotions
             where business_id = $1 and is_win_back))) as new (ref, seen_at)
         on conflict (business_id, promotion_id, ref, seen_at) do update set state = 'queued'
           where promotion_recipients.state = 'dropped' and promotion_recipients.sent_at is null",
        business_id.0,
        id,
        &cards,
        &seen,
        promotion.terms.is_win_back(),
    )
    .execute(&mut *transaction)
    .await?;
    Ok(transaction.commit().await?)
}
