//! Figures over all the cards of a business.

use lealtad_domain::{BusinessId, values::StampsPerReward};
use lealtad_pool::Pool;

use super::CARD_PROJECTIONS;
use crate::{BranchFilter, Read, Reads};

/// How many cards hold one number of stamps.
pub(crate) struct Balance {
    pub stamps: i64,
    pub cards: i64,
}

/// How many customers would have fewer rewards waiting if one cost `proposed` stamps.
pub async fn losing_a_reward(
    reads: &Reads,
    business_id: BusinessId,
    current: StampsPerReward,
    proposed: StampsPerReward,
) -> sqlx::Result<Read<i64>> {
    let read = reads
        .after(
            CARD_PROJECTIONS,
            business_id,
            balances(reads.pool(), business_id, BranchFilter::All),
        )
        .await?;
    let loses = |balance: &&Balance| {
        proposed.rewards_in(balance.stamps) < current.rewards_in(balance.stamps)
    };
    Ok(read.map(|balances| balances.iter().filter(loses).map(|balance| balance.cards).sum()))
}

/// However many cards there are, they have few different balances. A card is of the branch of its
/// last visit.
pub(crate) async fn balances(
    pool: &Pool,
    business_id: BusinessId,
    branch: BranchFilter,
) -> sqlx::Result<Vec<Balance>> {
    let (is_any, branch_id) = branch.parameters();
    sqlx::query_as!(
        Balance,
        r#"select stamps, count(*) as "cards!" from customer_cards
           where business_id = $1 and ($2 or last_visit_branch_id is not distinct from $3) group by stamps"#,
        business_id.0,
        is_any,
        branch_id,
    )
    .fetch_all(pool)
    .await
}
