//! The visits that wait for an owner.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use lealtad_domain::{
    AccountId, BusinessId, CustomerRef, Moment, Replay,
    customer::{self, CustomerEvent},
};
use lealtad_eventlog::{StoredOption, StoredTime, Table};
use lealtad_pool::Connection;
use serde::Serialize;
use uuid::Uuid;

use super::NAME;
use crate::{Holder, Page, Read, Reads, holders};

pub(super) const TABLE: Table = Table {
    name: "held_visits",
    title: "Visitas retenidas",
    labels: &[
        ("card", "cliente"),
        ("held_at", "cuándo llegó"),
        ("quantity", "sellos"),
        ("multiplier", "multiplicador"),
        ("amount_centavos", "monto"),
        ("given_at", "cuándo ocurrió"),
        ("given_by", "quién los dio"),
        ("picked_member_id", "nombre elegido"),
        ("branch_id", "sucursal"),
        ("passed_limit", "límite"),
    ],
};

#[derive(Debug, PartialEq, Serialize)]
pub struct HeldVisit {
    pub position: i64,
    card: CustomerRef,
    pub held_at: DateTime<Utc>,
    pub quantity: i64,
    pub multiplier: Option<i64>,
    pub amount_centavos: Option<i64>,
    pub given_at: Option<DateTime<Utc>>,
    pub given_by: AccountId,
    pub picked_member_id: Option<Uuid>,
    pub branch_id: Option<Uuid>,
    pub passed_limit: String,
}

/// Holds are few, so each of these is a statement of its own.
#[derive(Default)]
pub(super) struct HoldChanges {
    new: HashMap<(BusinessId, i64), HeldVisit>,
    /// Of rows that were there before, like the next.
    settled: Vec<(BusinessId, i64)>,
    /// Each card that is gone, in order, with the one that it was merged into.
    departures: Vec<(BusinessId, CustomerRef, Option<CustomerRef>)>,
}

/// Oldest first, each with its customer. The cursor is a position.
pub async fn held(
    reads: &Reads,
    business_id: BusinessId,
    cursor: Option<i64>,
) -> sqlx::Result<Read<Page<(HeldVisit, Holder), i64>>> {
    let page = async {
        let rows = rows(
            reads.pool(),
            business_id,
            cursor.unwrap_or(0),
            Page::<HeldVisit, i64>::ROWS_TO_FETCH,
        )
        .await?;
        let Page { items, next } = Page::of(rows, |row| row.position);
        let holders =
            holders::of(reads.pool(), business_id, items.iter().map(|row| row.card)).await?;
        let named = items.into_iter().filter_map(|row| {
            let holder = holders.get(&row.card)?.clone();
            Some((row, holder))
        });
        Ok(Page { items: named.collect(), next })
    };
    reads.after(&[NAME], business_id, page).await
}

pub async fn count_held(reads: &Reads, business_id: BusinessId) -> sqlx::Result<Read<i64>> {
    let count = sqlx::query_scalar!(
        r#"select count(*) as "held!" from held_visits where business_id = $1"#,
        business_id.0
    );
    reads.after(&[NAME], business_id, count.fetch_one(reads.pool())).await
}

impl HoldChanges {
    pub fn add(
        &mut self,
        business_id: BusinessId,
        card: CustomerRef,
        event: &CustomerEvent,
        moment: Moment,
    ) {
        if let Some(position) = event.settles()
            && self.new.remove(&(business_id, position)).is_none()
        {
            self.settled.push((business_id, position));
        }
        match *event {
            CustomerEvent::StampsHeld(visit) => {
                self.new.insert(
                    (business_id, moment.position),
                    HeldVisit::new(card, moment.position, moment.at, visit),
                );
            }
            CustomerEvent::CardMergedAway { into, .. } => {
                self.new
                    .values_mut()
                    .filter(|row| row.card == card)
                    .for_each(|row| row.card = into);
                self.departures.push((business_id, card, Some(into)));
            }
            CustomerEvent::CustomerDeleted { .. } => {
                self.new.retain(|_, row| row.card != card);
                self.departures.push((business_id, card, None));
            }
            _ => {}
        }
    }

    pub async fn write(&self, connection: &mut Connection) -> sqlx::Result<()> {
        for (business_id, position) in &self.settled {
            sqlx::query!(
                "delete from held_visits where business_id = $1 and position = $2",
                business_id.0,
                position
            )
            .execute(&mut *connection)
            .await?;
        }
        for (business_id, card, survivor) in &self.departures {
            sqlx::query!(
                "with moved as (update held_visits set ref = $3
                 where business_id = $1 and ref = $2 and $3::uuid is not null)
                 delete from held_visits where business_id = $1 and ref = $2 and $3 is null",
                business_id.0,
                card.0,
                survivor.map(|card| card.0),
            )
            .execute(&mut *connection)
            .await?;
        }
        for ((business_id, _), row) in &self.new {
            sqlx::query!(
                "insert into held_visits (business_id, position, ref, held_at, quantity, multiplier, amount_centavos,
                                          given_at, given_by, picked_member_id, branch_id, passed_limit)
                 values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
                business_id.0,
                row.position,
                row.card.0,
                row.held_at,
                row.quantity,
                row.multiplier,
                row.amount_centavos,
                row.given_at,
                row.given_by.0,
                row.picked_member_id,
                row.branch_id,
                row.passed_limit,
            )
            .execute(&mut *connection)
            .await?;
        }
        Ok(())
    }
}

pub(super) async fn compare(
    connection: &mut Connection,
    business_id: BusinessId,
    replayed: &Replay,
) -> sqlx::Result<Vec<String>> {
    let found = rows(connection, business_id, i64::MIN, i64::MAX).await?;
    let expected = replayed.ledger.active_customers().flat_map(|(card, state)| {
        state
            .holds
            .iter()
            .map(move |hold| HeldVisit::new(card, hold.held.position, hold.held.at, hold.visit))
    });
    let keyed = |row: HeldVisit| (row.position, row);
    Ok(TABLE.differences(expected.map(keyed), found.into_iter().map(keyed)))
}

async fn rows(
    database: impl sqlx::PgExecutor<'_>,
    business_id: BusinessId,
    after: i64,
    limit: i64,
) -> sqlx::Result<Vec<HeldVisit>> {
    sqlx::query_as!(
        HeldVisit,
        r#"select position, ref as card, held_at as "held_at: StoredTime", quantity, multiplier, amount_centavos,
                  given_at as "given_at!: StoredOption<DateTime<Utc>>", given_by, picked_member_id, branch_id,
                      passed_limit
           from held_visits where business_id = $1 and position > $2 order by position limit $3"#,
        business_id.0,
        after,
        limit,
    )
    .fetch_all(database)
    .await
}

impl HeldVisit {
    fn new(
        card: CustomerRef,
        position: i64,
        held_at: DateTime<Utc>,
        visit: customer::HeldVisit,
    ) -> Self {
        Self {
            position,
            card,
            held_at,
            quantity: visit.quantity.into(),
            multiplier: visit.multiplier.map(i64::from),
            amount_centavos: visit.amount_centavos.map(|amount| amount as i64),
            given_at: visit.given_at,
            given_by: visit.given_by,
            picked_member_id: visit.picked_member_id.map(|id| id.0),
            branch_id: visit.branch_id.map(|id| id.0),
            passed_limit: <&str>::from(visit.limit).to_owned(),
        }
    }
}
