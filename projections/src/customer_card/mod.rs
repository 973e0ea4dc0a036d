//! Each current customer's stamps and rewards. Queries join the contacts for who they are.

mod lists;
mod public;
mod search;

use std::collections::HashMap;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{Event, Moment, Replay, customer::CustomerEvent};
use lealtad_eventlog::{Decoded, Gatherer, Projection, ProjectionError, Table, column};
use lealtad_pool::Connection;
pub use lists::CustomerRow;
pub(crate) use public::CardFinder;
pub use public::{CardKey, CardQuery, CardSearch, PublicCard};
use serde::Serialize;
use sqlx::FromRow;
use uuid::Uuid;

use crate::require_rows;

pub(crate) const NAME: &str = "customer_card";
const VERSION: i32 = 1;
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
    ],
};

pub(crate) struct CustomerCards;

/// By business and ref.
#[derive(Default)]
struct Changes(HashMap<(Uuid, Uuid), Change>);

/// All that a batch does to one card, so that each row is written once.
#[derive(Default)]
struct Change {
    business_id: Uuid,
    customer: Uuid,
    enrolled: Option<Moment>,
    stamps: i64,
    rewards: i64,
    voted_in: Option<String>,
    accepts_promotions: Option<bool>,
    is_gone: bool,
}

#[derive(PartialEq, Serialize, FromRow)]
struct Row {
    #[sqlx(rename = "ref")]
    #[serde(skip)]
    customer: Uuid,
    enrolled_position: i64,
    #[sqlx(try_from = "lealtad_eventlog::StoredTime")]
    enrolled_at: DateTime<Utc>,
    stamps: i64,
    rewards_redeemed: i64,
    last_voted_survey_id: Option<String>,
    accepts_promotions: bool,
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
        &[TABLE.name]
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
        business_id: Uuid,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found: Vec<Row> = sqlx::query_as("select * from customer_cards where business_id = $1")
            .bind(business_id)
            .fetch_all(connection)
            .await?;
        let expected = replayed.ledger.active_customers().map(|(customer, state)| Row {
            customer: customer.0,
            enrolled_position: state.enrolled.position,
            enrolled_at: state.enrolled.at,
            stamps: state.stamps,
            rewards_redeemed: state.rewards_redeemed,
            last_voted_survey_id: state.last_voted.map(String::from),
            accepts_promotions: state.accepts_promotions,
        });
        let keyed = |row: Row| (row.customer, row);
        Ok(TABLE.differences(expected.map(keyed), found.into_iter().map(keyed)))
    }
}

#[async_trait]
impl Gatherer<Event> for Changes {
    fn add(&mut self, events: &[&Decoded<Event>]) {
        for &&Decoded { business_id, position, at, ref event, .. } in events {
            let Event::Customer(customer, event) = event else { continue };
            let change = self.0.entry((business_id, customer.0)).or_insert_with(|| Change {
                business_id,
                customer: customer.0,
                ..Change::default()
            });
            change.stamps += event.movement().stamps;
            change.rewards += event.movement().rewards_redeemed;
            change.is_gone = event.places_taken() < 0;
            match *event {
                CustomerEvent::CustomerEnrolled {} => {
                    change.enrolled = Some(Moment { position, at })
                }
                CustomerEvent::VoteCast { survey_id, .. }
                | CustomerEvent::CardMergedIn { last_voted: Some(survey_id), .. } => {
                    change.voted_in = change.voted_in.take().max(Some(survey_id.to_string()));
                }
                CustomerEvent::PromotionsAccepted {} => change.accepts_promotions = Some(true),
                CustomerEvent::PromotionsDeclined {} => change.accepts_promotions = Some(false),
                _ => {}
            }
        }
    }

    async fn write(self: Box<Self>, connection: &mut Connection) -> Result<(), ProjectionError> {
        let (mut new, mut changed, mut deleted) = (Vec::new(), Vec::new(), Vec::new());
        for change in self.0.into_values() {
            match (change.enrolled, change.is_gone) {
                (Some(_), false) => new.push(change),
                (None, false) => changed.push(change),
                (None, true) => deleted.push(change),
                (Some(_), true) => {}
            }
        }
        insert(connection, &new).await?;
        update(connection, &changed).await?;
        delete(connection, &deleted).await
    }
}

async fn insert(connection: &mut Connection, cards: &[Change]) -> sqlx::Result<()> {
    if cards.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "insert into customer_cards select * from unnest(
             $1::uuid[], $2::uuid[], $3::bigint[], $4::timestamptz[], $5::bigint[], $6::bigint[], $7::text[], $8::bool[])",
    )
    .bind(column(cards, |card| card.business_id))
    .bind(column(cards, |card| card.customer))
    .bind(column(cards, |card| card.enrolled.map(|moment| moment.position)))
    .bind(column(cards, |card| card.enrolled.map(|moment| moment.at)))
    .bind(column(cards, |card| card.stamps))
    .bind(column(cards, |card| card.rewards))
    .bind(column(cards, |card| card.voted_in.as_deref()))
    .bind(column(cards, |card| card.accepts_promotions == Some(true)))
    .execute(connection)
    .await?;
    Ok(())
}

async fn update(connection: &mut Connection, cards: &[Change]) -> Result<(), ProjectionError> {
    if cards.is_empty() {
        return Ok(());
    }
    let result = sqlx::query(
        "update customer_cards card
         set stamps = card.stamps + change.stamps,
             rewards_redeemed = card.rewards_redeemed + change.rewards,
             last_voted_survey_id = greatest(change.voted_in, card.last_voted_survey_id),
             accepts_promotions = coalesce(change.accepts_promotions, card.accepts_promotions)
         from unnest($1::uuid[], $2::uuid[], $3::bigint[], $4::bigint[], $5::text[], $6::bool[])
             as change (business_id, ref, stamps, rewards, voted_in, accepts_promotions)
         where (card.business_id, card.ref) = (change.business_id, change.ref)",
    )
    .bind(column(cards, |card| card.business_id))
    .bind(column(cards, |card| card.customer))
    .bind(column(cards, |card| card.stamps))
    .bind(column(cards, |card| card.rewards))
    .bind(column(cards, |card| card.voted_in.as_deref()))
    .bind(column(cards, |card| card.accepts_promotions))
    .execute(connection)
    .await?;
    require_rows(result, cards.len(), TABLE.name)
}

async fn delete(connection: &mut Connection, cards: &[Change]) -> Result<(), ProjectionError> {
    if cards.is_empty() {
        return Ok(());
    }
    let result = sqlx::query(
        "delete from customer_cards card using unnest($1::uuid[], $2::uuid[]) as gone (business_id, ref)
         where (card.business_id, card.ref) = (gone.business_id, gone.ref)",
    )
    .bind(column(cards, |card| card.business_id))
    .bind(column(cards, |card| card.customer))
    .execute(connection)
    .await?;
    require_rows(result, cards.len(), TABLE.name)
}
