//! How many stamps a visit earns.

use chrono::{DateTime, Datelike, Timelike, Utc};
use lealtad_domain::{
    AccountId, BranchId, Moment,
    business::Business,
    customer::{
        CashierLimit, Customer, CustomerEvent, HeldAt, HeldVisit, Hold, Lapse, StampSource,
    },
    limits::STAMPS_AT_ONCE_MAX,
    program::{Bonus, visit_time},
    values::Invalid,
};

use super::gifts::earned_gifts;
use crate::{Error, Refusal, Result};

const AMOUNT_NOT_ENABLED: Refusal =
    Refusal::conflict("amount_not_enabled", "Este negocio no da sellos por monto.");

#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    /// Before any bonus.
    pub quantity: u32,
    /// If that is what gave the quantity.
    pub amount_centavos: Option<u64>,
    pub given_at: Option<DateTime<Utc>>,
    pub given_by: Option<AccountId>,
    pub branch_id: Option<BranchId>,
    pub picked_member_id: Option<AccountId>,
}

impl Visit {
    /// `first` is where and when the first of them goes.
    pub fn events(
        &self,
        business: &Business,
        card: &Customer,
        first: Moment,
    ) -> Vec<CustomerEvent> {
        self.counted(business, card, first, self.multiplier(business, first.at), None)
    }

    /// It waits with the bonus of its arrival.
    pub fn held(
        &self,
        business: &Business,
        now: DateTime<Utc>,
        limit: CashierLimit,
        given_by: AccountId,
    ) -> CustomerEvent {
        let Self { amount_centavos, given_at, branch_id, picked_member_id, .. } = *self;
        let multiplier = self.multiplier(business, now);
        let quantity = self.quantity * multiplier.unwrap_or(1);
        CustomerEvent::StampsHeld(HeldVisit {
            quantity,
            limit,
            given_by,
            given_at,
            multiplier,
            amount_centavos,
            branch_id,
            picked_member_id,
        })
    }

    /// The events of a held visit that an owner approves.
    pub fn approved(
        Hold { held, visit }: Hold,
        business: &Business,
        card: &Customer,
        first: Moment,
    ) -> Vec<CustomerEvent> {
        let HeldVisit { multiplier, amount_centavos, branch_id, picked_member_id, .. } = visit;
        let as_given = Self {
            quantity: before_bonus(visit.quantity, multiplier),
            amount_centavos,
            given_at: visit.given_at.or(Some(held.at)),
            given_by: Some(visit.given_by),
            branch_id,
            picked_member_id,
        };
        as_given.counted(business, card, first, multiplier, Some(held))
    }

    fn multiplier(&self, business: &Business, now: DateTime<Utc>) -> Option<u32> {
        multiplier_at(business, visit_time(self.given_at, now))
    }

    fn counted(
        &self,
        business: &Business,
        card: &Customer,
        first: Moment,
        multiplier: Option<u32>,
        held: Option<HeldAt>,
    ) -> Vec<CustomerEvent> {
        let (mut events, mut card) = (Vec::new(), std::borrow::Cow::Borrowed(card));
        for Lapse { position, quantity, .. } in
            lapses_excused(business, &card, self.given_at, first.at)
        {
            let reversal = CustomerEvent::LapseReversed {
                position,
                quantity,
                balance: card.stamps + quantity,
            };
            card.to_mut().evolve(&reversal, first, business);
            events.push(reversal);
        }

        let quantity = self.quantity * multiplier.unwrap_or(1);
        let entry = Moment { position: first.position + events.len() as i64, ..first };
        events.push(CustomerEvent::StampsAdded {
            quantity,
            balance: card.stamps + i64::from(quantity),
            source: StampSource::Visit,
            given_at: self.given_at,
            given_by: self.given_by,
            multiplier,
            amount_centavos: self.amount_centavos,
            branch_id: self.branch_id,
            picked_member_id: self.picked_member_id,
            held,
        });
        events.extend(earned_gifts(business, &card, quantity, StampSource::Visit, entry));
        events
    }
}

/// A vote's stamps, with any gifts that they earn. `entry` is where and when the stamps go.
pub(crate) fn earned_by_voting(
    business: &Business,
    card: &Customer,
    quantity: u32,
    entry: Moment,
) -> Vec<CustomerEvent> {
    let stamps = CustomerEvent::StampsAdded {
        quantity,
        balance: card.stamps + i64::from(quantity),
        source: StampSource::Vote,
        given_at: None,
        given_by: None,
        multiplier: None,
        amount_centavos: None,
        branch_id: None,
        picked_member_id: None,
        held: None,
    };
    [vec![stamps], earned_gifts(business, card, quantity, StampSource::Vote, entry)].concat()
}

/// The stamps that a recorded visit was given as.
pub(crate) fn before_bonus(quantity: u32, multiplier: Option<u32>) -> u32 {
    quantity / multiplier.unwrap_or(1).max(1)
}

/// The quantity before any bonus, with the amount if that is what gave it. With neither, it is one.
pub(crate) fn earned_by(
    business: &Business,
    quantity: Option<u32>,
    amount_centavos: Option<u64>,
) -> Result<(u32, Option<u64>)> {
    match (amount_centavos.and_then(|amount| stamps_for(business, amount)), quantity) {
        (Some(stamps), _) if stamps > STAMPS_AT_ONCE_MAX.into() => {
            Err(Error::Field("amountCentavos", Invalid::Quantity))
        }
        (Some(stamps), _) => Ok((stamps as u32, amount_centavos)),
        (None, Some(quantity)) if quantity > STAMPS_AT_ONCE_MAX => {
            Err(Error::Field("quantity", Invalid::Quantity))
        }
        (None, Some(quantity)) => Ok((quantity, None)),
        (None, None) if amount_centavos.is_some() => Err(AMOUNT_NOT_ENABLED.into()),
        (None, None) => Ok((1, None)),
    }
}

/// `None` while stamps are not given by amount.
pub(crate) fn stamps_for(business: &Business, amount_centavos: u64) -> Option<u64> {
    amount_centavos.checked_div(business.program.centavos_per_stamp?.into())
}

/// The lapses that would not have happened had a late visit arrived in time, the latest first.
pub(crate) fn lapses_excused(
    business: &Business,
    card: &Customer,
    given_at: Option<DateTime<Utc>>,
    now: DateTime<Utc>,
) -> Vec<Lapse> {
    let came_in_time = |lapse: &&Lapse| {
        given_at.is_some() && business.local_date(visit_time(given_at, now)) <= lapse.last_day
    };
    card.lapses.iter().rev().take_while(came_in_time).copied().collect()
}

fn multiplier_at(business: &Business, time: DateTime<Utc>) -> Option<u32> {
    let bonuses = &business.program.bonuses;
    if bonuses.is_empty() {
        return None;
    }
    let local = time.with_timezone(&business.time_zone);
    let (weekday, minute) = (local.weekday(), local.hour() * 60 + local.minute());
    let applies = |bonus: &&Bonus| {
        let starts_on = |day: chrono::Weekday| bonus.weekdays.contains(&day.number_from_monday());
        let (has_started, has_ended) =
            (minute >= bonus.from.minutes(), minute >= bonus.to.minutes());
        if bonus.from < bonus.to {
            starts_on(weekday) && has_started && !has_ended
        } else {
            starts_on(weekday) && has_started || starts_on(weekday.pred()) && !has_ended
        }
    };
    bonuses.iter().filter(applies).map(|bonus| bonus.multiplier).max()
}

#[cfg(test)]
mod tests {
    use lealtad_domain::{
        program::{TypedBonus, parse_bonuses},
        testing::*,
    };

    use super::*;

    #[test]
    fn the_highest_bonus_applies_and_one_past_midnight_belongs_to_the_day_that_it_starts_on() {
        let bonus = |weekday, from: &str, to: &str, multiplier| TypedBonus {
            weekdays: vec![weekday],
            from: Some(from.to_owned()),
            to: Some(to.to_owned()),
            multiplier,
        };
        let mut business = ledger_of([registered()]).business;
        business.program.bonuses =
            parse_bonuses(vec![bonus(2, "", "", 2), bonus(2, "22:00", "02:00", 3)]).unwrap();

        // The 6th of January 2026 is a Tuesday.
        let at =
            |time| multiplier_at(&business, format!("2026-01-{time}:00-06:00").parse().unwrap());
        assert_eq!(
            ["05T23:59", "06T00:00", "06T21:59", "06T22:00", "07T01:59", "07T02:00"].map(at),
            [None, Some(2), Some(2), Some(3), Some(3), None]
        );
    }
}
