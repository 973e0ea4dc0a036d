//! Whether a cashier's visit passes a limit. The visits before it are read from the card's latest
//! events, so that a shop with no limits stores and reads nothing for them.

use std::collections::HashSet;

use async_trait::async_trait;
use chrono::{DateTime, TimeDelta, Utc};
use lealtad_domain::{
    Event,
    business::Business,
    customer::{CashierLimit, CustomerEvent},
    start_of_day,
};
use lealtad_eventlog::Recorded;

use super::recent_events::RecentEvents;
use crate::{
    access::ActorKind,
    commands::{CardOf, Cardholder, Locked, Read, Stop, Wanted},
    program::before_bonus,
    stored,
};

/// Reads a card with the cashiers' visits that the caller's limits count, which are none for an owner.
pub struct CardWithVisits(pub CardOf);

/// When each arrived, and its stamps before any bonus. `None` if no limit binds the caller.
#[derive(Clone, Default)]
pub struct CashierVisits(pub Option<Vec<(DateTime<Utc>, u32)>>);

impl CashierVisits {
    pub fn limit_passed_by(
        &self,
        business: &Business,
        stamps: u32,
        now: DateTime<Utc>,
    ) -> Option<CashierLimit> {
        let (visits, limits) = (self.0.as_ref()?, business.program.cashier_limits);
        let today =
            visits.iter().filter(|(at, _)| business.local_date(*at) == business.local_date(now));
        if limits
            .stamps_per_day
            .is_some_and(|most| today.map(|(_, given)| given).sum::<u32>() + stamps > most)
        {
            return Some(CashierLimit::StampsPerDay);
        }
        let wait = TimeDelta::minutes(limits.minutes_between_visits?.into());
        visits.iter().any(|&(at, _)| now - at < wait).then_some(CashierLimit::MinutesBetweenVisits)
    }
}

#[async_trait]
impl Read for CardWithVisits {
    type State = (Cardholder, CashierVisits);

    fn want(&self, wanted: &mut Wanted) {
        self.0.want(wanted);
        RecentEvents::want(wanted, self.0.0);
    }

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Self::State, Stop> {
        let (holder, now, is_cashier) =
            (self.0.load(business).await?, business.now(), business.grant.kind().is_cashier());
        let state = business.state().await?;
        let limits = state.program.cashier_limits;
        if !is_cashier || limits.are_off() {
            return Ok((holder, CashierVisits(None)));
        }
        let midnight = start_of_day(state.local_date(now), state.time_zone).unwrap_or(now);
        let since = midnight
            .min(now - TimeDelta::minutes(limits.minutes_between_visits.unwrap_or(0).into()));
        let events = RecentEvents::of(business, &holder.contact, since).await?;
        Ok((holder, CashierVisits(Some(standing_visits(&events)?))))
    }
}

fn standing_visits(events: &[Recorded]) -> sqlx::Result<Vec<(DateTime<Utc>, u32)>> {
    let (mut visits, mut undone) = (Vec::new(), HashSet::new());
    for recorded in events {
        let is_cashiers = ActorKind::of(&recorded.actor).is_some_and(ActorKind::is_cashier);
        match stored::decode_or_fail(recorded)?.0 {
            Event::Customer(_, CustomerEvent::StampsAdded { quantity, multiplier, held, .. })
                if is_cashiers || held.is_some() =>
            {
                let arrived_at = held.map_or(recorded.at, |held| held.at);
                visits.push((recorded.position, (arrived_at, before_bonus(quantity, multiplier))));
            }
            Event::Customer(_, event) => undone.extend(event.reverses()),
            _ => {}
        }
    }
    Ok(visits
        .into_iter()
        .filter(|(position, _)| !undone.contains(position))
        .map(|(_, visit)| visit)
        .collect())
}
