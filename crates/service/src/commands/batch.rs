//! Decides one batch. A few statements load what all its commands need, each command is decided in
//! memory in order, and a refused one has written nothing.

use std::collections::HashMap;

use async_trait::async_trait;
use lealtad_domain::{Command, Refusal, Stream, customer::CustomerCommand};
use lealtad_eventlog::{Append, BatchHandler, KeyRecord};
use uuid::Uuid;

use super::{Applied, Intent, Ledgers, Request};
use crate::{Contact, Error, Result, contacts};

pub(crate) struct Handler;

struct Batch<'a> {
    append: &'a mut Append,
    ledgers: Ledgers,
    /// By business and customer id.
    contacts: HashMap<(Uuid, Uuid), Contact>,
}

/// A refusal ends one command. A database failure ends the transaction.
enum Stop {
    Command(Error),
    Batch(sqlx::Error),
}

#[async_trait]
impl BatchHandler for Handler {
    type Command = Request;
    type Outcome = Result<Applied>;

    async fn handle(
        &self,
        append: &mut Append,
        requests: &[(Uuid, &Request)],
    ) -> sqlx::Result<Vec<Result<Applied>>> {
        let mut batch = Batch::load(append, requests).await?;
        let mut outcomes = Vec::with_capacity(requests.len());
        for &(business_id, request) in requests {
            outcomes.push(match batch.run(business_id, request).await {
                Ok(applied) => Ok(applied),
                Err(Stop::Command(error)) => Err(error),
                Err(Stop::Batch(error)) => return Err(error),
            });
        }
        batch.ledgers.save(batch.append);
        Ok(outcomes)
    }
}

impl<'a> Batch<'a> {
    async fn load(append: &'a mut Append, requests: &[(Uuid, &Request)]) -> sqlx::Result<Self> {
        let (mut keys, mut customer_ids, mut streams) = (Vec::new(), Vec::new(), Vec::new());
        for &(business_id, Request { key, intent, .. }) in requests {
            keys.extend(key.as_ref().map(|key| (business_id, key)));
            customer_ids.extend(intent.customer_id().map(|id| (business_id, id)));
            streams.push((business_id, Stream::Business));
            streams.extend(intent.reads_survey().then_some((business_id, Stream::Survey)));
        }
        append.load_keys(keys.into_iter()).await?;
        let mut contacts = HashMap::new();
        for contact in contacts::by_ids(append.connection(), customer_ids).await? {
            streams.push((contact.business_id, Stream::Customer(contact.customer())));
            contacts.insert((contact.business_id, contact.customer_id), contact);
        }
        let mut ledgers = Ledgers::default();
        ledgers.load(append, streams).await?;
        Ok(Self { append, ledgers, contacts })
    }

    async fn run(&mut self, business_id: Uuid, request: &Request) -> Result<Applied, Stop> {
        let Request { key, intent, .. } = request;
        if let Some(key) = key
            && let Some(first_use) = self.append.first_use(business_id, key).cloned()
        {
            return match key.repeats(&first_use) {
                Some(true) => self.repeat(business_id, intent, first_use).await,
                // The digest was erased with the customer whom it described.
                None if intent.holds_personal_data() => Err(Refusal::CustomerNotFound.into()),
                _ => Err(Stop::Command(Error::KeyReused)),
            };
        }
        let contact = self.apply(business_id, request).await?;
        if let Some(key) = key {
            let described = contact.as_ref().filter(|_| intent.holds_personal_data());
            self.append.remember(business_id, key, described.map(stream_name));
        }
        Ok(self.applied(business_id, self.append.head(business_id).position, contact))
    }

    /// Returns the contact of the customer concerned, if there is one afterwards.
    async fn apply(
        &mut self,
        business_id: Uuid,
        Request { actor, intent, .. }: &Request,
    ) -> Result<Option<Contact>, Stop> {
        let (events, contact) = match intent {
            Intent::Business(command) => {
                (self.decide(business_id, &Command::Business(command.clone()))?, None)
            }
            Intent::Survey(changes) => {
                (self.decide(business_id, &Command::Survey(changes.clone()))?, None)
            }
            Intent::Enroll(details) => {
                let contact = Contact::new(business_id, details.clone());
                (self.enroll(&contact).await?, Some(contact))
            }
            Intent::Edit(id, changes) => {
                let before = self.contact(business_id, *id)?;
                let after = before.with(changes.clone());
                (self.edit(&before, &after).await?, Some(after))
            }
            Intent::Card(id, command) => {
                let contact = self.contact(business_id, *id)?;
                let events = self.decide_for(&contact, command.clone())?;
                if matches!(command, CustomerCommand::DeleteCustomer) {
                    self.erase(&contact).await?;
                    (events, None)
                } else {
                    (events, Some(contact))
                }
            }
        };
        self.ledgers.record(self.append, business_id, actor, &events);
        Ok(contact)
    }

    async fn enroll(&mut self, contact: &Contact) -> Result<Events, Stop> {
        let decision = self.decide_for(contact, CustomerCommand::EnrollCustomer);
        let connection = self.append.connection();
        // Someone who is already in hears that, even when the plan is full.
        let is_taken = match decision {
            Ok(_) => !contact.insert(connection).await?,
            Err(_) => contact.shares_phone(connection).await?,
        };
        if is_taken { Err(Stop::Command(Error::PhoneTaken)) } else { Ok(decision?) }
    }

    async fn edit(&mut self, before: &Contact, after: &Contact) -> Result<Events, Stop> {
        let change = CustomerCommand::ChangeDetails(before.fields_unlike(after));
        let events = self.decide_for(before, change)?;
        let connection = self.append.connection();
        if after.shares_phone(connection).await? {
            return Err(Stop::Command(Error::PhoneTaken));
        }
        before.erase(connection).await?;
        after.insert(connection).await?;
        self.contacts.insert((after.business_id, after.customer_id), after.clone());
        Ok(events)
    }

    async fn erase(&mut self, contact: &Contact) -> sqlx::Result<()> {
        self.contacts.remove(&(contact.business_id, contact.customer_id));
        contact.erase(self.append.connection()).await?;
        self.append.erase_digests(contact.business_id, &stream_name(contact)).await
    }

    /// The first success's position, with things as they are now.
    async fn repeat(
        &mut self,
        business_id: Uuid,
        intent: &Intent,
        first_use: KeyRecord,
    ) -> Result<Applied, Stop> {
        let described = first_use.personal_stream.and_then(|name| name.parse::<Stream>().ok());
        let contact = match described.and_then(Stream::customer) {
            Some(customer) => {
                let stream = (business_id, Stream::Customer(customer));
                self.ledgers.load(self.append, vec![stream]).await?;
                let refs = [customer.0];
                let found = contacts::by_refs(self.append.connection(), business_id, &refs);
                found.await?.into_values().next()
            }
            None => intent.customer_id().and_then(|id| self.contact(business_id, id).ok()),
        };
        Ok(self.applied(business_id, first_use.position, contact))
    }

    fn contact(&self, business_id: Uuid, customer_id: Uuid) -> Result<Contact, Refusal> {
        self.contacts.get(&(business_id, customer_id)).cloned().ok_or(Refusal::CustomerNotFound)
    }

    fn decide(&self, business_id: Uuid, command: &Command) -> Result<Events, Refusal> {
        self.ledgers.of(business_id).decide(command, self.append.now(business_id))
    }

    fn decide_for(&self, contact: &Contact, command: CustomerCommand) -> Result<Events, Refusal> {
        self.decide(contact.business_id, &Command::Customer(contact.customer(), command))
    }

    fn applied(&self, business_id: Uuid, position: i64, contact: Option<Contact>) -> Applied {
        let ledger = self.ledgers.of(business_id);
        Applied {
            position,
            business: ledger.business.clone(),
            survey: ledger.survey.clone(),
            customer: contact.map(|contact| {
                let card = ledger.customer(contact.customer());
                (contact, card)
            }),
        }
    }
}

type Events = Vec<lealtad_domain::Event>;

fn stream_name(contact: &Contact) -> String {
    Stream::Customer(contact.customer()).to_string()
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
