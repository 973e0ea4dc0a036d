//! Decides one batch. A few statements load what all its commands need, each command is decided in
//! memory in order, and a refused one has written nothing.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use async_trait::async_trait;
use lealtad_domain::{Command, Refusal, Stream, customer::CustomerCommand};
use lealtad_eventlog::{Actor, Append, BatchHandler, KeyRecord};
use uuid::Uuid;

use super::{Applied, Intent, Ledgers, Request};
use crate::{
    Contact, Error, Result,
    contacts::{self, Resolved},
};

pub(crate) struct Handler;

pub(super) struct Batch<'a> {
    pub append: &'a mut Append,
    pub ledgers: Ledgers,
    /// By business and the customer id that was asked for.
    contacts: HashMap<(Uuid, Uuid), Contact>,
    /// The businesses whose state is not at hand.
    unloaded: HashSet<Uuid>,
}

/// A refusal ends one command. A database failure ends the transaction.
pub(super) enum Stop {
    Command(Error),
    Batch(sqlx::Error),
}

#[async_trait]
impl BatchHandler for Handler {
    type Command = Arc<Request>;
    /// `None` when its business's snapshots must first be made again. Nothing was written.
    type Outcome = Option<Result<Applied>>;

    async fn handle(
        &self,
        append: &mut Append,
        requests: &[(Uuid, &Arc<Request>)],
    ) -> sqlx::Result<Vec<Self::Outcome>> {
        let mut batch = Batch::load(append, requests).await?;
        let mut outcomes = Vec::with_capacity(requests.len());
        for &(business_id, request) in requests {
            if batch.unloaded.contains(&business_id) {
                outcomes.push(None);
                continue;
            }
            outcomes.push(Some(match batch.run(business_id, request).await {
                Ok(applied) => Ok(applied),
                Err(Stop::Command(error)) => Err(error),
                Err(Stop::Batch(error)) => return Err(error),
            }));
        }
        batch.ledgers.save(batch.append);
        Ok(outcomes)
    }
}

impl<'a> Batch<'a> {
    async fn load(
        append: &'a mut Append,
        requests: &[(Uuid, &Arc<Request>)],
    ) -> sqlx::Result<Self> {
        let (mut keys, mut customer_ids, mut streams) = (Vec::new(), Vec::new(), Vec::new());
        for &(business_id, request) in requests {
            let Request { key, intent, .. } = &**request;
            keys.extend(key.as_ref().map(|key| (business_id, key)));
            customer_ids.extend(intent.customer_ids().map(|id| (business_id, id)));
            streams.push((business_id, Stream::Business));
            streams.extend(intent.reads_survey().then_some((business_id, Stream::Survey)));
        }
        append.load_keys(keys.into_iter()).await?;
        let mut contacts = HashMap::new();
        for Resolved { asked_id, contact } in
            contacts::by_ids(append.connection(), customer_ids).await?
        {
            streams.push((contact.business_id, contact.stream()));
            contacts.insert((contact.business_id, asked_id), contact);
        }
        let mut ledgers = Ledgers::default();
        let unloaded = ledgers.load_quickly(append, streams).await?;
        Ok(Self { append, ledgers, contacts, unloaded })
    }

    async fn run(&mut self, business_id: Uuid, request: &Request) -> Result<Applied, Stop> {
        let Request { key, intent, expected, .. } = request;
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
        self.require_editions(business_id, intent, expected).await?;
        let contact = self.apply(business_id, request).await?;
        if let Some(key) = key {
            let described = contact.as_ref().filter(|_| intent.holds_personal_data());
            self.append.remember(
                business_id,
                key,
                described.map(|contact| contact.stream().to_string()),
            );
        }
        Ok(self.applied(business_id, self.append.head(business_id).position, contact))
    }

    /// Returns the contact of the customer concerned, if there is one afterwards.
    async fn apply(
        &mut self,
        business_id: Uuid,
        request: &Request,
    ) -> Result<Option<Contact>, Stop> {
        let Request { actor, intent, .. } = request;
        match *intent {
            Intent::Business(ref command) => {
                self.perform(business_id, actor, Command::Business(command.clone()))?
            }
            Intent::Survey(ref changes) => {
                self.perform(business_id, actor, Command::Survey(changes.clone()))?
            }
            Intent::Settings(ref changes) => {
                self.change_settings(business_id, actor, changes).await?
            }
            Intent::Enroll(ref details) => {
                return self.enroll(business_id, actor, details).await.map(Some);
            }
            Intent::Edit(id, ref changes) => {
                self.edit(self.contact(business_id, id)?, actor, changes).await?
            }
            Intent::Card(id, CustomerCommand::DeleteCustomer) => {
                self.delete(self.contact(business_id, id)?, actor).await?
            }
            Intent::Card(id, ref command) => {
                let customer = self.contact(business_id, id)?.customer();
                self.perform(business_id, actor, Command::Customer(customer, command.clone()))?;
            }
            Intent::Reverse { customer_id, position, ref reason } => {
                self.reverse(self.contact(business_id, customer_id)?, actor, position, reason)
                    .await?;
            }
            Intent::Merge { customer_id, source_id } => {
                let [source, survivor] =
                    [source_id, customer_id].map(|id| self.contact(business_id, id));
                self.merge(source?, survivor?, actor).await?;
            }
        }
        Ok(intent.customer_id().and_then(|id| self.contact(business_id, id).ok()))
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
        Ok(Applied { is_repeat: true, ..self.applied(business_id, first_use.position, contact) })
    }

    pub fn contact(&self, business_id: Uuid, customer_id: Uuid) -> Result<Contact, Refusal> {
        self.contacts.get(&(business_id, customer_id)).cloned().ok_or(Refusal::CustomerNotFound)
    }

    pub fn perform(
        &mut self,
        business_id: Uuid,
        actor: &Actor,
        command: Command,
    ) -> Result<(), Refusal> {
        self.ledgers.perform(self.append, business_id, actor, &command)
    }

    /// Makes every id that led to `contact` lead to `successor` for the rest of the batch.
    pub fn replace_contact(&mut self, contact: &Contact, successor: Option<&Contact>) {
        self.contacts.retain(|_, known| {
            let is_it = known.customer_ref == contact.customer_ref;
            if let Some(successor) = successor.filter(|_| is_it) {
                *known = successor.clone();
            }
            !is_it || successor.is_some()
        });
    }

    fn applied(&self, business_id: Uuid, position: i64, contact: Option<Contact>) -> Applied {
        let ledger = self.ledgers.of(business_id);
        Applied {
            position,
            is_repeat: false,
            business: ledger.business.clone(),
            survey: ledger.survey.clone(),
            customer: contact.map(|contact| {
                let card = ledger.customer(contact.customer());
                (contact, card)
            }),
        }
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
