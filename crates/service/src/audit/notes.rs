//! What a reader needs beside an event to know what happened, and that the event itself does not say.

use std::collections::HashMap;

use lealtad_domain::{
    AccountId, BranchId, BusinessId, Event,
    customer::{ContactField, CustomerEvent},
};
use lealtad_eventlog::{Recorded, read};
use lealtad_pool::Pool;

use crate::{
    Result, access::ActorKind, accounts::name_from_email, admins, branches::Branch, decode,
    names::Names,
};

/// Every name is the one that the person had at that point of the log.
#[derive(Default)]
pub struct Note {
    pub actor_name: Option<String>,
    /// The member whom it is about, or who gave the stamps that an owner applied or approved.
    pub member_name: Option<String>,
    /// Who was picked on an offline till, with no PIN.
    pub picked_name: Option<String>,
    pub till_name: Option<String>,
    pub key_name: Option<String>,
    /// Today's.
    pub branch_name: Option<String>,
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
    let names_a_branch = decoded.iter().flatten().any(|event| branch_of(event).is_some());
    let branches = if names_a_branch { Branch::all(pool, business_id).await? } else { Vec::new() };
    let actor_name = |event: &Recorded| {
        let id = event.actor.id?;
        if is_admins(event) { admins.get(&id).cloned() } else { names.at(id, event.position) }
    };
    let note = |((recorded, event), related): ((&&Recorded, Option<Event>), Option<i64>)| {
        let earlier = earlier.iter().find(|event| Some(event.position) == related);
        let is_reversal = matches!(&event, Some(Event::Customer(_, it)) if it.reverses().is_some());
        let name = |who: fn(&Event) -> Option<AccountId>| {
            names.at(who(event.as_ref()?)?, recorded.position)
        };
        let branch =
            branches.iter().find(|branch| Some(branch.id) == event.as_ref().and_then(branch_of));
        Note {
            actor_name: actor_name(recorded),
            member_name: name(member_of),
            picked_name: name(picked_in),
            till_name: name(till_of),
            key_name: name(key_of),
            branch_name: branch.map(|branch| branch.name.clone()),
            follows_phone_change: earlier.is_some_and(|it| changed_phone_with(it, recorded)),
            undone: earlier.filter(|_| is_reversal).map(|it| (it.clone(), actor_name(it))),
        }
    };
    Ok(events.iter().zip(decoded).zip(related).map(note).collect())
}

async fn admin_names(pool: &Pool, events: &[&Recorded]) -> Result<HashMap<AccountId, String>> {
    let by_admins = events.iter().filter(|event| is_admins(event));
    let ids: Vec<_> = by_admins.filter_map(|event| event.actor.id).collect();
    let admins = admins::emails_of(pool, &ids).await?.into_iter();
    Ok(admins.map(|(id, email)| (id, name_from_email(&email).to_owned())).collect())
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

fn member_of(event: &Event) -> Option<AccountId> {
    match *event {
        Event::Business(ref event) => event.member_id(),
        Event::Customer(_, CustomerEvent::StampsAdded { given_by, .. }) => given_by,
        _ => None,
    }
}

fn picked_in(event: &Event) -> Option<AccountId> {
    match *event {
        Event::Customer(_, CustomerEvent::StampsAdded { picked_member_id, .. }) => picked_member_id,
        Event::Customer(_, CustomerEvent::StampsHeld(visit)) => visit.picked_member_id,
        _ => None,
    }
}

fn till_of(event: &Event) -> Option<AccountId> {
    let Event::Business(event) = event else { return None };
    Some(event.till_id()?.as_actor())
}

fn key_of(event: &Event) -> Option<AccountId> {
    let Event::Business(event) = event else { return None };
    Some(event.key_id()?.as_actor())
}

fn branch_of(event: &Event) -> Option<BranchId> {
    match event {
        Event::Business(event) => event.branch_id(),
        Event::Customer(_, event) => event.branch_id(),
        _ => None,
    }
}

/// A new phone ends consent in the same command, whose events share one time.
fn changed_phone_with(earlier: &Recorded, decline: &Recorded) -> bool {
    let Ok(Event::Customer(_, CustomerEvent::CustomerDetailsChanged { fields })) = decode(earlier)
    else {
        return false;
    };
    (&earlier.stream, earlier.at) == (&decline.stream, decline.at)
        && fields.contains(&ContactField::Phone)
}
