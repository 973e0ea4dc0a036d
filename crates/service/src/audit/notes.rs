//! What a reader needs beside an event to know what happened, and that the event itself does not say.

use std::collections::HashMap;

use lealtad_domain::{
    Event,
    business::BusinessEvent,
    customer::{ContactField, CustomerEvent},
};
use lealtad_eventlog::{Recorded, read};
use uuid::Uuid;

use crate::{
    ActorKind, Result, Service, decode,
    team::{Names, name_from_email},
};

/// Every name is the one that the person had at that point of the log.
#[derive(Default)]
pub struct Note {
    pub actor_name: Option<String>,
    /// Who joined or left, or who gave the stamps that an owner applied.
    pub member_name: Option<String>,
    /// Consent ended because the phone changed, and not by the customer's choice.
    pub follows_phone_change: bool,
    /// What a reversal undid, and the name of who had made it.
    pub undone: Option<(Recorded, Option<String>)>,
}

impl Service {
    /// One for each of these events of one log.
    pub(super) async fn notes(
        &self,
        business_id: Uuid,
        names: &Names,
        events: &[&Recorded],
    ) -> Result<Vec<Note>> {
        // An event that cannot be read is still listed. Verification is what reports it.
        let decoded: Vec<Option<Event>> = events.iter().map(|event| decode(event).ok()).collect();
        let related: Vec<Option<i64>> = (events.iter().zip(&decoded))
            .map(|(recorded, event)| related_position(recorded, event.as_ref()?))
            .collect();
        let positions: Vec<i64> = related.iter().flatten().copied().collect();
        let earlier = read::at_positions(self.pool(), business_id, &positions).await?;
        let admins = self.admin_names(events).await?;
        let actor_name = |event: &Recorded| {
            let id = event.actor.id?;
            if is_admins(event) { admins.get(&id).cloned() } else { names.at(id, event.position) }
        };
        let note = |((recorded, event), related): ((&&Recorded, Option<Event>), Option<i64>)| {
            let earlier = earlier.iter().find(|event| Some(event.position) == related);
            let is_reversal =
                matches!(&event, Some(Event::Customer(_, it)) if it.reverses().is_some());
            Note {
                actor_name: actor_name(recorded),
                member_name: event
                    .and_then(member_of)
                    .and_then(|id| names.at(id, recorded.position)),
                follows_phone_change: earlier.is_some_and(|it| changed_phone_with(it, recorded)),
                undone: earlier.filter(|_| is_reversal).map(|it| (it.clone(), actor_name(it))),
            }
        };
        Ok(events.iter().zip(decoded).zip(related).map(note).collect())
    }

    async fn admin_names(&self, events: &[&Recorded]) -> Result<HashMap<Uuid, String>> {
        let by_admins = events.iter().filter(|event| is_admins(event));
        let ids: Vec<Uuid> = by_admins.filter_map(|event| event.actor.id).collect();
        if ids.is_empty() {
            return Ok(HashMap::new());
        }
        let emails = sqlx::query_as("select id, email from accounts where id = any($1)");
        let emails: Vec<(Uuid, String)> = emails.bind(ids).fetch_all(self.pool()).await?;
        Ok(emails.into_iter().map(|(id, email)| (id, name_from_email(&email).to_owned())).collect())
    }
}

fn is_admins(event: &Recorded) -> bool {
    event.actor.kind == ActorKind::Admin.as_str()
}

fn related_position(recorded: &Recorded, event: &Event) -> Option<i64> {
    match event {
        Event::Customer(_, CustomerEvent::PromotionsDeclined {}) => Some(recorded.position - 1),
        Event::Customer(_, event) => event.reverses(),
        _ => None,
    }
}

fn member_of(event: Event) -> Option<Uuid> {
    match event {
        Event::Business(
            BusinessEvent::MemberJoined { member_id, .. }
            | BusinessEvent::MemberRemoved { member_id },
        ) => Some(member_id),
        Event::Customer(_, CustomerEvent::StampsAdded { given_by, .. }) => given_by,
        _ => None,
    }
}

/// A new phone ends consent in the same command, so no choice of hers can come right after one.
fn changed_phone_with(earlier: &Recorded, decline: &Recorded) -> bool {
    let Ok(Event::Customer(_, CustomerEvent::CustomerDetailsChanged { fields })) = decode(earlier)
    else {
        return false;
    };
    earlier.stream == decline.stream && fields.contains(&ContactField::Phone)
}
