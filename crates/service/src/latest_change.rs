use lealtad_domain::BusinessId;
use lealtad_eventlog::column;
use lealtad_pool::Pool;

/// Enough of a business to tell that an open screen is out of date.
#[derive(Clone, PartialEq)]
pub struct LatestChange {
    pub business_id: BusinessId,
    pub position: i64,
    /// Of the last event that can change its public page.
    pub page_position: i64,
    /// A digest, since invitations come and go outside the log.
    invitations: Option<String>,
}

impl LatestChange {
    /// Of those of these businesses that exist.
    pub async fn of(pool: &Pool, business_ids: &[BusinessId]) -> sqlx::Result<Vec<Self>> {
        sqlx::query_as!(
            Self,
            r#"select business_id, position,
                   (select coalesce(max(latest.position), 0) from unnest(array['business', 'survey']) as own (stream)
                    cross join lateral (select position from events e
                                        where is_same_stream(e.business_id, e.stream, l.business_id, own.stream)
                                        order by position desc limit 1) latest) as "page_position!",
                   (select md5(string_agg(i::text, '' order by id)) from invitations i
                    where i.business_id = l.business_id and expires_at > now()) as invitations
               from logs l where business_id = any($1)"#,
            &column(business_ids, |id| id.0),
        )
        .fetch_all(pool)
        .await
    }
}
