//! The end of a business's public address, which is unique among all.

use std::collections::HashSet;

use lealtad_domain::{
    BusinessId,
    values::{Slug, Text},
};
use lealtad_pool::{Connection, Pool};

use crate::{Error, Result};

pub async fn at_slug(pool: &Pool, slug: &str) -> Result<BusinessId> {
    let found = sqlx::query_scalar!("select business_id from slugs where slug = $1", slug);
    found.fetch_optional(pool).await?.map(BusinessId).ok_or(Error::BusinessNotFound)
}

/// Takes the first free one of `name`, `name-1`, `name-2` and so on.
pub(crate) async fn reserve_slug(
    connection: &mut Connection,
    business_id: BusinessId,
    name: &Text,
) -> Result<Slug> {
    let wanted = Slug::from_name(name.as_str());
    // `:` is the character after `9`.
    let taken = sqlx::query_scalar!(
        "select slug from slugs where slug >= $1 and slug < $1 || '-:'",
        wanted.as_str()
    );
    let taken: HashSet<String> = taken.fetch_all(&mut *connection).await?.into_iter().collect();
    let mut collisions = 0;
    loop {
        let slug = wanted.candidate(collisions);
        collisions += 1;
        if taken.contains(slug.as_str()) {
            continue;
        }
        let reservation = sqlx::query!(
            "insert into slugs (slug, business_id) values ($1, $2) on conflict do nothing",
            slug.as_str(),
            business_id.0
        );
        if reservation.execute(&mut *connection).await?.rows_affected() == 1 {
            return Ok(slug);
        }
    }
}
