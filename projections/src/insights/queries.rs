//! What each screen asks for.

use std::collections::HashMap;

use chrono::NaiveDate;
use lealtad_domain::{AccountId, BusinessId, CustomerRef};

use super::{
    NAME,
    cohorts::{self, Cohort},
    favourites::{Favourite, WINDOW_DAYS, favourites},
    figures::Figures,
    flags::{Flag, flags},
    span::Span,
    visits::Visits,
};
use crate::{
    BranchFilter, Holder, Read, Reads, business_profile::BusinessProfile, customer_card, holders,
};

const PROJECTIONS: &[&str] = &[customer_card::NAME, NAME];
const DAYS_FLAGGED_ON_THE_DASHBOARD: u32 = 7;

pub struct Scope {
    pub business_id: BusinessId,
    pub business: BusinessProfile,
    pub branch: BranchFilter,
    /// The owner and her partners, who are nobody's favourite.
    pub trusted: Vec<AccountId>,
}

pub struct Insights {
    pub figures: Figures,
    pub previous: Figures,
    pub stamps_outstanding: i64,
    pub rewards_waiting: i64,
    pub warnings: Warnings,
}

pub struct Today {
    pub figures: Figures,
    /// Of the last week, and about cashiers only.
    pub warnings: Warnings,
}

pub struct Warnings {
    pub flags: Vec<Flag>,
    pub favourites: Vec<Favourite>,
    /// Of every card that the answer names, but for any deleted meanwhile.
    pub holders: HashMap<CustomerRef, Holder>,
}

pub async fn period(reads: &Reads, scope: &Scope, span: Span) -> sqlx::Result<Read<Insights>> {
    let (branch, trusted) = (scope.branch, scope.trusted.clone());
    let first_day = span.previous().from.min(Span::ending(span.to, WINDOW_DAYS).from);
    let count = move |all: &Visits| {
        let figures = [span, span.previous()].map(|span| Figures::count(all, span, branch));
        (figures, flags(all, span, branch, &[]), favourites(all, span, branch, &trusted))
    };
    let insights = async {
        let balances = customer_card::balances(reads, scope.business_id, &scope.business, branch);
        let (([figures, previous], flags, favourites), balances) =
            tokio::try_join!(counted(reads, scope, first_day, count), balances)?;
        let goal = scope.business.card.stamps_per_reward;
        Ok(Insights {
            warnings: Warnings::named(reads, scope, flags, favourites, &figures).await?,
            stamps_outstanding: balances.iter().map(|it| it.cards * it.stamps).sum(),
            rewards_waiting: balances.iter().map(|it| it.cards * goal.rewards_in(it.stamps)).sum(),
            figures,
            previous,
        })
    };
    reads.after(PROJECTIONS, scope.business_id, insights).await
}

pub async fn today(reads: &Reads, scope: &Scope) -> sqlx::Result<Read<Today>> {
    let (today, branch, trusted) =
        (scope.business.local_date(reads.now()), scope.branch, scope.trusted.clone());
    let week = Span::ending(today, DAYS_FLAGGED_ON_THE_DASHBOARD);
    let count = move |all: &Visits| {
        (
            Figures::count(all, Span::ending(today, 1), branch),
            flags(all, week, branch, &trusted),
            favourites(all, week, branch, &trusted),
        )
    };
    let found = async {
        let (figures, flags, favourites) =
            counted(reads, scope, Span::ending(today, WINDOW_DAYS).from, count).await?;
        Ok(Today {
            warnings: Warnings::named(reads, scope, flags, favourites, &figures).await?,
            figures,
        })
    };
    reads.after(&[NAME], scope.business_id, found).await
}

/// The last twelve months, oldest first.
pub async fn cohorts(reads: &Reads, scope: &Scope) -> sqlx::Result<Read<Vec<Cohort>>> {
    let (today, branch) = (scope.business.local_date(reads.now()), scope.branch);
    let found = counted(reads, scope, cohorts::first_month(today), move |all| {
        cohorts::count(all, today, branch)
    });
    reads.after(&[NAME], scope.business_id, found).await
}

/// Sorting and counting a large year would hold up the requests that share its thread.
async fn counted<T: Send + 'static>(
    reads: &Reads,
    scope: &Scope,
    first_day: NaiveDate,
    count: impl FnOnce(&Visits) -> T + Send + 'static,
) -> sqlx::Result<T> {
    let mut all = Visits::since(reads, scope.business_id, &scope.business, first_day).await?;
    let counting = tokio::task::spawn_blocking(move || {
        all.sort();
        count(&all)
    });
    counting.await.map_err(sqlx::Error::decode)
}

impl Warnings {
    async fn named(
        reads: &Reads,
        scope: &Scope,
        flags: Vec<Flag>,
        favourites: Vec<Favourite>,
        figures: &Figures,
    ) -> sqlx::Result<Self> {
        let mut cards: Vec<_> = figures.best_customers.iter().map(|it| it.card).collect();
        cards.extend(flags.iter().map(|it| it.card).chain(favourites.iter().map(|it| it.card)));
        let holders = holders::of(reads.pool(), scope.business_id, cards.into_iter()).await?;
        Ok(Self { flags, favourites, holders })
    }
}
