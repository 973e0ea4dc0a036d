use std::collections::HashMap;

use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{BusinessId, business::BillingState, values::fold};
use lealtad_eventlog::{StoredOption, StoredTime, column};

use super::Summary;
use crate::{Page, Reads};

#[derive(Default)]
pub struct Filter<'a> {
    /// Part of the name, the slug or the owner's e-mail.
    pub typed: &'a str,
    pub only_overdue: bool,
}

#[derive(Debug)]
pub struct ListedBusiness {
    pub summary: Summary,
    pub email: String,
}

#[derive(Debug)]
pub struct PlatformTotals {
    pub businesses: i64,
    pub overdue: i64,
    pub customers: i64,
    pub stamps: i64,
    pub rewards: i64,
}

/// The registration time and id of a page's last business.
pub type Cursor = (DateTime<Utc>, BusinessId);

/// Newest first.
pub async fn list(
    reads: &Reads,
    Filter { typed, only_overdue }: Filter<'_>,
    cursor: Option<Cursor>,
) -> sqlx::Result<Page<ListedBusiness, Cursor>> {
    let (registered_before, id_before) = cursor.unzip();
    let rows = sqlx::query!(
        r#"select business_id, name, searchable_name, slug, plan, registered_at as "registered_at: StoredTime",
                  customer_count, total_stamps, total_rewards, email,
                      paid_until as "paid_until!: StoredOption<NaiveDate>",
                  last_activity_at as "last_activity_at!: StoredOption<DateTime<Utc>>"
           from admin_summaries line
           cross join lateral (select from logs where business_id = line.business_id limit 1) log
           cross join lateral (select email from members m join accounts on id = account_id
                               where m.business_id = line.business_id and role = 'owner' limit 1) owner
           where (registered_at, business_id) < (coalesce($3, 'infinity'::timestamptz), $4)
             and (strpos(searchable_name, $1) > 0 or strpos(slug, $1) > 0 or strpos(email, $2) > 0)
             and (not $6 or paid_until < $7)
           order by registered_at desc, business_id desc limit $5"#,
        fold(typed),
        typed.trim().to_lowercase(),
        registered_before,
        id_before.map(|id| id.0).unwrap_or_default(),
        Page::<ListedBusiness, Cursor>::ROWS_TO_FETCH,
        only_overdue,
        BillingState::day_at(reads.now()),
    )
    .map(|row| ListedBusiness {
        summary: Summary {
            business_id: row.business_id.into(),
            name: row.name,
            searchable_name: row.searchable_name,
            slug: row.slug,
            plan: row.plan,
            registered_at: row.registered_at.into(),
            customer_count: row.customer_count,
            total_stamps: row.total_stamps,
            total_rewards: row.total_rewards,
            paid_until: row.paid_until.into(),
            last_activity_at: row.last_activity_at.into(),
        },
        email: row.email,
    })
    .fetch_all(reads.pool())
    .await?;
    Ok(Page::of(rows, |row| (row.summary.registered_at, row.summary.business_id)))
}

pub async fn totals(reads: &Reads) -> sqlx::Result<PlatformTotals> {
    sqlx::query_as!(
        PlatformTotals,
        r#"select count(*) as "businesses!", count(*) filter (where paid_until < $1) as "overdue!",
                  coalesce(sum(customer_count), 0)::bigint as "customers!",
                  coalesce(sum(total_stamps), 0)::bigint as "stamps!",
                  coalesce(sum(total_rewards), 0)::bigint as "rewards!"
           from admin_summaries line
           cross join lateral (select from logs where business_id = line.business_id limit 1) log"#,
        BillingState::day_at(reads.now()),
    )
    .fetch_one(reads.pool())
    .await
}

/// The name and the slug of those of these businesses that exist.
pub async fn names_of(
    reads: &Reads,
    business_ids: &[BusinessId],
) -> sqlx::Result<HashMap<BusinessId, (String, String)>> {
    let names = sqlx::query!(
        "select business_id, name, slug from admin_summaries line
         cross join lateral (select from logs where business_id = line.business_id limit 1) log
         where business_id = any($1)",
        &column(business_ids, |id| id.0),
    );
    let names = names.fetch_all(reads.pool()).await?.into_iter();
    Ok(names.map(|row| (row.business_id.into(), (row.name, row.slug))).collect())
}
