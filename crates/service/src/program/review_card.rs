use lealtad_domain::{CustomerId, Event, business::Business};

use super::gifts::birthday_gift;
use crate::{
    Result,
    access::Right,
    commands::{CardOf, Cardholder, Command, Fingerprint, Occasion, TheBusiness},
};

/// Brings a card up to date with the calendar. Any command writes a lapse that is due, so this has
/// only the birthday to decide.
pub struct ReviewCard {
    pub customer_id: CustomerId,
}

impl Command for ReviewCard {
    type Reads = (TheBusiness, CardOf);

    fn right(&self) -> Right {
        Right::KeepTime
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("ReviewCard", self.customer_id))
    }

    fn reads(&self) -> Self::Reads {
        (TheBusiness, CardOf(self.customer_id))
    }

    fn decide(
        &self,
        (business, holder): &(Business, Cardholder),
        occasion: Occasion,
    ) -> Result<Vec<Event>> {
        let birthday = holder.contact.birthday.as_deref();
        let gift = birthday.and_then(|birthday| {
            birthday_gift(business, &holder.card, birthday, occasion.moment())
        });
        Ok(holder.events(gift))
    }
}
