//! The log a page at a time, with filters, and with names beside it for those who may see them.

use std::collections::HashMap;

use chrono::NaiveDate;
use chrono_tz::Tz;
use lealtad_domain::{
    AccountId, BusinessId, CustomerRef, Event, Stream,
    customer::CustomerEvent::{CardMergedAway, CardMergedIn},
    start_of_day,
    values::Invalid,
};
use lealtad_eventlog::{
    Recorded,
    read::{self, Filter},
};
use lealtad_pool::Pool;

use super::{Note, head, notes::notes, sees_contacts};
use crate::{Error, Result, access::Caller, contacts, decode, names::Names};

const PAGE_EVENTS: usize = 50;

#[derive(Default)]
pub struct EventQuery {
    /// A ref or its start.
    pub customer: Option<String>,
    /// An account's id or a kind of actor.
    pub actor: Option<String>,
    pub event_type: Option<String>,
    /// Days on the business's calendar, both included.
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub newest_first: bool,
    pub cursor: Option<i64>,
}

pub struct EventPage {
    pub events: Vec<Recorded>,
    /// One for each event.
    pub notes: Vec<Note>,
    pub next: Option<i64>,
    pub actor_names: HashMap<AccountId, String>,
    pub customer_names: HashMap<CustomerRef, String>,
}

pub async fn events(
    pool: &Pool,
    caller: &Caller,
    query: EventQuery,
    zone: Tz,
) -> Result<EventPage> {
    let business_id = head(pool, caller).await?.business_id;
    let stream = match &query.customer {
        Some(prefix) => Some(customer_stream(pool, business_id, prefix).await?),
        None => None,
    };
    let actor_id = query.actor.as_ref().and_then(|actor| actor.parse().ok());
    let filter = Filter {
        stream,
        event_type: query.event_type,
        actor_id,
        actor_kind: query.actor.filter(|_| actor_id.is_none()),
        from: query.from.and_then(|day| start_of_day(day, zone)),
        before: query.to.and_then(|day| start_of_day(day.succ_opt()?, zone)),
        newest_first: query.newest_first,
        past: query.cursor,
    };
    let mut events = read::list(pool, business_id, &filter, PAGE_EVENTS as i64 + 1).await?;
    let next = (events.len() > PAGE_EVENTS).then(|| events[PAGE_EVENTS - 1].position);
    events.truncate(PAGE_EVENTS);
    let names = Names::of(pool, business_id).await?;
    let notes = notes(pool, business_id, &names, &events.iter().collect::<Vec<_>>()).await?;
    let (actor_names, customer_names) = (names.latest(), HashMap::new());
    let mut page = EventPage { events, notes, next, actor_names, customer_names };
    if sees_contacts(caller) {
        let refs: Vec<CustomerRef> = page.events.iter().flat_map(cards_of).collect();
        let found = contacts::by_refs(pool, business_id, &refs).await?;
        page.customer_names = found.into_iter().map(|(id, contact)| (id, contact.name)).collect();
    }
    Ok(page)
}

/// When no customer matches, the name returned is that of no stream.
async fn customer_stream(pool: &Pool, business_id: BusinessId, ref_prefix: &str) -> Result<String> {
    let prefix = Stream::customer_prefix(&ref_prefix.to_lowercase());
    let streams = sqlx::query_scalar!(
        "select stream from events
         where business_id = $1 and type = 'CustomerEnrolled' and stream >= $2 and stream < $2 || chr(1114111)
         order by stream limit 2",
        business_id.0,
        prefix,
    );
    let mut streams = streams.fetch_all(pool).await?;
    if streams.len() > 1 {
        let ambiguous = "Varios clientes empiezan así. Escribe más caracteres.";
        return Err(Error::Field("customer", Invalid::Format(ambiguous)));
    }
    Ok(streams.pop().unwrap_or(prefix))
}

/// The card that an event is about and, for half of a merge, the other.
fn cards_of(recorded: &Recorded) -> impl Iterator<Item = CustomerRef> {
    let own = recorded.stream.parse().ok().and_then(Stream::customer);
    let other = match decode(recorded) {
        Ok(Event::Customer(
            _,
            CardMergedAway { into: other, .. } | CardMergedIn { from: other, .. },
        )) => Some(other),
        _ => None,
    };
    own.into_iter().chain(other)
}
