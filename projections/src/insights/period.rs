//! The figures of the last so many days, on the business's calendar.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use chrono::{Datelike, Days, NaiveDate, Timelike};
use lealtad_domain::{AccountId, BusinessId, CustomerId};
use lealtad_pool::Pool;
use serde::Serialize;
use uuid::Uuid;

use super::{
    INSIGHT_PROJECTIONS,
    activity::{self, Activity, Kind},
    customers::Customers,
};
use crate::{Read, Reads, business_profile::BusinessProfile, customer_card};

const MANY_VISITS_A_DAY: i64 = 6;
const LARGE_QUANTITY: i64 = 10;
const LATE_DAYS: i64 = 2;
const FLAGS_MAX: usize = 50;

#[derive(Default)]
pub struct Insights {
    /// Every day of the period, oldest first.
    pub days: Vec<Day>,
    /// Each counted once in the period.
    pub returning_customers: usize,
    pub stamps_outstanding: i64,
    pub rewards_waiting: i64,
    /// Visits, from Monday.
    pub weekdays: [i64; 7],
    pub hours: [i64; 24],
    pub staff: HashMap<AccountId, StaffTotals>,
    /// The latest first.
    pub flags: Vec<Flag>,
}

#[derive(Default)]
pub struct Day {
    pub date: NaiveDate,
    pub visits: i64,
    pub new_customers: i64,
    pub returning_customers: i64,
    pub rewards: i64,
}

#[derive(Default)]
pub struct StaffTotals {
    pub visits: i64,
    pub stamps: i64,
    /// Of their first and last visits in the period.
    pub positions: (i64, i64),
}

pub struct Flag {
    pub kind: FlagKind,
    pub date: NaiveDate,
    /// Visits, stamps or days, by the kind.
    pub amount: i64,
    pub customer_id: CustomerId,
    pub customer_name: String,
    pub staff: ServedBy,
}

/// Who served, each with the position of one of their entries.
pub type ServedBy = BTreeMap<AccountId, i64>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FlagKind {
    ManyVisits,
    LargeQuantity,
    LateEntry,
}

struct Count<'a> {
    business: &'a BusinessProfile,
    customers: Customers,
    insights: Insights,
    /// How often each customer came on each day, and who served them.
    attendance: HashMap<(CustomerId, NaiveDate), (i64, ServedBy)>,
}

pub async fn period(
    reads: &Reads,
    business_id: BusinessId,
    business: &BusinessProfile,
    days: u32,
) -> sqlx::Result<Read<Insights>> {
    let insights =
        count_period(reads.pool(), business_id, business, days, business.local_date(reads.now()));
    reads.after(INSIGHT_PROJECTIONS, business_id, insights).await
}

async fn count_period(
    pool: &Pool,
    business_id: BusinessId,
    business: &BusinessProfile,
    days: u32,
    today: NaiveDate,
) -> sqlx::Result<Insights> {
    let first_day = today - Days::new(u64::from(days.max(1)) - 1);
    let days = first_day.iter_days().take(days as usize).map(|date| Day { date, ..Day::default() });
    let insights = Insights { days: days.collect(), ..Insights::default() };
    let customers = Customers::load(pool, business_id).await?;
    let mut count = Count { business, customers, insights, attendance: HashMap::new() };

    // Nothing happens after it is recorded, so no row recorded before the period belongs to it.
    let mut before = i64::MAX;
    while before > 0 {
        let page = activity::page_before(pool, business_id, before).await?;
        page.iter().for_each(|activity| count.add(activity));
        let oldest =
            page.last().filter(|oldest| business.local_date(oldest.recorded_at) >= first_day);
        before = oldest.map_or(0, |oldest| oldest.position);
    }
    let mut insights = count.finish();

    for balance in customer_card::balances(pool, business_id).await? {
        insights.stamps_outstanding += balance.cards * balance.stamps;
        insights.rewards_waiting +=
            balance.cards * business.card.stamps_per_reward.rewards_in(balance.stamps);
    }
    for flag in &mut insights.flags {
        let name = sqlx::query_scalar!(
            "select name from contacts where business_id = $1 and customer_id = $2",
            business_id.0,
            flag.customer_id.0,
        );
        flag.customer_name = name.fetch_optional(pool).await?.unwrap_or_default();
    }
    Ok(insights)
}

impl Count<'_> {
    fn add(&mut self, activity: &Activity) {
        let Some(&customer_id) = self.customers.id_by_ref.get(&activity.customer) else { return };
        if self.customers.reversed_positions.contains(&activity.position) {
            return;
        }
        let date = self.business.local_date(activity.happened_at);
        match (activity.kind, self.insights.day(date)) {
            (Kind::Reward, Some(day)) => day.rewards += 1,
            (Kind::Visit, Some(day)) => {
                day.visits += 1;
                self.add_visit(activity, customer_id, date);
            }
            _ => {}
        }
        // Dated by its arrival, so that one dated long before the period cannot hide.
        let arrival = self.business.local_date(activity.recorded_at);
        let days_late = (activity.recorded_at - activity.happened_at).num_days();
        if days_late >= LATE_DAYS && self.insights.day(arrival).is_some() {
            self.insights.flag(
                FlagKind::LateEntry,
                arrival,
                days_late,
                customer_id,
                activity.served_by(),
            );
        }
    }

    fn add_visit(&mut self, visit: &Activity, customer_id: CustomerId, date: NaiveDate) {
        let insights = &mut self.insights;
        insights.weekdays[date.weekday().num_days_from_monday() as usize] += 1;
        insights.hours
            [visit.happened_at.with_timezone(&self.business.time_zone).hour() as usize] += 1;
        let staff =
            insights.staff.entry(visit.actor_id.unwrap_or(AccountId(Uuid::nil()))).or_default();
        staff.visits += 1;
        staff.stamps += visit.amount;
        // The log is read backward.
        staff.positions = (visit.position, staff.positions.1.max(visit.position));
        if visit.amount >= LARGE_QUANTITY {
            insights.flag(
                FlagKind::LargeQuantity,
                date,
                visit.amount,
                customer_id,
                visit.served_by(),
            );
        }
        let (visits, served_by) = self.attendance.entry((customer_id, date)).or_default();
        *visits += 1;
        served_by.extend(visit.served_by());
    }

    fn finish(self) -> Insights {
        let Self { business, customers, mut insights, attendance } = self;
        for &at in customers.enrolled_at.values() {
            if let Some(day) = insights.day(business.local_date(at)) {
                day.new_customers += 1;
            }
        }
        let mut returned = HashSet::new();
        for ((customer_id, date), (visits, staff)) in attendance {
            if customers
                .enrolled_at
                .get(&customer_id)
                .is_some_and(|&at| business.local_date(at) < date)
            {
                if let Some(day) = insights.day(date) {
                    day.returning_customers += 1;
                }
                returned.insert(customer_id);
            }
            if visits >= MANY_VISITS_A_DAY {
                insights.flag(FlagKind::ManyVisits, date, visits, customer_id, staff);
            }
        }
        insights.returning_customers = returned.len();
        insights.flags.sort_by_key(|flag| {
            (Reverse(flag.date), flag.kind, Reverse(flag.amount), flag.customer_id)
        });
        insights.flags.truncate(FLAGS_MAX);
        insights
    }
}

impl Insights {
    /// `None` outside the period.
    fn day(&mut self, date: NaiveDate) -> Option<&mut Day> {
        let offset = (date - self.days.first()?.date).num_days();
        self.days.get_mut(usize::try_from(offset).ok()?)
    }

    fn flag(
        &mut self,
        kind: FlagKind,
        date: NaiveDate,
        amount: i64,
        customer_id: CustomerId,
        staff: impl IntoIterator<Item = (AccountId, i64)>,
    ) {
        let staff = staff.into_iter().collect();
        self.flags.push(Flag {
            kind,
            date,
            amount,
            customer_id,
            customer_name: String::new(),
            staff,
        });
    }
}
