use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use chrono::{DateTime, Days, NaiveDate, TimeDelta, Utc};
use lealtad_domain::{
    BusinessId,
    business::{BillingState, Business, DEFAULT_TIME_ZONE},
    start_of_day,
    values::Email,
};
use lealtad_eventlog::EventLog;
use lealtad_jobs::{Failure, Job, Progress};
use lealtad_pool::Connection;
use serde::{Deserialize, Serialize};

use super::PaymentLink;
use crate::{
    Error, Result,
    commands::{Commands, Ledgers, lock_log},
    links::Links,
    mail::Letter,
};

const MORNING: TimeDelta = TimeDelta::hours(9);

/// Mails the owner once when the plan is due, and once when it is overdue.
#[derive(Serialize, Deserialize)]
pub(crate) struct RemindOfPayment {}

type Needs = (EventLog, Arc<Commands>, Arc<Links>, Option<PaymentLink>);

#[async_trait]
impl Job for RemindOfPayment {
    const KIND: &str = "remind_of_payment";
    const IS_SOLE: bool = true;

    type Needs = Needs;

    async fn run(&self, business_id: BusinessId, needs: &Needs) -> Result<Progress, Failure> {
        match remind(business_id, needs).await {
            Err(Error::BusinessNotFound) => Ok(Progress::Done),
            outcome => Ok(outcome?),
        }
    }
}

impl RemindOfPayment {
    /// For a new date. A letter about the old one that has not left yet goes with its row.
    pub(super) async fn start_again(
        connection: &mut Connection,
        business_id: BusinessId,
    ) -> sqlx::Result<()> {
        sqlx::query!("delete from payment_reminders where business_id = $1", business_id.0)
            .execute(&mut *connection)
            .await?;
        lealtad_jobs::enqueue(connection, business_id, &Self {}).await
    }
}

async fn remind(
    business_id: BusinessId,
    (log, commands, links, payment): &Needs,
) -> Result<Progress> {
    commands.refresh_snapshots(business_id).await?;
    // Under the lock, so that a payment which is being recorded is seen, or withdraws the letter.
    let mut append = lock_log(log, business_id).await?;
    let business = Ledgers::default().business(&mut append, business_id).await?.clone();
    let Some(paid_until) = business.paid_until else { return Ok(Progress::Done) };
    let now = append.now(business_id);
    let mornings =
        [BillingState::first_day_due(paid_until), paid_until + Days::new(1)].map(morning_of);

    if now >= mornings[0] && business.ownership.closed_at.is_none() {
        let is_overdue = BillingState::of(Some(paid_until), now) == BillingState::Overdue;
        let link = payment.as_ref().and_then(|link| link.of(business_id, &business));
        let link = link.unwrap_or_else(|| links.absolute("/app/dashboard"));
        write_once(append.connection(), business_id, &business, is_overdue, &link).await?;
        append.commit().await?;
    }
    let wait: Option<Duration> =
        mornings.iter().find_map(|&next| (next - now).to_std().ok().filter(|_| next > now));
    Ok(wait.map_or(Progress::Done, Progress::AgainIn))
}

async fn write_once(
    connection: &mut Connection,
    business_id: BusinessId,
    business: &Business,
    is_overdue: bool,
    link: &str,
) -> Result<()> {
    let first_time = sqlx::query!(
        r#"insert into payment_reminders (business_id, id, is_overdue) values ($1, gen_random_uuid(), $2)
           on conflict do nothing
           returning id, (select email from accounts where id = (
               select account_id from members where business_id = $1 and role = 'owner')) as "email!""#,
        business_id.0,
        is_overdue,
    );
    let Some(reminder) = first_time.fetch_optional(&mut *connection).await? else { return Ok(()) };
    let owner = Email::parse(&reminder.email).map_err(Error::internal)?;
    let letter = Letter::payment_reminder(reminder.id, business, is_overdue, link);
    Ok(letter.queue(connection, business_id, &owner).await?)
}

fn morning_of(day: NaiveDate) -> DateTime<Utc> {
    start_of_day(day, DEFAULT_TIME_ZONE).unwrap_or_default() + MORNING
}
