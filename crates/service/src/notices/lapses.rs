use std::collections::HashMap;

use chrono::NaiveDate;
use lealtad_domain::{BusinessId, CustomerRef};
use lealtad_jobs::enqueue_all;
use lealtad_pool::Pool;
use uuid::Uuid;

use super::{
    notice::{Notice, last_day_of},
    send_notice::SendNotice,
};
use crate::{
    Result,
    access::{Caller, Right},
    commands::{CardsOf, Commands, TheBusiness},
    push::Subscription,
};

const DAYS_OF_WARNING: i64 = 7;
/// They share a commit with the tills, whose stamps wait for them.
const CARDS_AT_ONCE: i64 = 200;

/// Queues a notice for each subscription whose stamps are in their last week, once for each last day.
pub(crate) async fn warn_of_lapses(
    pool: &Pool,
    commands: &Commands,
    business_id: BusinessId,
) -> Result<()> {
    let mut after = Uuid::nil();
    loop {
        let page = sqlx::query_scalar!(
            "select distinct ref from push_subscriptions where business_id = $1 and ref > $2 order by ref limit $3",
            business_id.0,
            after,
            CARDS_AT_ONCE
        );
        let page = page.fetch_all(pool).await?;
        let Some(&last) = page.last() else { return Ok(()) };
        after = last;
        let wanted = (TheBusiness, CardsOf(page.into_iter().map(CustomerRef).collect()));
        let seen = commands.look(&Caller::scheduler(business_id), Right::KeepTime, wanted).await?;
        let (business, holders) = &seen.state;
        let today = business.local_date(seen.at);
        let last_days = holders
            .iter()
            .filter_map(|(card, holder)| Some((*card, last_day_of(business, &holder.card)?)));
        warn(
            pool,
            business_id,
            last_days.filter(|(_, day)| (*day - today).num_days() < DAYS_OF_WARNING).collect(),
        )
        .await?;
    }
}

async fn warn(
    pool: &Pool,
    business_id: BusinessId,
    last_days: HashMap<CustomerRef, NaiveDate>,
) -> sqlx::Result<()> {
    let (cards, days): (Vec<CustomerRef>, Vec<NaiveDate>) =
        last_days.iter().map(|(card, day)| (*card, *day)).unzip();
    let mut transaction = pool.begin().await?;
    let unwarned = sqlx::query_scalar!(
        "update push_subscriptions s set warned_for = due.day
         from unnest($1::uuid[], $2::uuid[], $3::date[]) as due (business_id, ref, day)
         where (s.business_id, s.ref) = (due.business_id, due.ref) and s.warned_for is distinct
         from due.day returning s.id",
        &vec![business_id.0; cards.len()],
        &lealtad_eventlog::column(&cards, |card| card.0),
        &days,
    );
    let unwarned = unwarned.fetch_all(&mut *transaction).await?;
    let subscriptions = Subscription::of_cards(&mut *transaction, business_id, &cards).await?;
    let jobs = subscriptions.iter().filter(|to| unwarned.contains(&to.id.0));
    let jobs: Vec<_> = jobs
        .map(|to| SendNotice::new(to, Notice::Lapse { last_day: last_days[&to.card] }))
        .collect();
    enqueue_all(&mut transaction, business_id, &jobs).await?;
    transaction.commit().await
}
