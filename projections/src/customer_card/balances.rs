//! Figures over all the cards of a business.

use lealtad_domain::{BusinessId, values::StampsPerReward};

use super::CARD_PROJECTIONS;
use crate::{BranchFilter, Read, Reads, business_profile::BusinessProfile};

/// How many cards hold one number of stamps.
pub(crate) struct Balance {
    pub stamps: i64,
    pub cards: i64,
}

/// How many customers would have fewer rewards waiting if one cost `proposed` stamps.
pub async fn losing_a_reward(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    proposed: StampsPerReward,
) -> sqlx::Result<Read<i64>> {
    let read = reads
        .after(
            CARD_PROJECTIONS,
            business_id,
            balances(reads, business_id, business, BranchFilter::All),
        )
        .await?;
    let current = business.card.stamps_per_reward;
    let loses = |balance: &&Balance| {
        proposed.rewards_in(balance.stamps) < current.rewards_in(balance.stamps)
    };
    Ok(read.map(|balances| balances.iter().filter(loses).map(|balance| balance.cards).sum()))
}

/// However many cards there are, they have few different balances. A card is of the branch of its
/// last visit.
pub(crate) async fn balances(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    branch: BranchFilter,
) -> sqlx::Result<Vec<Balance>> {
    let (is_any, branch_id) = branch.parameters();
    sqlx::query_as!(
        Balance,
        r#"select case when active_at < $4 then 0 else stamps end as "stamps!", count(*) as "cards!"
           from customer_cards
           where business_id = $1 and ($2 or last_visit_branch_id is not distinct from $3) group by 1"#,
        business_id.0,
        is_any,
        branch_id,
        business.stamps_good_since(reads.now()),
    )
    .fetch_all(reads.pool())
    .await
}
