use sqlx::FromRow;
use uuid::Uuid;

use crate::{Result, Service};

/// Enough of a business to tell that an open screen is out of date.
#[derive(Clone, PartialEq, FromRow)]
pub struct Pulse {
    pub business_id: Uuid,
    pub position: i64,
    /// Of the last event that can change its public page.
    pub page_position: i64,
    /// A digest, since invitations come and go outside the log.
    invitations: Option<String>,
}

impl Service {
    /// Of those of these businesses that exist.
    pub async fn pulses(&self, business_ids: &[Uuid]) -> Result<Vec<Pulse>> {
        let pulses = sqlx::query_as(
            "select business_id, position,
                    (select coalesce(max(latest.position), 0) from unnest(array['business', 'survey']) as own (stream)
                     cross join lateral (select position from events e
                                         where (e.business_id, e.stream) = (l.business_id, own.stream)
                                         order by e.stream desc, position desc limit 1) latest) as page_position,
                    (select md5(string_agg(i::text, '' order by id)) from invitations i
                     where i.business_id = l.business_id and expires_at > now()) as invitations
             from logs l where business_id = any($1)",
        );
        Ok(pulses.bind(business_ids).fetch_all(self.pool()).await?)
    }
}
