//! What a reader needs beside an event to know what happened, and that the event itself does not say.

use std::collections::HashMap;

use lealtad_domain::{
    AccountId, BusinessId, Event,
    business::BusinessEvent,
    customer::{ContactField, CustomerEvent},
};
use lealtad_eventlog::{Recorded, read};
use lealtad_pool::Pool;

use crate::{Result, access::ActorKind, accounts::name_from_email, decode, team::Names};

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

/// One for each of these events of one log.
pub(super) async fn notes(
    pool: &Pool,
    business_id: BusinessId,
    names: &Names,
    events: &[&Recorded],
) -> Result<Vec<Note>> {
    // An event that cannot be read is still listed. Verification is what reports it.
    let decoded: Vec<Option<Event>> = events.iter().map(|event| decode(event).ok()).collect();
    let related: Vec<Option<i64>> = (events.iter().zip(&decoded))
        .map(|(recorded, event)| related_position(recorded, event.as_ref()?))
        .collect();
    let positions: Vec<i64> = related.iter().flatten().copied().collect();
    let earlier = read::at_positions(pool, business_id, &positions).await?;
    let admins = admin_names(pool, events).await?;
    let actor_name = |event: &Recorded| {
        let id = event.actor.id?;
        if is_admins(event) { admins.get(&id).cloned() } else { names.at(id, event.position) }
    };
    let note = |((recorded, event), related): ((&&Recorded, Option<Event>), Option<i64>)| {
        let earlier = earlier.iter().find(|event| Some(event.position) == related);
        let is_reversal = matches!(&event, Some(Event::Customer(_, it)) if it.reverses().is_some());
        Note {
            actor_name: actor_name(recorded),
            member_name: event.and_then(member_of).and_then(|id| names.at(id, recorded.position)),
            follows_phone_change: earlier.is_some_and(|it| changed_phone_with(it, recorded)),
            undone: earlier.filter(|_| is_reversal).map(|it| (it.clone(), actor_name(it))),
        }
    };
    Ok(events.iter().zip(decoded).zip(related).map(note).collect())
}

async fn admin_names(pool: &Pool, events: &[&Recorded]) -> Result<HashMap<AccountId, String>> {
    let by_admins = events.iter().filter(|event| is_admins(event));
    let ids: Vec<_> = by_admins.filter_map(|event| Some(event.actor.id?.0)).collect();
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let admins = sqlx::query!("select id, email from accounts where id = any($1)", &ids)
        .fetch_all(pool)
        .await?;
    Ok(admins
        .into_iter()
        .map(|admin| (admin.id.into(), name_from_email(&admin.email).to_owned()))
        .collect())
}

fn is_admins(event: &Recorded) -> bool {
    ActorKind::of(&event.actor) == Some(ActorKind::Admin)
}

fn related_position(recorded: &Recorded, event: &Event) -> Option<i64> {
    match event {
        Event::Customer(_, CustomerEvent::PromotionsDeclined {}) => Some(recorded.position - 1),
        Event::Customer(_, event) => event.reverses(),
        _ => None,
    }
}

fn member_of(event: Event) -> Option<AccountId> {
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
