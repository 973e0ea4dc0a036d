//! One command on its way through a batch.

use std::{any::Any, sync::Arc};

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerId, Event, Stream};
use lealtad_eventlog::{Append, BatchHandler, IdempotencyKey, KeyRecord};

use super::{Command, Locked, Occasion, Read, Stop, Wanted, batch::Batch, remembered::Remembered};
use crate::{
    Error, Refusal, Result,
    access::{ActorKind, Caller, Grant},
    contacts,
};

/// The position of a command's entry, and what its caller asked to see afterwards.
pub struct Applied<State> {
    /// Its key had been used, so nothing was written. The position is then the first success's, and
    /// the state is as it is now.
    pub is_repeat: bool,
    pub position: i64,
    /// The time as of which the state stands.
    pub at: DateTime<Utc>,
    /// None for a repeat.
    pub events: Vec<Event>,
    pub state: State,
}

pub(super) struct Request<C, R> {
    command: C,
    answer: R,
    grant: Grant,
    key: Option<IdempotencyKey>,
    /// Whose details the key's digest covers.
    about: Option<CustomerId>,
}

/// A [`Request`] of any command, so that one batch can hold all kinds.
#[async_trait]
pub(super) trait AnyRequest: Send + Sync {
    fn grant(&self) -> Grant;

    fn key(&self) -> Option<&IdempotencyKey>;
    fn want(&self, wanted: &mut Wanted);
    /// Returns its [`Applied`].
    async fn run(&self, business: &mut Locked<'_, '_>) -> Result<Box<dyn Any + Send>, Stop>;
}

#[derive(Default)]
pub(super) struct RunInOrder(Remembered);

impl<C: Command, R: Read> Request<C, R> {
    pub fn new(caller: &Caller, command: C, answer: R) -> Result<Self> {
        let grant = caller.require(command.right())?;
        let keyed = caller.idempotency_key.as_ref().map(|key| {
            let fingerprint = command.fingerprint();
            (fingerprint.with_key(key, &grant.key_holder()), fingerprint.about)
        });
        let (key, about) = keyed.unzip();
        Ok(Self { command, answer, grant, key, about: about.flatten() })
    }

    async fn apply(&self, business: &mut Locked<'_, '_>) -> Result<(i64, Vec<Event>), Stop> {
        if self.command.right().is_for_the_counter()
            && business.state().await?.ownership.closed_at.is_some()
        {
            return Err(match self.grant.kind() {
                ActorKind::Visitor => Error::BusinessNotFound.into(),
                _ => Refusal::BUSINESS_CLOSED.into(),
            });
        }
        let state = self.command.reads().load(business).await?;
        let occasion =
            Occasion { now: business.now(), position: business.next_position(), grant: self.grant };
        let events = self.command.decide(&state, occasion)?;
        business.push(&self.grant.actor(), &events).await?;
        business.decided = events;
        self.command.write_beside(&state, business).await?;
        let events = std::mem::take(&mut business.decided);

        let entry = self.command.entry_among(&events).map(|index| occasion.position + index as i64);
        let position = entry.unwrap_or(business.next_position() - 1);
        if let Some(key) = &self.key {
            use_up(business, key, position, self.about).await?;
        }
        Ok((position, events))
    }
}

#[async_trait]
impl<C: Command, R: Read> AnyRequest for Request<C, R> {
    fn grant(&self) -> Grant {
        self.grant
    }

    fn key(&self) -> Option<&IdempotencyKey> {
        self.key.as_ref()
    }

    fn want(&self, wanted: &mut Wanted) {
        self.command.reads().want(wanted);
        self.answer.want(wanted);
    }

    async fn run(&self, business: &mut Locked<'_, '_>) -> Result<Box<dyn Any + Send>, Stop> {
        let first_position = repeated(business, self.key.as_ref(), self.about).await?;
        let (position, events) = match first_position {
            Some(position) => (position, Vec::new()),
            None => self.apply(business).await?,
        };
        let state = self.answer.load(business).await?;
        Ok(Box::new(Applied {
            is_repeat: first_position.is_some(),
            position,
            at: business.now(),
            events,
            state,
        }))
    }
}

#[async_trait]
impl BatchHandler for RunInOrder {
    type Command = Arc<dyn AnyRequest>;
    /// `None` when its business's snapshots must first be made again. Nothing was written.
    type Outcome = Option<Result<Box<dyn Any + Send>>>;

    async fn handle(
        &self,
        append: &mut Append,
        requests: &[(BusinessId, &Self::Command)],
    ) -> sqlx::Result<Vec<Self::Outcome>> {
        let keys: Vec<_> =
            requests.iter().filter_map(|&(id, request)| Some((id, request.key()?))).collect();
        append.load_keys(keys.into_iter()).await?;
        let mut wanted = Wanted::nothing();
        for &(business_id, request) in requests {
            wanted.turn_to(business_id);
            request.want(&mut wanted);
        }
        let mut batch = Batch::load(append, wanted, &self.0).await?;

        let mut outcomes = Vec::with_capacity(requests.len());
        for &(business_id, request) in requests {
            let Some(mut business) = batch.business(business_id, request.grant()) else {
                outcomes.push(None);
                continue;
            };
            outcomes.push(Some(match request.run(&mut business).await {
                Ok(applied) => Ok(applied),
                Err(Stop::Command(error)) => Err(error),
                Err(Stop::Batch(error)) => return Err(error),
            }));
        }
        batch.save(&self.0).await?;
        Ok(outcomes)
    }
}

/// The position at which the key's first use left the log, if it has had one.
async fn repeated(
    business: &mut Locked<'_, '_>,
    key: Option<&IdempotencyKey>,
    about: Option<CustomerId>,
) -> Result<Option<i64>, Stop> {
    let (Some(key), business_id) = (key, business.id) else { return Ok(None) };
    let Some(first_use) = business.append().first_use(business_id, key).cloned() else {
        return Ok(None);
    };
    match (key.repeats(&first_use), about) {
        (Some(true), Some(customer_id)) => {
            recall_customer(business, customer_id, &first_use).await?
        }
        (Some(true), None) => {}
        // The digest was erased with the customer whom it described.
        (None, Some(_)) => return Err(Refusal::CUSTOMER_NOT_FOUND.into()),
        _ => return Err(Error::KeyReused.into()),
    }
    Ok(Some(first_use.position))
}

/// A repeated enrolment comes with a new id, which must lead to the customer that the first one made.
async fn recall_customer(
    business: &mut Locked<'_, '_>,
    customer_id: CustomerId,
    first_use: &KeyRecord,
) -> sqlx::Result<()> {
    let stream = first_use.personal_stream.as_ref().and_then(|name| name.parse().ok());
    if let Some(Stream::Customer(customer)) = stream {
        let business_id = business.id;
        let found = contacts::by_refs(business.connection(), business_id, &[customer]).await?;
        business.assume_contact(customer_id, found.into_values().next());
    }
    Ok(())
}

async fn use_up(
    business: &mut Locked<'_, '_>,
    key: &IdempotencyKey,
    position: i64,
    about: Option<CustomerId>,
) -> sqlx::Result<()> {
    let described = match about {
        Some(customer_id) => business.contact(customer_id).await?,
        None => None,
    };
    let (business_id, stream) =
        (business.id, described.map(|contact| contact.stream().to_string()));
    business.append().remember(business_id, key, position, stream);
    Ok(())
}
