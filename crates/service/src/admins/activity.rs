//! Who changed or deleted what. It is read from the logs themselves, so it can be verified with them.

use chrono::{DateTime, Utc};
use lealtad_domain::{AccountId, BusinessId, Event, PlatformEvent};
use lealtad_eventlog::{Recorded, StoredTime, read};
use lealtad_pool::Pool;

use super::emails_of;
use crate::{
    Result,
    access::{Caller, Right},
    decode,
};

const PAGE_ACTIONS: usize = 25;

pub struct Action {
    pub event: Recorded,
    pub actor_email: Option<String>,
    /// Of the account that it is about.
    pub subject_email: Option<String>,
    /// Of the business that it is about, which may have been deleted.
    pub business_id: Option<BusinessId>,
}

/// Of a page's last action.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: DateTime<Utc>,
    pub log_id: BusinessId,
    pub position: i64,
}

/// Newest first. With a slug, only what was done to the businesses that have or had it.
pub async fn page(
    pool: &Pool,
    caller: &Caller,
    slug: Option<&str>,
    cursor: Option<Cursor>,
) -> Result<(Vec<Action>, Option<Cursor>)> {
    caller.require(Right::Administer)?;
    let mut places = places(pool, slug, cursor).await?;
    let next = (places.len() > PAGE_ACTIONS).then(|| places[PAGE_ACTIONS - 1]);
    places.truncate(PAGE_ACTIONS);

    let mut events = Vec::new();
    for place in places {
        events.extend(read::at_positions(pool, place.log_id, &[place.position]).await?);
    }
    let named = events.iter().flat_map(|event| [event.actor.id, subject_of(event)]).flatten();
    let emails = emails_of(pool, &named.collect::<Vec<_>>()).await?;
    let email = |id: Option<AccountId>| emails.get(&id?).cloned();
    let action = |event: Recorded| Action {
        actor_email: email(event.actor.id),
        subject_email: email(subject_of(&event)),
        business_id: business_of(&event),
        event,
    };
    Ok((events.into_iter().map(action).collect(), next))
}

async fn places(
    pool: &Pool,
    slug: Option<&str>,
    cursor: Option<Cursor>,
) -> sqlx::Result<Vec<Cursor>> {
    sqlx::query_as!(
        Cursor,
        r#"select at as "at: StoredTime", business_id as log_id, position from events e
           where (actor_kind in ('admin', 'operator') or stream = 'platform')
             and (at, business_id, position) < (coalesce($1, 'infinity'::timestamptz), $2, $3)
             and (select true from logs where business_id = e.business_id)
             and ($4::text is null
                  or business_id = (select business_id from slugs where slug = $4)
                  or type = 'BusinessDeleted' and (select digest from deleted_slugs where position = e.position)
                                                  = sha256(convert_to((data ->> 'businessId') || $4, 'UTF8')))
           order by at desc, business_id desc, position desc limit $5"#,
        cursor.map(|cursor| cursor.at),
        cursor.map(|cursor| cursor.log_id.0).unwrap_or_default(),
        cursor.map_or(0, |cursor| cursor.position),
        slug,
        PAGE_ACTIONS as i64 + 1,
    )
    .fetch_all(pool)
    .await
}

fn subject_of(recorded: &Recorded) -> Option<AccountId> {
    match decode(recorded).ok()? {
        Event::Platform(
            PlatformEvent::AdminRegistered { account_id }
            | PlatformEvent::AdminRemoved { account_id }
            | PlatformEvent::SecondFactorCleared { account_id },
        ) => Some(account_id),
        _ => None,
    }
}

fn business_of(recorded: &Recorded) -> Option<BusinessId> {
    match decode(recorded) {
        Ok(Event::Platform(PlatformEvent::BusinessDeleted { business_id, .. })) => {
            Some(business_id)
        }
        _ => Some(recorded.business_id).filter(|&id| id != BusinessId::PLATFORM),
    }
}
