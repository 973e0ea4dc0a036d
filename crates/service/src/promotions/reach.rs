use std::collections::HashSet;

use chrono::{DateTime, Days, Utc};
use lealtad_domain::{
    CustomerRef,
    promotion::{DAYS_BETWEEN_PROMOTIONS, SendingHours},
    selection::Group,
    start_of_day,
};
use lealtad_pool::Pool;
use serde::Serialize;
use utoipa::ToSchema;

use super::{listing::Audiences, start_promotion::require_known_branch};
use crate::{
    Result,
    access::{Caller, Right},
    commands::{Commands, TheBusiness},
    contacts,
};

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    customers: usize,
    /// The sum of the next three.
    with_consent: usize,
    by_push: usize,
    by_whats_app: usize,
    /// They will still be in their week of rest.
    resting: usize,
    /// Null if it would go now.
    #[schema(required)]
    sends_at: Option<DateTime<Utc>>,
}

/// Whom a promotion to this group would reach, if it were started now.
pub async fn reach(
    pool: &Pool,
    commands: &Commands,
    audiences: &dyn Audiences,
    caller: &Caller,
    group: Group,
) -> Result<Reach> {
    let seen = commands.look(caller, Right::Manage, TheBusiness).await?;
    let (business_id, business, now) = (caller.business_id, seen.state, seen.at);
    require_known_branch(&business, group)?;
    let hours = SendingHours::at(now, business.time_zone);
    let sends_at = (!hours.are_open()).then(|| hours.next_opening());
    let first_day_of_rest = business.local_date(sends_at.unwrap_or(now))
        - Days::new(DAYS_BETWEEN_PROMOTIONS.unsigned_abs() - 1);

    let survivors = contacts::survivors(pool, business_id).await?;
    let resting = sqlx::query_scalar!(
        "select ref from promotion_recipients where business_id = $1 and sent_at >= $2",
        business_id.0,
        start_of_day(first_day_of_rest, business.time_zone)
    );
    let resting = resting.fetch_all(pool).await?.into_iter().map(CustomerRef);
    let resting: HashSet<_> =
        resting.map(|card| survivors.get(&card).copied().unwrap_or(card)).collect();
    let subscribed = sqlx::query_scalar!(
        "select ref from push_subscriptions where business_id = $1",
        business_id.0
    );
    let subscribed: HashSet<_> =
        subscribed.fetch_all(pool).await?.into_iter().map(CustomerRef).collect();

    let members = audiences.members(business_id, &group.selection(&business, now)).await?;
    let mut reach = Reach { customers: members.len(), sends_at, ..Reach::default() };
    for member in members.iter().filter(|member| member.accepts_promotions) {
        reach.with_consent += 1;
        *match (resting.contains(&member.card), subscribed.contains(&member.card)) {
            (true, _) => &mut reach.resting,
            (_, true) => &mut reach.by_push,
            _ => &mut reach.by_whats_app,
        } += 1;
    }
    Ok(reach)
}
