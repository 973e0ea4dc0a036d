//! One line per business for the super admin. Its queries span businesses, so they wait for no
//! catch-up and may lag by a second. They leave out a deleted business at once, though its line goes
//! later.

mod queries;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use async_trait::async_trait;
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{
    BusinessId, Event, Replay,
    business::BusinessEvent,
    customer::CustomerEvent,
    values::{Plan, fold},
};
use lealtad_eventlog::{
    Decoded, Projection, ProjectionError, StoredOption, StoredTime, Table, column,
};
use lealtad_pool::Connection;
pub use queries::{Cursor, Filter, ListedBusiness, PlatformTotals, list, names_of, totals};
use serde::Serialize;

use crate::require_rows;

const TABLE: Table = Table {
    name: "admin_summaries",
    title: "Resumen para la administración",
    labels: &[
        ("name", "nombre"),
        ("searchable_name", "nombre para buscar"),
        ("slug", "dirección pública"),
        ("registered_at", "fecha de registro"),
        ("customer_count", "clientes"),
        ("total_stamps", "sellos dados"),
        ("total_rewards", "recompensas"),
        ("paid_until", "pagado hasta"),
        ("last_activity_at", "última actividad"),
    ],
};

pub(crate) struct AdminSummaries;

#[derive(Debug, PartialEq, Serialize)]
pub struct Summary {
    #[serde(skip)]
    pub business_id: BusinessId,
    pub name: String,
    pub searchable_name: String,
    pub slug: String,
    pub plan: String,
    pub registered_at: DateTime<Utc>,
    pub customer_count: i64,
    pub total_stamps: i64,
    pub total_rewards: i64,
    pub paid_until: Option<NaiveDate>,
    /// Of its latest enrolment, stamp or redemption.
    pub last_activity_at: Option<DateTime<Utc>>,
}

/// All that a batch does to one business's line.
#[derive(Default)]
struct Change<'a> {
    name: Option<&'a str>,
    plan: Option<Plan>,
    paid_until: Option<Option<NaiveDate>>,
    last_activity_at: Option<DateTime<Utc>>,
    customers: i64,
    stamps: i64,
    rewards: i64,
}

#[async_trait]
impl Projection<Event, Replay> for AdminSummaries {
    fn name(&self) -> &'static str {
        "admin_summary"
    }

    fn version(&self) -> i32 {
        2
    }

    fn tables(&self) -> &'static [&'static str] {
        &[TABLE.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let mut changes: HashMap<BusinessId, Change<'_>> = HashMap::new();
        for &&Decoded { business_id, at, ref event, .. } in events {
            match event {
                Event::Business(BusinessEvent::BusinessRegistered { slug, plan, card, .. }) => {
                    sqlx::query!(
                        "insert into admin_summaries (business_id, name, searchable_name, slug, plan, registered_at)
                         values ($1, $2, $3, $4, $5, $6)",
                        business_id.0,
                        card.name.as_str(),
                        fold(card.name.as_str()),
                        slug.as_str(),
                        plan.as_str(),
                        at,
                    )
                        .execute(&mut *connection)
                        .await?;
                }
                Event::Business(BusinessEvent::CardDesigned(card)) => {
                    changes.entry(business_id).or_default().name = Some(card.name.as_str());
                }
                Event::Business(BusinessEvent::PlanChanged { plan, .. }) => {
                    changes.entry(business_id).or_default().plan = Some(*plan);
                }
                Event::Business(BusinessEvent::PaidUntilChanged { paid_until }) => {
                    changes.entry(business_id).or_default().paid_until = Some(*paid_until);
                }
                Event::Customer(_, event) => {
                    changes.entry(business_id).or_default().count(event, at)
                }
                _ => {}
            }
        }
        update(connection, &changes.into_iter().collect::<Vec<_>>()).await
    }

    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query_as!(
            Summary,
            r#"select business_id, name, searchable_name, slug, plan, registered_at as "registered_at: StoredTime",
                      customer_count, total_stamps, total_rewards, paid_until as "paid_until!: StoredOption<NaiveDate>",
                      last_activity_at as "last_activity_at!: StoredOption<DateTime<Utc>>"
               from admin_summaries where business_id = $1"#,
            business_id.0,
        )
                .fetch_optional(connection)
                .await?;
        let (business, totals) = (&replayed.ledger.business, replayed.ledger.totals());
        let expected = business.registered.map(|registered| Summary {
            business_id,
            name: business.card.name.clone().into(),
            searchable_name: fold(business.card.name.as_str()),
            slug: business.slug.clone().into(),
            plan: business.plan.as_str().to_owned(),
            registered_at: registered.at,
            customer_count: totals.customers,
            total_stamps: totals.stamps_given,
            total_rewards: totals.rewards_redeemed,
            paid_until: business.paid_until,
            last_activity_at: replayed.last_activity_at,
        });
        let keyed = |summary| (business_id, summary);
        Ok(TABLE.differences(expected.map(keyed), found.map(keyed)))
    }
}

impl Change<'_> {
    fn count(&mut self, event: &CustomerEvent, at: DateTime<Utc>) {
        if event.is_trade() {
            self.last_activity_at = Some(at);
        }
        self.customers += i64::from(event.places_taken());
        self.stamps += event.movement().stamps_given;
        self.rewards += event.movement().rewards_redeemed;
    }
}

async fn update(
    connection: &mut Connection,
    changes: &[(BusinessId, Change<'_>)],
) -> Result<(), ProjectionError> {
    if changes.is_empty() {
        return Ok(());
    }
    let result = sqlx::query!(
        "update admin_summaries line
         set name = coalesce(change.name, line.name),
             searchable_name = coalesce(change.searchable_name, line.searchable_name),
             plan = coalesce(change.plan, line.plan),
             customer_count = customer_count + change.customers,
             total_stamps = total_stamps + change.stamps,
             total_rewards = total_rewards + change.rewards,
             paid_until = case when change.is_redated then change.paid_until else line.paid_until end,
             last_activity_at = coalesce(change.last_activity_at, line.last_activity_at)
         from unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[],
                     $8::bool[], $9::date[], $10::timestamptz[])
             as change (business_id, name, searchable_name, plan, customers, stamps, rewards,
                        is_redated, paid_until, last_activity_at)
         where line.business_id = change.business_id",
        &column(changes, |(business_id, _)| business_id.0),
        column(changes, |(_, change)| change.name) as Vec<Option<&str>>,
        column(changes, |(_, change)| change.name.map(fold)) as Vec<Option<String>>,
        column(changes, |(_, change)| change.plan.map(Plan::as_str)) as Vec<Option<&str>>,
        &column(changes, |(_, change)| change.customers),
        &column(changes, |(_, change)| change.stamps),
        &column(changes, |(_, change)| change.rewards),
        &column(changes, |(_, change)| change.paid_until.is_some()),
        column(changes, |(_, change)| change.paid_until.flatten()) as Vec<Option<NaiveDate>>,
        column(changes, |(_, change)| change.last_activity_at) as Vec<Option<DateTime<Utc>>>,
    )
    .execute(connection)
    .await?;
    require_rows(result, changes.len(), TABLE.name)
}
