//! The row that keeps an order from being stamped twice. It holds keyed hashes, and never the order's id.

use std::collections::{HashMap, HashSet};

use async_trait::async_trait;
use lealtad_domain::{BusinessId, CustomerId};
use lealtad_eventlog::column;
use lealtad_pool::Connection;
use uuid::Uuid;

use crate::{
    Contact,
    commands::{BatchTable, Locked, Read, Stop, Wanted},
};

#[derive(Clone, Copy)]
pub struct Order {
    /// Of what the sale asked for. It and the customer are `None` once they have been erased.
    pub digest: Option<Uuid>,
    pub customer_id: Option<CustomerId>,
    /// Of its stamps, if it earned any.
    pub position: Option<i64>,
    pub stamps_given: i32,
    /// `None` until it is refunded.
    pub stamps_taken: Option<i32>,
    /// The request of this batch that made it. It is not stored.
    pub made_by: Option<Uuid>,
}

/// By its key.
#[derive(Clone, Copy)]
pub struct OrderOf(pub Uuid);

type Key = (BusinessId, Uuid);

#[derive(Default)]
struct Orders {
    wanted: Vec<Key>,
    known: HashMap<Key, Option<Order>>,
    changed: HashSet<Key>,
}

pub(crate) fn record(business: &mut Locked<'_, '_>, key: Uuid, order: Order) {
    let key = (business.id, key);
    let (orders, _) = business.table::<Orders>();
    orders.known.insert(key, Some(order));
    orders.changed.insert(key);
}

/// Leaves only the keys of a customer's orders. Call it while their merged cards are still listed.
pub(crate) async fn erase(business: &mut Locked<'_, '_>, contact: &Contact) -> sqlx::Result<()> {
    let (orders, connection) = business.table::<Orders>();
    orders.write(connection).await?;
    orders.known.clear();
    sqlx::query!(
        "update orders set digest = null, customer_id = null, position = null, stamps_given = 0, stamps_taken = null
         where business_id = $1 and customer_id = any(
           array(select customer_id from merged_cards where (business_id, survivor_id) = ($1, $2)) || $2::uuid)",
        contact.business_id.0,
        contact.customer_id.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}

#[async_trait]
impl Read for OrderOf {
    type State = Option<Order>;

    fn want(&self, wanted: &mut Wanted) {
        let (orders, business_id) = wanted.table::<Orders>();
        orders.wanted.push((business_id, self.0));
    }

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Option<Order>, Stop> {
        let key = (business.id, self.0);
        let (orders, connection) = business.table::<Orders>();
        if !orders.known.contains_key(&key) {
            orders.wanted.push(key);
            orders.fetch(connection).await?;
        }
        Ok(orders.known[&key])
    }
}

#[async_trait]
impl BatchTable for Orders {
    async fn fetch(&mut self, connection: &mut Connection) -> sqlx::Result<()> {
        self.wanted.dedup();
        let rows = sqlx::query!(
            r#"select wanted.business_id as "business_id!", wanted.key as "key!", digest, customer_id, position,
                      stamps_given as "stamps_given!", stamps_taken
               from unnest($1::uuid[], $2::uuid[]) as wanted (business_id, key)
               cross join lateral (select digest, customer_id, position, stamps_given, stamps_taken from orders
                 where (business_id, key) = (wanted.business_id, wanted.key) limit 1) found"#,
            &column(&self.wanted, |(business_id, _)| business_id.0),
            &column(&self.wanted, |(_, key)| *key)
        );
        let rows = rows.fetch_all(connection).await?;
        self.known.extend(self.wanted.drain(..).map(|key| (key, None)));
        self.known.extend(rows.into_iter().map(|row| {
            let order = Order {
                digest: row.digest,
                customer_id: row.customer_id.map(CustomerId),
                position: row.position,
                stamps_given: row.stamps_given,
                stamps_taken: row.stamps_taken,
                made_by: None,
            };
            ((row.business_id.into(), row.key), Some(order))
        }));
        Ok(())
    }

    async fn write(&mut self, connection: &mut Connection) -> sqlx::Result<()> {
        let rows: Vec<(Key, Order)> =
            self.changed.drain().filter_map(|key| Some((key, self.known[&key]?))).collect();
        if rows.is_empty() {
            return Ok(());
        }
        sqlx::query!(
            "insert into orders (business_id, key, digest, customer_id, position, stamps_given, stamps_taken)
             select * from unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::uuid[], $5::bigint[], $6::integer[],
                 $7::integer[])
             on conflict (business_id, key) do update set stamps_taken = excluded.stamps_taken",
            &column(&rows, |((business_id, _), _)| business_id.0),
            &column(&rows, |((_, key), _)| *key),
            column(&rows, |(_, order)| order.digest) as Vec<Option<Uuid>>,
            column(&rows, |(_, order)| order.customer_id.map(|id| id.0)) as Vec<Option<Uuid>>,
            column(&rows, |(_, order)| order.position) as Vec<Option<i64>>,
            &column(&rows, |(_, order)| order.stamps_given),
            column(&rows, |(_, order)| order.stamps_taken) as Vec<Option<i32>>,
        ).execute(connection).await?;
        Ok(())
    }
}
