//! The latest events of the cards that a batch stamps. The first stamp that needs its own fetches
//! those of its business's other cards too.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerId, CustomerRef};
use lealtad_eventlog::{Recorded, read};

use crate::{
    Contact,
    commands::{BatchTable, Locked, Wanted},
    contacts,
};

#[derive(Default)]
pub(super) struct RecentEvents {
    wanted: Vec<(BusinessId, CustomerId)>,
    /// By card, and by the time from which they were read.
    fetched: HashMap<(CustomerRef, DateTime<Utc>), Vec<Recorded>>,
}

impl BatchTable for RecentEvents {}

impl RecentEvents {
    pub fn want(wanted: &mut Wanted, customer_id: CustomerId) {
        let (table, business_id) = wanted.table::<Self>();
        table.wanted.push((business_id, customer_id));
    }

    /// Of this card and of those merged into it.
    pub async fn of(
        business: &mut Locked<'_, '_>,
        contact: &Contact,
        since: DateTime<Utc>,
    ) -> sqlx::Result<Vec<Recorded>> {
        let (business_id, key) = (business.id, (contact.customer_ref, since));
        if business.has_changed(contact.customer_ref) {
            business.append().flush().await?;
        } else if let Some(events) = business.table::<Self>().0.fetched.remove(&key) {
            return Ok(events);
        }

        let wanted = &mut business.table::<Self>().0.wanted;
        let others: Vec<_> = wanted.extract_if(.., |(id, _)| *id == business_id).collect();
        let mut cards = vec![contact.clone()];
        for (_, customer_id) in others {
            cards.extend(business.contact(customer_id).await?);
        }
        let (table, connection) = business.table::<Self>();
        let holders = contacts::streams_of(&mut *connection, business_id, &cards).await?;
        let streams: Vec<String> = holders.keys().cloned().collect();
        table.fetched.extend(cards.iter().map(|card| ((card.customer_ref, since), Vec::new())));
        for event in read::streams_since(connection, business_id, &streams, since).await? {
            table.fetched.entry((holders[&event.stream], since)).or_default().push(event);
        }
        Ok(table.fetched.remove(&key).unwrap_or_default())
    }
}
