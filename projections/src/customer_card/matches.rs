//! Finds customers by the start of their name, phone or e-mail, then by any word of the name and by
//! the phone's last four or more digits. Every way is a range of an index, so `%` and `_` are plain text and
//! the cost does not depend on how many customers there are.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{
    BusinessId,
    values::{Phone, fold, searchable},
};
use lealtad_eventlog::{StoredOption, StoredTime};
use lealtad_pool::Pool;
use uuid::Uuid;

use super::row::CustomerRow;
use crate::Page;

const SEARCH_MIN_CHARS: usize = 3;
const MATCHES_PER_FIELD: i64 = 15;
const PAGES_MAX: i64 = 200;

pub(super) struct Terms {
    /// `None` when it is all punctuation.
    name: Option<String>,
    digits: Option<String>,
    email: String,
}

impl Terms {
    pub fn parse(typed: &str) -> Option<Self> {
        (fold(typed).chars().count() >= SEARCH_MIN_CHARS).then(|| Self {
            name: Some(searchable(typed)).filter(|name| !name.is_empty()),
            digits: Phone::search_digits(typed),
            email: typed.trim().to_lowercase(),
        })
    }
}

/// Page `number` holds the next fifteen of each way, less those that an earlier page showed.
pub(super) async fn page(
    pool: &Pool,
    business_id: BusinessId,
    terms: &Terms,
    number: i64,
) -> sqlx::Result<Page<CustomerRow, i64>> {
    let number = number.clamp(0, PAGES_MAX);
    let matches = find(pool, business_id, terms, (number + 1) * MATCHES_PER_FIELD + 1).await?;

    let mut seen_per_way: HashMap<i32, i64> = HashMap::new();
    let mut paged: Vec<(i64, i32, Uuid)> = Vec::new();
    for (way, customer) in matches {
        let seen = seen_per_way.entry(way).or_default();
        paged.push((*seen / MATCHES_PER_FIELD, way, customer));
        *seen += 1;
    }
    let has_more = number < PAGES_MAX && paged.iter().any(|&(page, ..)| page > number);
    paged.sort_by_key(|&(page, way, _)| (page, way));
    let mut shown = HashSet::new();
    let refs: Vec<Uuid> = (paged.into_iter())
        .filter(|&(page, _, customer)| shown.insert(customer) && page == number)
        .map(|(.., customer)| customer)
        .collect();

    let items = sqlx::query_as!(
        CustomerRow,
        r#"select found.* from unnest($2::uuid[]) with ordinality as wanted (ref, rank)
           cross join lateral (
               select customer_id, ref as customer_ref, name, phone, email, stamps, rewards_redeemed,
                      accepts_promotions, enrolled_position, enrolled_at as "enrolled_at: StoredTime", birthday,
                  active_at as "active_at!: StoredOption<DateTime<Utc>>",
                      enrolled_on as "enrolled_on!: StoredOption<NaiveDate>"
               from contacts join customer_cards using (business_id, ref)
               where business_id = $1 and ref = wanted.ref limit 1) found
           order by rank"#,
        business_id.0,
        &refs,
    )
    .fetch_all(pool)
    .await?;
    Ok(Page { items, next: has_more.then_some(number + 1) })
}

/// The first matches of each way, as the way's rank and a ref, in order of rank.
async fn find(
    pool: &Pool,
    business_id: BusinessId,
    terms: &Terms,
    limit_per_way: i64,
) -> sqlx::Result<Vec<(i32, Uuid)>> {
    let words: Vec<&str> = terms.name.iter().flat_map(|name| name.split(' ')).collect();
    // `$2 || chr(1114111)` sorts after all that starts with `$2`.
    sqlx::query!(
        r#"(select 1 as "way!", ref as "customer!" from contacts
            where business_id = $1 and searchable_name >= $2 and searchable_name < $2 || chr(1114111)
            order by searchable_name, ref limit $6)
           union all
           (select 2, ref from contacts where business_id = $1 and phone >= $3 and phone < $3 || chr(1114111)
            order by phone limit $6)
           union all
           (select 3, ref from contacts where business_id = $1 and email >= $4 and email < $4 || chr(1114111)
            order by email, ref limit $6)
           union all
           (select 3 + anchor.number::int, found.ref
            from unnest(array[($5::text[])[1], nullif($5[cardinality($5)], $5[1])]) with ordinality as anchor (word, number)
            cross join lateral (
                select ref from contact_words w
                where business_id = $1 and word >= anchor.word and word < anchor.word || chr(1114111)
                  and (select not starts_with(searchable_name, $2) and not exists (
                                  select from unnest($5) as wanted
                                  where strpos(' ' || searchable_name, ' ' || wanted) = 0)
                       from contacts where (business_id, ref) = ($1, w.ref))
                order by word, ref limit $6) found)
           union all
           (select 6, ref from contacts
            where business_id = $1 and right(phone, 4) = right($3, 4) and right(phone, length($3)) = $3
            order by ref limit $6)"#,
        business_id.0,
        terms.name,
        terms.digits,
        terms.email,
        words as Vec<&str>,
        limit_per_way,
    )
    .map(|found| (found.way, found.customer))
    .fetch_all(pool)
    .await
}
