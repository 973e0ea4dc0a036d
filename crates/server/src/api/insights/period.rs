use std::sync::Arc;

use axum::extract::State;
use chrono::NaiveDate;
use lealtad_domain::{AccountId, values::Invalid};
use lealtad_pool::Pool;
use lealtad_projections::{
    Reads,
    insights::{self, Figures, Span, Sums},
    survey_tally,
};
use lealtad_service::{
    Error,
    names::{Names, member_names},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{
    scope::InBranch,
    warnings::{Favourite, Flag, favourites, flags},
};
use crate::{
    api::{
        extract::{Query, Report},
        fields::{BAD_DAYS, DAYS_MAX, parse_day, parse_optional},
        responses::Projected,
        survey::SurveyResults,
    },
    fairness::Workloads,
    http::{Result, parse_fields},
};

const DEFAULT_DAYS: u32 = 30;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Period {
    /// From 1 to 366, and 30 when left out. It is not used with `from`.
    #[param(value_type = Option<u32>)]
    days: Option<String>,
    /// The first day, in the business's time zone.
    #[param(format = Date)]
    from: Option<String>,
    /// The last day, and today when left out.
    #[param(format = Date)]
    to: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Insights {
    from: NaiveDate,
    to: NaiveDate,
    time_zone: &'static str,
    totals: InsightTotals,
    daily: Vec<InsightDay>,
    /// As many days, just before.
    previous: PreviousPeriod,
    /// Visits, from Monday.
    weekdays: Vec<i64>,
    hours: Vec<i64>,
    /// Whoever gave the most stamps first.
    staff: Vec<StaffMember>,
    /// Those with any activity in either period, the most visited first.
    branches: Vec<BranchFigures>,
    best_customers: Vec<BestCustomer>,
    flags: Vec<Flag>,
    favourites: Vec<Favourite>,
    /// Every round of the survey, newest first.
    rounds: Vec<PastRound>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct InsightTotals {
    #[serde(flatten)]
    of_period: PeriodTotals,
    /// These two are as of now.
    stamps_outstanding: i64,
    rewards_waiting: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PeriodTotals {
    visits: i64,
    new_customers: i64,
    returning_customers: usize,
    rewards: i64,
}

#[derive(Serialize, ToSchema)]
struct PreviousPeriod {
    from: NaiveDate,
    to: NaiveDate,
    totals: PeriodTotals,
    daily: Vec<InsightDay>,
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
#[serde(rename_all = "camelCase")]
struct StaffMember {
    id: Uuid,
    name: String,
    /// A till counts the visits for which nobody gave a PIN.
    is_till: bool,
    is_key: bool,
    visits: i64,
    stamps: i64,
    previous_visits: i64,
    previous_stamps: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BranchFigures {
    /// Null for what named no branch.
    #[schema(required)]
    id: Option<Uuid>,
    visits: i64,
    stamps: i64,
    rewards: i64,
    previous_visits: i64,
    previous_stamps: i64,
    previous_rewards: i64,
}

#[derive(Serialize, ToSchema)]
struct BestCustomer {
    id: Uuid,
    name: String,
    visits: i64,
    stamps: i64,
}

#[derive(Serialize, ToSchema)]
struct PastRound {
    question: String,
    #[serde(flatten)]
    results: SurveyResults,
}

/// Visits, customers, rewards, staff and unusual patterns, beside the period before
#[utoipa::path(
    get, path = "/businesses/{businessId}/insights", params(Period, InBranch),
    responses((status = 200, body = Insights))
)]
pub async fn get_insights(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Report(caller): Report,
    Query(branch): Query<InBranch>,
    Query(period): Query<Period>,
) -> Result<Projected<Insights>> {
    let scope = branch.scope(&pool, &reads, &caller).await?;
    let span = period.span(scope.business.local_date(reads.now()))?;
    let rounds = survey_tally::rounds(&reads, caller.business_id).await?.value.into_iter();
    let _turn = workloads.insights.take(caller.business_id).await?;
    let read = insights::period(&reads, &scope, span).await?;
    let names = member_names(&pool, &caller).await?;
    let answer = read.map(|found| {
        let insights::Insights {
            ref figures,
            ref previous,
            ref warnings,
            stamps_outstanding,
            rewards_waiting,
        } = found;
        let best = |&insights::BestCustomer { card, visits, stamps }| {
            let holder = warnings.holders.get(&card)?;
            Some(BestCustomer { id: holder.id.0, name: holder.name.clone(), visits, stamps })
        };
        let Span { from, to } = span.previous();
        Insights {
            from: span.from,
            to: span.to,
            time_zone: scope.business.time_zone.name(),
            totals: InsightTotals {
                of_period: figures.into(),
                stamps_outstanding,
                rewards_waiting,
            },
            daily: daily(figures),
            previous: PreviousPeriod { from, to, totals: previous.into(), daily: daily(previous) },
            weekdays: figures.weekdays.into(),
            hours: figures.hours.into(),
            staff: staff(&found, &names),
            branches: branches(&found),
            best_customers: figures.best_customers.iter().filter_map(best).collect(),
            flags: flags(warnings, &names),
            favourites: favourites(warnings, &names),
            rounds: rounds
                .map(|tally| PastRound { question: tally.question.clone(), results: tally.into() })
                .collect(),
        }
    });
    Ok(answer.into())
}

impl Period {
    fn span(&self, today: NaiveDate) -> Result<Span> {
        let days =
            parse_optional(self.days.as_deref(), BAD_DAYS).map(|days| days.unwrap_or(DEFAULT_DAYS));
        parse_fields! {
            days = days.and_then(|days| (1..=DAYS_MAX).contains(&days).then_some(days).ok_or(BAD_DAYS)),
            from = self.from.as_deref().map(parse_day).transpose(),
            to = self.to.as_deref().map_or(Ok(today), parse_day),
        }
        let span = from.map_or(Span::ending(to, days), |from| Span { from, to });
        let (field, fault) = match span.days() {
            _ if to > today => {
                ("to", Invalid::Format("La fecha final no puede ser posterior a hoy."))
            }
            ..1 => ("from", Invalid::Format("La fecha inicial no puede ser posterior a la final.")),
            days if days > DAYS_MAX.into() => ("from", BAD_DAYS),
            _ => return Ok(span),
        };
        Err(Error::Field(field, fault).into())
    }
}

impl From<&Figures> for PeriodTotals {
    fn from(figures: &Figures) -> Self {
        Self {
            visits: figures.total(|day| day.visits),
            new_customers: figures.total(|day| day.new_customers),
            returning_customers: figures.returning_customers,
            rewards: figures.total(|day| day.rewards),
        }
    }
}

fn daily(figures: &Figures) -> Vec<InsightDay> {
    let day =
        |&insights::Day { date, visits, new_customers, returning_customers, rewards, .. }| {
            InsightDay { day: date, visits, new_customers, returning_customers, rewards }
        };
    figures.days.iter().map(day).collect()
}

fn staff(found: &insights::Insights, names: &Names) -> Vec<StaffMember> {
    let member = |&(id, Sums { visits, stamps, positions, .. }): &(AccountId, Sums)| {
        let before = sums_of(&found.previous.staff, id);
        StaffMember {
            id: id.0,
            name: names.between(id, positions),
            is_till: names.is_till(id),
            is_key: names.is_key(id),
            visits,
            stamps,
            previous_visits: before.visits,
            previous_stamps: before.stamps,
        }
    };
    let mut staff: Vec<_> = found.figures.staff.iter().map(member).collect();
    staff.sort_by_key(|member| (-member.stamps, member.id));
    staff
}

fn branches(found: &insights::Insights) -> Vec<BranchFigures> {
    let (now, before) = (&found.figures.branches, &found.previous.branches);
    let ids: std::collections::BTreeSet<_> = now.iter().chain(before).map(|&(id, _)| id).collect();
    let figures = ids.into_iter().map(|id| {
        let (Sums { visits, stamps, rewards, .. }, before) =
            (sums_of(now, id), sums_of(before, id));
        BranchFigures {
            id: id.map(|id| id.0),
            visits,
            stamps,
            rewards,
            previous_visits: before.visits,
            previous_stamps: before.stamps,
            previous_rewards: before.rewards,
        }
    });
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by_key(|branch| -branch.visits);
    figures
}

fn sums_of<Id: PartialEq>(all: &[(Id, Sums)], id: Id) -> Sums {
    all.iter().find(|(other, _)| *other == id).map(|&(_, sums)| sums).unwrap_or_default()
}
