//! Whether each card is far from a reward, close to one or has one. The lists are indexed by that, so
//! it follows the goal as well as the balance.

use std::collections::BTreeMap;

use lealtad_domain::{
    BusinessId, Replay, business::BusinessEvent, limits::STAMPS_SHORT_MAX, values::StampsPerReward,
};
use lealtad_eventlog::Table;
use lealtad_pool::Connection;

pub(super) const CLOSE: i32 = 1;
pub(super) const READY: i32 = 2;

pub(super) const TABLE: Table =
    Table { name: "card_thresholds", title: "Metas de las tarjetas", labels: &[("", "sellos")] };

#[derive(Default)]
pub(super) struct GoalChanges(BTreeMap<BusinessId, StampsPerReward>);

impl GoalChanges {
    pub fn add(&mut self, business_id: BusinessId, event: &BusinessEvent) {
        if let BusinessEvent::BusinessRegistered { card, .. } | BusinessEvent::CardDesigned(card) =
            event
        {
            self.0.insert(business_id, card.stamps_per_reward);
        }
    }

    /// Before the cards are written, since those statements read the thresholds.
    pub async fn write(self, connection: &mut Connection) -> sqlx::Result<()> {
        for (business_id, goal) in self.0 {
            sqlx::query!(
                "with changed as (
                     insert into card_thresholds (business_id, balances) values ($1, $2)
                     on conflict (business_id) do update set balances = $2 where card_thresholds.balances <> $2
                     returning business_id)
                 update customer_cards set standing = width_bucket(stamps, $2)
                 where exists (select from changed) and business_id = $1 and standing <> width_bucket(stamps, $2)",
                business_id.0,
                &thresholds(goal),
            )
            .execute(&mut *connection)
            .await?;
        }
        Ok(())
    }
}

/// What the table should say of a balance.
pub(super) fn of(stamps: i64, goal: StampsPerReward) -> i32 {
    [stamps + STAMPS_SHORT_MAX, stamps]
        .map(|stamps| i32::from(goal.rewards_in(stamps) > 0))
        .iter()
        .sum()
}

pub(super) async fn compare(
    connection: &mut Connection,
    business_id: BusinessId,
    replayed: &Replay,
) -> sqlx::Result<Vec<String>> {
    let found = sqlx::query_scalar!(
        "select balances from card_thresholds where business_id = $1",
        business_id.0
    );
    let found = found.fetch_optional(connection).await?;
    let business = &replayed.ledger.business;
    let expected =
        business.registered.map(|_| thresholds(business.card.stamps_per_reward).to_vec());
    let keyed = |balances| (business_id, format!("{balances:?}"));
    Ok(TABLE.differences(expected.map(keyed), found.map(keyed)))
}

fn thresholds(goal: StampsPerReward) -> [i64; 2] {
    let ready = i64::from(goal.get());
    [ready - STAMPS_SHORT_MAX, ready]
}
