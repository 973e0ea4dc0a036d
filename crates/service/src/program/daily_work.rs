//! One job for each business that has expiry or a birthday gift, which runs after each of its
//! midnights. It looks at the present and not at the days that it missed, so one run catches up.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use chrono::{DateTime, Days, NaiveDate, Utc};
use futures_util::future::join_all;
use lealtad_domain::{BusinessId, CustomerId, program::Program, start_of_day, values::Birthday};
use lealtad_eventlog::EventLog;
use lealtad_jobs::{Failure, Job, Progress};
use lealtad_pool::Pool;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::review_card::ReviewCard;
use crate::{Error, Refusal, Result, access::Caller, commands::Commands, notices::warn_of_lapses};

/// They share a commit with the tills, whose stamps wait for them.
const CARDS_AT_ONCE: i64 = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct DailyWork {}

/// Suggests whose stamps may have lapsed. It can be wrong, since each card is then judged from the
/// write side's own state.
#[async_trait]
pub trait IdleCards: Send + Sync {
    /// Up to `limit` of the cards with stamps and no activity since `before`, after the previous page.
    async fn page(
        &self,
        business_id: BusinessId,
        before: DateTime<Utc>,
        previous: Option<&IdlePage>,
        limit: i64,
    ) -> Result<Option<IdlePage>>;
}

pub struct IdlePage {
    pub customers: Vec<CustomerId>,
    /// Where it ended, in whatever order it was made in.
    pub cursor: (DateTime<Utc>, Uuid),
}

impl DailyWork {
    pub fn is_needed_by(program: &Program) -> bool {
        program.expiry_months.is_some() || program.birthday_gift.is_some()
    }
}

#[async_trait]
impl Job for DailyWork {
    const KIND: &str = "daily_work";
    const IS_SOLE: bool = true;
    /// Nothing would start it again but a change of the programme.
    const RETRIED_FOR: Duration = Duration::from_hours(365 * 24);
    const TIMEOUT: Duration = Duration::from_mins(15);

    type Needs = (EventLog, Arc<Commands>, Arc<dyn IdleCards>);

    /// Most shops share a midnight, so each server takes them one at a time.
    fn recipient_id(&self) -> Option<Uuid> {
        Some(Uuid::from_u128(1))
    }

    async fn run(&self, business_id: BusinessId, needs: &Self::Needs) -> Result<Progress, Failure> {
        match work(business_id, needs).await {
            Err(Error::BusinessNotFound) => Ok(Progress::Done),
            outcome => Ok(outcome?),
        }
    }
}

async fn work(
    business_id: BusinessId,
    (log, commands, idle_cards): &<DailyWork as Job>::Needs,
) -> Result<Progress> {
    let (business, now) = (commands.business(business_id).await?, log.now());
    if !DailyWork::is_needed_by(&business.program) {
        return Ok(Progress::Done);
    }
    let (scheduler, today) = (Caller::scheduler(business_id), business.local_date(now));

    if let Some(before) = business.expiry().and_then(|expiry| expiry.stamps_good_since(now)) {
        let mut previous = None;
        while let Some(page) =
            idle_cards.page(business_id, before, previous.as_ref(), CARDS_AT_ONCE).await?
        {
            review(commands, &scheduler, &page.customers).await?;
            previous = Some(page);
        }
    }
    if business.expiry().is_some() {
        warn_of_lapses(log.pool(), commands, business_id).await?;
    }
    if business.program.birthday_gift.is_some() {
        review_birthdays(log.pool(), commands, &scheduler, today).await?;
    }

    let midnight =
        start_of_day(today + Days::new(1), business.time_zone).unwrap_or(now + Days::new(1));
    Ok(Progress::AgainIn((midnight - log.now()).to_std().unwrap_or_default()))
}

async fn review_birthdays(
    pool: &Pool,
    commands: &Commands,
    scheduler: &Caller,
    today: NaiveDate,
) -> Result<()> {
    let month = Birthday::month_prefix(today);
    let mut after = (month.clone(), Uuid::nil());
    loop {
        let page = sqlx::query!(
            r#"select birthday as "birthday!", customer_id from contacts
               where business_id = $1 and (birthday, customer_id) > ($2, $3) and birthday < $4 || '99'
               order by birthday, customer_id limit $5"#,
            scheduler.business_id.0,
            after.0,
            after.1,
            month,
            CARDS_AT_ONCE,
        );
        let page = page.fetch_all(pool).await?;
        let Some(last) = page.last() else { return Ok(()) };
        after = (last.birthday.clone(), last.customer_id);
        let customers: Vec<CustomerId> = page.iter().map(|row| row.customer_id.into()).collect();
        review(commands, scheduler, &customers).await?;
    }
}

async fn review(commands: &Commands, scheduler: &Caller, customers: &[CustomerId]) -> Result<()> {
    let reviews = customers
        .iter()
        .map(|&customer_id| commands.execute(scheduler, ReviewCard { customer_id }, ()));
    join_all(reviews).await.into_iter().try_for_each(|outcome| match outcome {
        // They were deleted meanwhile.
        Err(Error::Refused(refusal)) if refusal == Refusal::CUSTOMER_NOT_FOUND => Ok(()),
        outcome => outcome.map(drop),
    })
}
