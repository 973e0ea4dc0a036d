use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{
    AccountId, CustomerId, Event,
    business::Business,
    customer::CustomerEvent,
    limits::STAMPS_AT_ONCE_MAX,
    values::{Invalid, Quantity},
};
use lealtad_eventlog::read;
use lealtad_pool::Pool;

use super::reverse_entry::record_reversal;
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    commands::{
        Applied, CardOf, Cardholder, Command, Fingerprint, Locked, Occasion, TheBusiness, object,
    },
    program::{Visit, lapses_excused, stamps_for},
    stored,
    team::{Tenure, TenureOf},
};

const AMOUNT_TOO_SMALL: Refusal =
    Refusal::conflict("amount_too_small", "Con ese monto no se alcanza un sello.");
const AMOUNT_NOT_ENABLED: Refusal =
    Refusal::conflict("amount_not_enabled", "Este negocio no da sellos por monto.");

/// One visit.
pub struct AddStamps {
    pub customer_id: CustomerId,
    /// Before any bonus. With no amount either, it is one.
    pub quantity: Option<Quantity>,
    /// It decides the quantity while stamps are given by amount.
    pub amount_centavos: Option<u64>,
    /// The device's time, when they were given earlier than they are sent.
    pub given_at: Option<DateTime<Utc>>,
    /// A member who gave them offline, and left them on a till when they were removed.
    pub given_by: Option<AccountId>,
}

type State = (Option<Tenure>, Business, Cardholder);

#[async_trait]
impl Command for AddStamps {
    type Reads = (Option<TenureOf>, TheBusiness, CardOf);

    fn right(&self) -> Right {
        if self.given_by.is_some() { Right::Manage } else { Right::Serve }
    }

    fn fingerprint(&self) -> Fingerprint {
        let stamps = object! { "quantity": self.quantity.map_or(1, Quantity::get), "given_at": self.given_at };
        let request = object! { "Card": (self.customer_id, object! { "AddStamps": stamps }) };
        // It is the same stamp whoever hands it in, so one that did arrive is not given again.
        request.and("amountCentavos", self.amount_centavos).under_key_of(self.given_by)
    }

    fn reads(&self) -> Self::Reads {
        (self.given_by.map(TenureOf), TheBusiness, CardOf(self.customer_id))
    }

    fn decide(&self, (giver, business, holder): &State, occasion: Occasion) -> Result<Vec<Event>> {
        if *giver == Some(Tenure::Never) {
            let stranger = Invalid::Format("Esa cuenta nunca fue parte de este negocio.");
            return Err(Error::Field("onBehalfOf", stranger));
        }
        let (quantity, amount_centavos) = self.earned(business)?;
        let visit = Visit {
            quantity,
            amount_centavos,
            given_at: self.given_at_by(occasion.now),
            given_by: self.given_by,
        };
        Ok(holder.events(visit.events(business, &holder.card, occasion.moment())))
    }

    fn entry_among(&self, events: &[Event]) -> Option<usize> {
        events.iter().position(|event| quantity_of(event).is_some())
    }

    async fn write_beside(
        &self,
        (_, before, holder): &State,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let now = business.now();
        for lapse in lapses_excused(before, &holder.card, self.given_at_by(now), now) {
            record_reversal(business, &holder.contact, lapse.position, "").await?;
        }
        Ok(())
    }
}

impl AddStamps {
    /// What an executed one really added, its bonus included.
    pub async fn stamps_given<T>(
        pool: &Pool,
        caller: &Caller,
        applied: &Applied<T>,
    ) -> Result<Option<u32>> {
        if !applied.is_repeat {
            return Ok(applied.events.iter().find_map(quantity_of));
        }
        caller.require(Right::Serve)?;
        let first_time = read::at_positions(pool, caller.business_id, &[applied.position]).await?;
        Ok(first_time.first().and_then(|recorded| quantity_of(&stored::decode(recorded).ok()?)))
    }

    /// The quantity, with the amount if that is what gave it.
    fn earned(&self, business: &Business) -> Result<(u32, Option<u64>)> {
        let by_amount = self.amount_centavos.and_then(|amount| stamps_for(business, amount));
        match (by_amount, self.quantity) {
            (Some(0), _) => Err(AMOUNT_TOO_SMALL.into()),
            (Some(stamps), _) if stamps > STAMPS_AT_ONCE_MAX.into() => {
                Err(Error::Field("amountCentavos", Invalid::Quantity))
            }
            (Some(stamps), _) => Ok((stamps as u32, self.amount_centavos)),
            (None, Some(quantity)) => Ok((quantity.get(), None)),
            (None, None) if self.amount_centavos.is_some() => Err(AMOUNT_NOT_ENABLED.into()),
            (None, None) => Ok((1, None)),
        }
    }

    /// A device's wrong clock is no reason to lose a stamp. Going through a count of milliseconds
    /// also does away with a leap second.
    fn given_at_by(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        DateTime::from_timestamp_millis(
            self.given_at?.timestamp_millis().min(now.timestamp_millis()).max(0),
        )
    }
}

fn quantity_of(event: &Event) -> Option<u32> {
    match *event {
        Event::Customer(_, CustomerEvent::StampsAdded { quantity, .. }) => Some(quantity),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;
    use lealtad_domain::{Ledger, customer::StampSource, values::Role};

    use super::*;
    use crate::commands::testing::*;

    fn add(quantity: i64) -> AddStamps {
        AddStamps {
            customer_id: CUSTOMER_ID,
            quantity: Quantity::parse(Some(quantity)).ok(),
            amount_centavos: None,
            given_at: None,
            given_by: None,
        }
    }

    fn with_giver(giver: Option<Tenure>) -> impl Fn(&Ledger) -> State {
        move |ledger| (giver, ledger.business.clone(), CardOf(CUSTOMER_ID).read(ledger))
    }

    fn one_stamp(given_at: Option<DateTime<Utc>>, given_by: Option<AccountId>) -> Event {
        CustomerEvent::StampsAdded {
            quantity: 1,
            balance: 1,
            source: StampSource::Visit,
            given_at,
            given_by,
            multiplier: None,
            amount_centavos: None,
        }
        .into()
    }

    #[test]
    fn a_full_card_can_still_be_stamped() {
        given([registered(), enrolled(), stamped(10, 10)])
            .when_reading(add(3), with_giver(None))
            .then([stamped(3, 13)]);
    }

    #[test]
    fn a_business_over_its_plan_can_still_stamp() {
        given([registered(), enrolled()])
            .and(others_enrolled(101))
            .when_reading(add(1), with_giver(None))
            .then([stamped(1, 1)]);
    }

    #[test]
    fn a_device_time_is_kept_but_never_in_the_future() {
        let hour = TimeDelta::hours(1);
        for (sent, kept) in [(now() - hour, now() - hour), (now() + hour, now())] {
            given([registered(), enrolled()])
                .when_reading(AddStamps { given_at: Some(sent), ..add(1) }, with_giver(None))
                .then([one_stamp(Some(kept), None)]);
        }
    }

    #[test]
    fn only_an_owner_hands_in_stamps_and_only_for_someone_who_was_a_member() {
        let hand_in = |role, tenure| {
            let stamps = AddStamps { given_by: Some(MEMBER), ..add(1) };
            given([registered(), enrolled()])
                .by(member(role))
                .when_reading(stamps, with_giver(Some(tenure)))
        };
        hand_in(Role::Owner, Tenure::Former).then([one_stamp(None, Some(MEMBER))]);
        hand_in(Role::Cashier, Tenure::Former).then_fails(Error::Forbidden);
        let stranger = Invalid::Format("Esa cuenta nunca fue parte de este negocio.");
        hand_in(Role::Owner, Tenure::Never).then_fails(Error::Field("onBehalfOf", stranger));
    }

    #[test]
    fn the_fingerprint_does_not_depend_on_who_hands_it_in() {
        for given_by in [None, Some(MEMBER)] {
            assert_eq!(
                fingerprint_of(&AddStamps { given_by, ..add(2) }),
                r#"{"Card":["ID",{"AddStamps":{"quantity":2,"given_at":null}}]}"#
            );
        }
    }
}
