//! Whether the card works. `docs/features.md` defines each figure.

use std::sync::Arc;

use axum::extract::State;
use chrono::NaiveDate;
use lealtad_domain::values::{Invalid, StampsPerReward, given_name};
use lealtad_pool::Pool;
use lealtad_projections::{
    Reads,
    insights::{self, FlagKind, Notice},
    survey_tally,
};
use lealtad_service::team;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    business::profile,
    extract::{Manage, Query},
    responses::{BAD_CURSOR, List, Projected, describe_list, parse_optional},
    survey::SurveyResults,
};
use crate::{
    fairness::Workloads,
    http::{Result, parse_fields},
};

const DEFAULT_DAYS: u32 = 30;
const DAYS_MAX: u32 = 366;
const BAD_DAYS: Invalid = Invalid::Format("Elige entre 1 y 366 días.");

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Period {
    /// Ending today. From 1 to 366, and 30 when left out.
    #[param(value_type = Option<u32>)]
    days: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct NoticeQuery {
    #[param(required, value_type = Notice, inline)]
    list: Option<Notice>,
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Insights {
    from: NaiveDate,
    to: NaiveDate,
    time_zone: &'static str,
    totals: InsightTotals,
    daily: Vec<InsightDay>,
    /// Visits, from Monday.
    weekdays: Vec<i64>,
    hours: Vec<i64>,
    /// Whoever gave the most stamps first.
    staff: Vec<StaffMember>,
    flags: Vec<Flag>,
    /// Every round of the survey, newest first.
    rounds: Vec<PastRound>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InsightTotals {
    visits: i64,
    new_customers: i64,
    returning_customers: usize,
    rewards: i64,
    stamps_outstanding: i64,
    rewards_waiting: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InsightDay {
    day: NaiveDate,
    visits: i64,
    new_customers: i64,
    returning_customers: i64,
    rewards: i64,
}

#[derive(Serialize, ToSchema)]
struct StaffMember {
    id: Uuid,
    name: String,
    visits: i64,
    stamps: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Flag {
    kind: FlagKind,
    day: NaiveDate,
    /// Visits, stamps or days, by the kind.
    amount: i64,
    customer_id: Uuid,
    customer_name: String,
    staff: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct PastRound {
    question: String,
    #[serde(flatten)]
    results: SurveyResults,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NoticedCustomer {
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

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_insights)).routes(routes!(list_noticed_customers))
}

/// Visits, customers, rewards, staff and unusual patterns
#[utoipa::path(
    get, path = "/businesses/{businessId}/insights",
    params(Period), responses((status = 200, body = Insights))
)]
async fn get_insights(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    Query(period): Query<Period>,
) -> Result<Projected<Insights>> {
    parse_fields! { days = parse_days(period.days.as_deref()) }
    let business = profile(&reads, caller.business_id).await?.value.business;
    let names = team::member_names(&pool, &caller).await?;

    let rounds = survey_tally::rounds(&reads, caller.business_id).await?.value.into_iter();
    let _turn = workloads.insights.take(caller.business_id).await?;
    let read = insights::period(&reads, caller.business_id, &business, days).await?;
    let answer = read.map(|found| {
        let mut staff: Vec<StaffMember> = (found.staff.iter())
            .map(|(id, totals)| StaffMember {
                id: id.0,
                name: names.between(*id, totals.positions),
                visits: totals.visits,
                stamps: totals.stamps,
            })
            .collect();
        staff.sort_by_key(|member| (-member.stamps, member.id));
        let flag = |flag: &insights::Flag| Flag {
            kind: flag.kind,
            day: flag.date,
            amount: flag.amount,
            customer_id: flag.customer_id.0,
            customer_name: flag.customer_name.clone(),
            staff: flag
                .staff
                .iter()
                .map(|(id, position)| names.at(*id, *position).unwrap_or_default())
                .collect(),
        };
        Insights {
            from: found.days[0].date,
            to: found.days[found.days.len() - 1].date,
            time_zone: business.time_zone.name(),
            totals: (&found).into(),
            daily: found.days.iter().map(Into::into).collect(),
            weekdays: found.weekdays.into(),
            hours: found.hours.into(),
            staff,
            flags: found.flags.iter().map(flag).collect(),
            rounds: rounds
                .map(|tally| PastRound { question: tally.question.clone(), results: tally.into() })
                .collect(),
        }
    });
    Ok(answer.into())
}

/// The customers who are close to a reward, have one waiting, or have not come for 30 days
#[utoipa::path(
    get, path = "/businesses/{businessId}/insights/customers",
    params(NoticeQuery), responses((status = 200, body = NoticedCustomerList))
)]
async fn list_noticed_customers(
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    Query(query): Query<NoticeQuery>,
) -> Result<Projected<List<NoticedCustomer>>> {
    parse_fields! {
        list = query.list.ok_or(Invalid::NotOneOf("closeToReward, rewardWaiting, notSeen")),
        cursor = parse_optional(query.cursor.as_deref(), BAD_CURSOR),
    }
    let business = profile(&reads, caller.business_id).await?.value.business;
    let _turn = workloads.insights.take(caller.business_id).await?;
    let page = insights::noticed(&reads, caller.business_id, &business, list, cursor).await?;
    let customer = |noticed| NoticedCustomer::new(noticed, business.card.stamps_per_reward);
    Ok(page.map(|page| List::new(page.items.into_iter().map(customer), page.next)).into())
}

fn parse_days(typed: Option<&str>) -> Result<u32, Invalid> {
    let days = parse_optional(typed, BAD_DAYS)?.unwrap_or(DEFAULT_DAYS);
    if (1..=DAYS_MAX).contains(&days) { Ok(days) } else { Err(BAD_DAYS) }
}

impl From<&insights::Insights> for InsightTotals {
    fn from(found: &insights::Insights) -> Self {
        let sum = |figure: fn(&insights::Day) -> i64| found.days.iter().map(figure).sum();
        Self {
            visits: sum(|day| day.visits),
            new_customers: sum(|day| day.new_customers),
            returning_customers: found.returning_customers,
            rewards: sum(|day| day.rewards),
            stamps_outstanding: found.stamps_outstanding,
            rewards_waiting: found.rewards_waiting,
        }
    }
}

impl From<&insights::Day> for InsightDay {
    fn from(
        &insights::Day { date, visits, new_customers, returning_customers, rewards }: &insights::Day,
    ) -> Self {
        Self { day: date, visits, new_customers, returning_customers, rewards }
    }
}

impl NoticedCustomer {
    fn new(noticed: insights::NoticedCustomer, goal: StampsPerReward) -> Self {
        let insights::NoticedCustomer { customer, last_visit } = noticed;
        Self {
            id: customer.customer_id.0,
            given_name: given_name(&customer.name),
            name: customer.name,
            phone: customer.phone,
            stamps: customer.stamps,
            rewards_ready: goal.rewards_in(customer.stamps),
            accepts_promotions: customer.accepts_promotions,
            last_visit,
        }
    }
}
