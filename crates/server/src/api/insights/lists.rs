use axum::extract::State;
use chrono::NaiveDate;
use lealtad_domain::values::{Invalid, given_name};
use lealtad_pool::Pool;
use lealtad_projections::{
    Reads,
    customer_card::{self, Notice},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::scope::InBranch;
use crate::{
    api::{
        business::profile,
        extract::{Query, Report},
        fields::{BAD_CURSOR, parse_optional},
        responses::{List, Projected, describe_list},
    },
    http::{Result, parse_fields},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NoticeQuery {
    #[param(required, value_type = Notice, inline)]
    list: Option<Notice>,
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NoticedCustomer {
    id: Uuid,
    name: String,
    given_name: String,
    phone: String,
    stamps: i64,
    /// How many rewards those stamps can redeem now.
    rewards_ready: i64,
    accepts_promotions: bool,
    #[schema(required)]
    last_visit: Option<NaiveDate>,
}

describe_list!(NoticedCustomerList of NoticedCustomer);

/// The customers who are close to a reward, have one waiting, or have not come for 30 days
#[utoipa::path(
    get, path = "/businesses/{businessId}/insights/customers", params(NoticeQuery, InBranch),
    responses((status = 200, body = NoticedCustomerList))
)]
pub async fn list_noticed_customers(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    Report(caller): Report,
    Query(branch): Query<InBranch>,
    Query(query): Query<NoticeQuery>,
) -> Result<Projected<List<NoticedCustomer>>> {
    parse_fields! {
        list = query.list.ok_or(Invalid::NotOneOf("closeToReward, rewardWaiting, notSeen")),
        cursor = parse_optional(query.cursor.as_deref(), BAD_CURSOR),
    }
    let branch = branch.filter(&pool, &caller).await?;
    let business = profile(&reads, caller.business_id).await?.value.business;
    let page =
        customer_card::noticed(&reads, caller.business_id, &business, list, branch, cursor).await?;
    let customer = |row: customer_card::NoticedCustomer| NoticedCustomer {
        id: row.customer_id.0,
        given_name: given_name(&row.name),
        name: row.name,
        phone: row.phone,
        stamps: row.stamps,
        rewards_ready: business.card.stamps_per_reward.rewards_in(row.stamps),
        accepts_promotions: row.accepts_promotions,
        last_visit: row.last_visit_at.map(|at| business.local_date(at)),
    };
    Ok(page.map(|page| List::new(page.items.into_iter().map(customer), page.next)).into())
}
