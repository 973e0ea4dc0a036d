//! What the commands of one transaction share. A few statements fetch what they all want, and each
//! then sees what the ones before it did.

use foldhash::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use lealtad_domain::{
    BusinessId, CustomerId, CustomerRef, Event, Moment, Stream, business::Business,
    customer::Customer, survey::Survey,
};
use lealtad_eventlog::{Actor, Append};
use lealtad_pool::Connection;

use super::{
    EVERY_CUSTOMER, Ledgers,
    remembered::Remembered,
    tables::{BatchTable, Tables},
};
use crate::{
    Contact, Error, Refusal,
    access::{ActorKind, Grant},
    contacts,
};

/// What the commands of a batch ask to have fetched together. That only saves time: anything else is
/// fetched when it is read.
pub struct Wanted {
    /// Of the command that is asking.
    business_id: BusinessId,
    streams: Vec<(BusinessId, Stream)>,
    cards: Vec<(BusinessId, CustomerId)>,
    phones: Vec<(BusinessId, String)>,
    tables: Tables,
}

pub(super) struct Batch<'a> {
    append: &'a mut Append,
    ledgers: Ledgers,
    /// By the id that was asked for, which may be that of a card merged away.
    contacts: HashMap<(BusinessId, CustomerId), Option<Contact>>,
    /// Who had each phone when the batch began.
    phones: HashMap<(BusinessId, String), CustomerId>,
    tables: Tables,
    /// The businesses whose snapshots must first be made again.
    unloaded: HashSet<BusinessId>,
}

/// One business of a batch, whose log is locked.
pub struct Locked<'b, 'a> {
    pub id: BusinessId,
    /// Of the command that is running.
    pub(crate) grant: Grant,
    batch: &'b mut Batch<'a>,
    /// What the calendar has done to the cards that were read, and no job has written yet.
    overdue: Vec<Event>,
    /// The running command's own events, once it has decided.
    pub(super) decided: Vec<Event>,
}

/// A refusal ends one command. A database failure ends the transaction.
pub enum Stop {
    Command(Error),
    Batch(sqlx::Error),
}

impl Wanted {
    pub(super) fn nothing() -> Self {
        let (streams, cards, phones, tables) = Default::default();
        Self { business_id: BusinessId::PLATFORM, streams, cards, phones, tables }
    }

    pub(super) fn turn_to(&mut self, business_id: BusinessId) {
        self.business_id = business_id;
        self.streams.push((business_id, Stream::Business));
    }

    pub(super) fn survey(&mut self) {
        self.streams.push((self.business_id, Stream::Survey));
    }

    pub(super) fn card(&mut self, id: CustomerId) {
        self.cards.push((self.business_id, id));
    }

    pub(super) fn phone(&mut self, phone: &str) {
        self.phones.push((self.business_id, phone.to_owned()));
    }

    /// With the business that is asking.
    pub(crate) fn table<T: BatchTable + Default>(&mut self) -> (&mut T, BusinessId) {
        (self.tables.get(), self.business_id)
    }
}

impl<'a> Batch<'a> {
    pub async fn load(
        append: &'a mut Append,
        wanted: Wanted,
        remembered: &Remembered,
    ) -> sqlx::Result<Self> {
        let Wanted { mut streams, mut cards, phones, mut tables, .. } = wanted;
        cards.dedup();
        tables.fetch(append.connection()).await?;
        let mut found = contacts::by_ids(append.connection(), &cards).await?;
        let holders = contacts::by_phones(append.connection(), &phones).await?;
        let phones =
            holders.iter().map(|it| ((it.business_id, it.phone.clone()), it.customer_id)).collect();
        found.extend(holders.into_iter().map(|it| ((it.business_id, it.customer_id), it)));
        streams.extend(found.values().map(|contact| (contact.business_id, contact.stream())));

        let mut contacts: HashMap<_, _> = cards.into_iter().map(|card| (card, None)).collect();
        contacts.extend(found.into_iter().map(|(card, contact)| (card, Some(contact))));
        let mut ledgers = Ledgers::recalled(remembered, append, streams.iter().map(|&(id, _)| id));
        let unloaded = ledgers.load_quickly(append, streams).await?;
        Ok(Self { append, ledgers, contacts, phones, tables, unloaded })
    }

    pub fn business(&mut self, id: BusinessId, grant: Grant) -> Option<Locked<'_, 'a>> {
        (!self.unloaded.contains(&id)).then_some(Locked {
            id,
            grant,
            batch: self,
            overdue: Vec::new(),
            decided: Vec::new(),
        })
    }

    pub async fn save(mut self, remembered: &Remembered) -> sqlx::Result<()> {
        self.ledgers.save(self.append);
        for (id, business) in
            self.ledgers.into_businesses().filter(|(id, _)| !self.unloaded.contains(id))
        {
            remembered.keep(self.append.head(id), business);
        }
        self.tables.write(self.append.connection()).await
    }
}

impl Locked<'_, '_> {
    pub(crate) fn append(&mut self) -> &mut Append {
        self.batch.append
    }

    pub(crate) fn connection(&mut self) -> &mut Connection {
        self.batch.append.connection()
    }

    pub(crate) fn now(&self) -> DateTime<Utc> {
        self.batch.append.now(self.id)
    }

    /// In `write_beside`, that of the command's last event.
    pub(crate) fn last_position(&self) -> i64 {
        self.batch.append.head(self.id).position
    }

    /// In `write_beside`, the command's events with their positions.
    pub(crate) fn decided(&self) -> impl Iterator<Item = (i64, &Event)> {
        (self.last_position() + 1 - self.decided.len() as i64..).zip(&self.decided)
    }

    /// Writes a contact, new or changed. Every id that led to it goes on doing so.
    pub(crate) async fn insert_contact(&mut self, contact: &Contact) -> sqlx::Result<()> {
        contacts::insert(self.connection(), &[contact]).await?;
        self.redirect(contact.customer_ref, Some(contact));
        self.assume_contact(contact.customer_id, Some(contact.clone()));
        Ok(())
    }

    pub(crate) async fn replace_contact(&mut self, changed: &Contact) -> sqlx::Result<()> {
        changed.remove(self.connection()).await?;
        self.insert_contact(changed).await
    }

    /// Removes a contact, with every digest of a request that may have held it.
    pub(crate) async fn erase_contact(
        &mut self,
        contact: &Contact,
        successor: Option<&Contact>,
    ) -> sqlx::Result<()> {
        self.redirect(contact.customer_ref, successor);
        contact.remove(self.connection()).await?;
        self.batch.append.erase_digests(self.id, &contact.stream().to_string()).await?;
        self.batch.append.erase_digests(self.id, EVERY_CUSTOMER).await
    }

    pub(crate) async fn contact(
        &mut self,
        customer_id: CustomerId,
    ) -> sqlx::Result<Option<Contact>> {
        if let Some(known) = self.batch.contacts.get(&(self.id, customer_id)) {
            return Ok(known.clone());
        }
        let contact = contacts::by_id(self.batch.append.connection(), self.id, customer_id).await?;
        self.assume_contact(customer_id, contact.clone());
        Ok(contact)
    }

    pub(super) async fn holder_of(&mut self, phone: &str) -> sqlx::Result<Option<Contact>> {
        let wanted = (self.id, phone.to_owned());
        let earlier = self
            .batch
            .phones
            .get(&wanted)
            .and_then(|&id| self.batch.contacts.get(&(self.id, id))?.clone());
        match earlier.filter(|contact| contact.phone == phone) {
            None => Ok(contacts::by_phones(self.connection(), &[wanted]).await?.pop()),
            holder => Ok(holder),
        }
    }

    pub(crate) fn table<T: BatchTable + Default>(&mut self) -> (&mut T, &mut Connection) {
        (self.batch.tables.get(), self.batch.append.connection())
    }

    /// Makes an id lead to this contact for the rest of the batch.
    pub(super) fn assume_contact(&mut self, customer_id: CustomerId, contact: Option<Contact>) {
        self.batch.contacts.insert((self.id, customer_id), contact);
    }

    pub(crate) async fn state(&mut self) -> sqlx::Result<&Business> {
        self.batch.ledgers.business(self.batch.append, self.id).await
    }

    pub(super) async fn survey(&mut self) -> sqlx::Result<Survey> {
        self.batch.ledgers.survey(self.batch.append, self.id).await.cloned()
    }

    /// Spares each of these cards a statement of its own.
    pub(super) async fn fetch_cards(
        &mut self,
        cards: impl Iterator<Item = CustomerRef>,
    ) -> sqlx::Result<()> {
        let streams = cards.map(|card| (self.id, Stream::Customer(card))).collect();
        self.batch.ledgers.load(self.batch.append, streams).await
    }

    /// With any lapse that is due, so that no command depends on the daily job being on time.
    pub(crate) async fn card(&mut self, customer: CustomerRef) -> sqlx::Result<Customer> {
        let moment = Moment { position: self.next_position(), at: self.now() };
        let Batch { append, ledgers, .. } = self.batch;
        let mut card = ledgers.card(append, self.id, customer).await?;
        let business = ledgers.business(append, self.id).await?;
        if let Some(lapse) = card.lapse_due(business.expiry(), moment.at) {
            card.evolve(&lapse, moment, business);
            let lapse = Event::Customer(customer, lapse);
            if !self.overdue.contains(&lapse) {
                self.overdue.push(lapse);
            }
        }
        Ok(card)
    }

    /// Whether an earlier command of this batch may have added to the card's stream.
    pub(crate) fn has_changed(&self, customer: CustomerRef) -> bool {
        self.batch.ledgers.has_changed(self.id, Stream::Customer(customer))
    }

    pub(super) fn next_position(&self) -> i64 {
        self.batch.append.head(self.id).position + 1 + self.overdue.len() as i64
    }

    /// What was overdue goes first, as the scheduler's.
    pub(super) async fn push(&mut self, actor: &Actor, events: &[Event]) -> sqlx::Result<()> {
        let (Batch { append, ledgers, .. }, overdue) =
            (&mut *self.batch, std::mem::take(&mut self.overdue));
        ledgers.push(append, self.id, &ActorKind::Scheduler.acting_as(None), &overdue).await?;
        ledgers.push(append, self.id, actor, events).await
    }

    fn redirect(&mut self, from: CustomerRef, to: Option<&Contact>) {
        for known in self.batch.contacts.values_mut() {
            if known.as_ref().is_some_and(|contact| contact.customer_ref == from) {
                *known = to.cloned();
            }
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Command(error)
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Command(refusal.into())
    }
}

impl From<sqlx::Error> for Stop {
    fn from(error: sqlx::Error) -> Self {
        Self::Batch(error)
    }
}
