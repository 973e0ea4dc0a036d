//! Each current customer's stamps, rewards and last visit. Queries join the contacts for who they are.

mod audience;
mod balances;
mod changes;
mod gifts;
mod holds;
mod idle;
mod lists;
mod matches;
mod noticed;
mod public;
mod row;
mod sightings;
mod standing;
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
use uuid::Uuid;

use crate::business_profile;
pub use audience::{members_among, selected};
pub(crate) use balances::balances;
pub use balances::losing_a_reward;
pub use gifts::gifts_of;
pub use holds::{HeldVisit, count_held, held};
pub use idle::{IdleCard, idle};
pub use lists::{all, find, search};
pub use noticed::{Notice, NoticeCursor, NoticedCustomer, noticed};
pub use public::{CardQuery, CardSearch, FoundBy, PublicCard, PublicCards};
pub use row::CustomerRow;
pub use sightings::last_visits;

pub(crate) const NAME: &str = "customer_card";
const VERSION: i32 = 3;
/// What a query of cards waits for. A card is shown with its business's goal and survey.
const CARD_PROJECTIONS: &[&str] = &[business_profile::NAME, NAME];
const TABLE: Table = Table {
    name: "customer_cards",
    title: "Tarjetas de los clientes",
    labels: &[
        ("enrolled_position", "evento de inscripción"),
        ("enrolled_at", "fecha de inscripción"),
        ("stamps", "sellos"),
        ("standing", "cercanía a la recompensa"),
        ("rewards_redeemed", "recompensas canjeadas"),
        ("last_voted_survey_id", "última encuesta votada"),
        ("accepts_promotions", "acepta promociones"),
        ("active_at", "última actividad"),
        ("enrolled_on", "fecha de registro importada"),
        ("first_enrolled_at", "primera inscripción"),
        ("last_visit_at", "última visita"),
        ("last_visit_branch_id", "sucursal de la última visita"),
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
    standing: i32,
    rewards_redeemed: i64,
    last_voted_survey_id: Option<String>,
    accepts_promotions: bool,
    active_at: Option<DateTime<Utc>>,
    enrolled_on: Option<NaiveDate>,
    first_enrolled_at: Option<DateTime<Utc>>,
    last_visit_at: Option<DateTime<Utc>>,
    last_visit_branch_id: Option<Uuid>,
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
        &[TABLE.name, gifts::TABLE.name, holds::TABLE.name, standing::TABLE.name]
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
            r#"select ref as customer, enrolled_position, enrolled_at as "enrolled_at: StoredTime", stamps, standing,
                      rewards_redeemed, last_voted_survey_id, accepts_promotions,
                      active_at as "active_at!: StoredOption<DateTime<Utc>>",
                          enrolled_on as "enrolled_on!: StoredOption<NaiveDate>",
                      first_enrolled_at as "first_enrolled_at!: StoredOption<DateTime<Utc>>",
                      last_visit_at as "last_visit_at!: StoredOption<DateTime<Utc>>", last_visit_branch_id
               from customer_cards where business_id = $1"#,
            business_id.0,
        )
            .fetch_all(&mut *connection)
            .await?;
        let sightings = replayed.sightings();
        let expected = replayed.ledger.active_customers().map(|(customer, state)| ComparedCard {
            customer,
            enrolled_position: state.enrolled.position,
            enrolled_at: state.enrolled.at,
            stamps: state.stamps,
            standing: standing::of(state.stamps, replayed.ledger.business.card.stamps_per_reward),
            rewards_redeemed: state.rewards_redeemed,
            last_voted_survey_id: state.last_voted.map(String::from),
            accepts_promotions: state.accepts_promotions,
            active_at: state.active_at,
            enrolled_on: state.enrolled_on,
            first_enrolled_at: Some(sightings[&customer].first_enrolled_at),
            last_visit_at: sightings[&customer].last_visit.map(|(at, _)| at),
            last_visit_branch_id: sightings[&customer]
                .last_visit
                .and_then(|(_, branch_id)| Some(branch_id?.0)),
        });
        let keyed = |row: ComparedCard| (row.customer, row);
        let mut differences = TABLE.differences(expected.map(keyed), found.into_iter().map(keyed));
        differences.extend(gifts::compare(connection, business_id, replayed).await?);
        differences.extend(holds::compare(connection, business_id, replayed).await?);
        differences.extend(standing::compare(connection, business_id, replayed).await?);
        Ok(differences)
    }
}
