use chrono::{DateTime, Utc};
use lealtad_domain::{
    AccountId, CustomerId, Event,
    customer::{CustomerEvent, StampSource},
    values::{Invalid, Quantity},
};

use crate::{
    Error, Result,
    access::Right,
    commands::{CardOf, Cardholder, Command, Fingerprint, Occasion, object},
    team::{Tenure, TenureOf},
};

pub struct AddStamps {
    pub customer_id: CustomerId,
    pub quantity: Quantity,
    /// The device's time, when they were given earlier than they are sent.
    pub given_at: Option<DateTime<Utc>>,
    /// A member who gave them offline, and left them on a till when they were removed.
    pub given_by: Option<AccountId>,
}

impl Command for AddStamps {
    type Reads = (Option<TenureOf>, CardOf);

    fn right(&self) -> Right {
        if self.given_by.is_some() { Right::Manage } else { Right::Serve }
    }

    fn fingerprint(&self) -> Fingerprint {
        let stamps = object! { "quantity": self.quantity, "given_at": self.given_at };
        // It is the same stamp whoever hands it in, so one that did arrive is not given again.
        object! { "Card": (self.customer_id, object! { "AddStamps": stamps }) }
            .under_key_of(self.given_by)
    }

    fn reads(&self) -> Self::Reads {
        (self.given_by.map(TenureOf), CardOf(self.customer_id))
    }

    fn decide(
        &self,
        (giver, holder): &(Option<Tenure>, Cardholder),
        occasion: Occasion,
    ) -> Result<Vec<Event>> {
        if *giver == Some(Tenure::Never) {
            let stranger = Invalid::Format("Esa cuenta nunca fue parte de este negocio.");
            return Err(Error::Field("onBehalfOf", stranger));
        }
        Ok(vec![holder.event(CustomerEvent::StampsAdded {
            quantity: self.quantity.get(),
            balance: holder.card.stamps + i64::from(self.quantity.get()),
            source: StampSource::Visit,
            given_at: self.given_at.and_then(|time| no_later_than(occasion.now, time)),
            given_by: self.given_by,
        })])
    }
}

/// A device's wrong clock is no reason to lose a stamp. Going through a count of milliseconds also
/// does away with a leap second.
fn no_later_than(now: DateTime<Utc>, time: DateTime<Utc>) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(time.timestamp_millis().min(now.timestamp_millis()).max(0))
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;
    use lealtad_domain::{Ledger, values::Role};

    use super::*;
    use crate::commands::testing::*;

    fn add(quantity: i64) -> AddStamps {
        AddStamps {
            customer_id: CUSTOMER_ID,
            quantity: Quantity::parse(Some(quantity)).unwrap(),
            given_at: None,
            given_by: None,
        }
    }

    fn with_giver(giver: Option<Tenure>) -> impl Fn(&Ledger) -> (Option<Tenure>, Cardholder) {
        move |ledger| (giver, CardOf(CUSTOMER_ID).read(ledger))
    }

    fn one_stamp(given_at: Option<DateTime<Utc>>, given_by: Option<AccountId>) -> Event {
        CustomerEvent::StampsAdded {
            quantity: 1,
            balance: 1,
            source: StampSource::Visit,
            given_at,
            given_by,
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
