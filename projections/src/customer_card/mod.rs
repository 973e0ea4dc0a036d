//! Each current customer's stamps and rewards. Queries join the contacts for who they are.

mod balances;
mod changes;
mod gifts;
mod idle;
mod lists;
mod matches;
mod public;
mod row;
#[cfg(test)]
mod tests;

use async_trait::async_trait;
use changes::Changes;
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{BusinessId, CustomerRef, Event, Replay};
use lealtad_eventlog::{
    Decoded, Gatherer, Projection, ProjectionError, StoredOption, StoredTime, Table,
};
use lealtad_pool::Connection;
use serde::Serialize;

use crate::business_profile;
pub(crate) use balances::balances;
pub use balances::losing_a_reward;
pub use gifts::gifts_of;
pub use idle::{IdleCard, idle};
pub use lists::{all, find, search};
pub use public::{CardKey, CardQuery, CardSearch, PublicCard, PublicCards};
pub use row::CustomerRow;

pub(crate) const NAME: &str = "customer_card";
const VERSION: i32 = 2;
/// What a query of cards waits for. A card is shown with its business's goal and survey.
const CARD_PROJECTIONS: &[&str] = &[business_profile::NAME, NAME];
const TABLE: Table = Table {
    name: "customer_cards",
    title: "Tarjetas de los clientes",
    labels: &[
        ("enrolled_position", "evento de inscripción"),
        ("enrolled_at", "fecha de inscripción"),
        ("stamps", "sellos"),
        ("rewards_redeemed", "recompensas canjeadas"),
        ("last_voted_survey_id", "última encuesta votada"),
        ("accepts_promotions", "acepta promociones"),
        ("active_at", "última actividad"),
        ("enrolled_on", "fecha de registro importada"),
    ],
};

pub(crate) struct CustomerCards;

#[derive(PartialEq, Serialize)]
struct ComparedCard {
    #[serde(skip)]
    customer: CustomerRef,
    enrolled_position: i64,
    enrolled_at: DateTime<Utc>,
    stamps: i64,
    rewards_redeemed: i64,
    last_voted_survey_id: Option<String>,
    accepts_promotions: bool,
    active_at: Option<DateTime<Utc>>,
    enrolled_on: Option<NaiveDate>,
}

#[async_trait]
impl Projection<Event, Replay> for CustomerCards {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> i32 {
        VERSION
    }

    fn tables(&self) -> &'static [&'static str] {
        &[TABLE.name, gifts::TABLE.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let mut changes = Box::new(Changes::default());
        changes.add(events);
        changes.write(connection).await
    }

    fn gatherer(&self) -> Option<Box<dyn Gatherer<Event>>> {
        Some(Box::new(Changes::default()))
    }

    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found = sqlx::query_as!(
            ComparedCard,
            r#"select ref as customer, enrolled_position, enrolled_at as "enrolled_at: StoredTime", stamps,
                      rewards_redeemed, last_voted_survey_id, accepts_promotions,
                      active_at as "active_at!: StoredOption<DateTime<Utc>>", enrolled_on as "enrolled_on!: StoredOption<NaiveDate>"
               from customer_cards where business_id = $1"#,
            business_id.0,
        )
            .fetch_all(&mut *connection)
            .await?;
        let expected = replayed.ledger.active_customers().map(|(customer, state)| ComparedCard {
            customer,
            enrolled_position: state.enrolled.position,
            enrolled_at: state.enrolled.at,
            stamps: state.stamps,
            rewards_redeemed: state.rewards_redeemed,
            last_voted_survey_id: state.last_voted.map(String::from),
            accepts_promotions: state.accepts_promotions,
            active_at: state.active_at,
            enrolled_on: state.enrolled_on,
        });
        let keyed = |row: ComparedCard| (row.customer, row);
        let mut differences = TABLE.differences(expected.map(keyed), found.into_iter().map(keyed));
        differences.extend(gifts::compare(connection, business_id, replayed).await?);
        Ok(differences)
    }
}
