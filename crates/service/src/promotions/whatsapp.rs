//! Those who consent and cannot be pushed to. An owner writes to each herself, and marks that she has.

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{CustomerId, CustomerRef, Event, PromotionId, promotion::Channel};
use lealtad_pool::Pool;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::mailing::{Blocker, Mailing, Recipient, State, TheMailing};
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    commands::{Command, Commands, Fingerprint, Locked, Occasion},
    contacts,
};

const PAGE_CONTACTS: usize = 25;
/// Two people can work through one list, and only the first may write.
const ALREADY_CONTACTED: Refusal =
    Refusal::conflict("already_contacted", "Alguien más ya le escribió.");

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WhatsAppContact {
    customer_id: Uuid,
    name: String,
    phone: String,
    /// The whole message for this person.
    text: String,
    #[schema(required)]
    contacted_at: Option<DateTime<Utc>>,
    #[schema(required)]
    blocked_by: Option<Blocker>,
}

/// Marking is what counts for the week's rest and grants the gift. Unmarking takes back neither.
struct MarkContacted {
    mailing: TheMailing,
    customer_id: CustomerId,
    is_contacted: bool,
}

/// A page, and the cursor of the next.
pub async fn whatsapp_list(
    pool: &Pool,
    commands: &Commands,
    caller: &Caller,
    promotion_id: PromotionId,
    are_contacted: bool,
    cursor: Option<Uuid>,
) -> Result<(Vec<WhatsAppContact>, Option<Uuid>)> {
    caller.require(Right::Manage)?;
    let cards = sqlx::query_scalar!(
        "select ref from promotion_recipients r where (business_id, promotion_id) = ($1, $2) and state = $3 and ref > $4
           and (select true from contacts c where (c.business_id, c.ref) = ($1, r.ref))
           and seen_at = (select max(seen_at) from promotion_recipients
           where (business_id, promotion_id, ref) = ($1, $2, r.ref))
         order by ref limit $5",
        caller.business_id.0,
        promotion_id.0,
        <&str>::from(state_of(are_contacted)),
        cursor.unwrap_or_default(),
        PAGE_CONTACTS as i64 + 1,
    );
    let cards = cards.fetch_all(pool).await?;
    let next = (cards.len() > PAGE_CONTACTS).then(|| cards[PAGE_CONTACTS - 1]);
    let cards = cards.into_iter().take(PAGE_CONTACTS).map(CustomerRef).collect();
    let mailing =
        commands.look(caller, Right::Manage, TheMailing { promotion_id, cards }).await?.state;
    Ok((listed(&mailing).collect(), next))
}

pub async fn mark_contacted(
    pool: &Pool,
    commands: &Commands,
    caller: &Caller,
    promotion_id: PromotionId,
    customer_id: CustomerId,
    is_contacted: bool,
) -> Result<WhatsAppContact> {
    caller.require(Right::Manage)?;
    let contact = contacts::by_id(pool, caller.business_id, customer_id)
        .await?
        .ok_or(Refusal::CUSTOMER_NOT_FOUND)?;
    let mailing = TheMailing { promotion_id, cards: vec![contact.customer_ref] };
    let mark = MarkContacted { mailing: mailing.clone(), customer_id, is_contacted };
    let mailing = commands.execute(caller, mark, mailing).await?.state;
    listed(&mailing).next().ok_or(Refusal::CUSTOMER_NOT_FOUND.into())
}

#[async_trait]
impl Command for MarkContacted {
    type Reads = TheMailing;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of((
            "MarkContacted",
            self.mailing.promotion_id,
            self.customer_id,
            self.is_contacted,
        ))
    }

    fn reads(&self) -> Self::Reads {
        self.mailing.clone()
    }

    fn decide(&self, mailing: &Mailing, occasion: Occasion) -> Result<Vec<Event>> {
        if mailing.business.ownership.closed_at.is_some() {
            return Err(Refusal::BUSINESS_CLOSED.into());
        }
        let to = mailing.recipients.first().filter(|to| is_listed(to)).ok_or(Error::NotFound)?;
        if !self.is_contacted {
            return Ok(Vec::new());
        }
        if to.state == State::Contacted {
            return Err(ALREADY_CONTACTED.into());
        }
        Ok(mailing.events_for(
            to,
            mailing.clear(to).map_err(refusal)?,
            Channel::WhatsApp,
            occasion.position,
        ))
    }

    async fn write_beside(
        &self,
        mailing: &Mailing,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let state = state_of(self.is_contacted);
        let Some(to) = mailing.recipients.first().filter(|to| to.state != state) else {
            return Ok(());
        };
        if self.is_contacted {
            mailing.record_sending(business, &[to]).await?;
        }
        mailing.record_states(business, &[(to, state)]).await
    }
}

fn listed(mailing: &Mailing) -> impl Iterator<Item = WhatsAppContact> {
    mailing.recipients.iter().filter(|to| is_listed(to)).filter_map(|to| {
        let holder = to.holder.as_ref()?;
        Some(WhatsAppContact {
            customer_id: holder.contact.customer_id.0,
            name: holder.contact.name.clone(),
            phone: holder.contact.phone.clone(),
            text: mailing.text_for(to, holder),
            contacted_at: to.reached_at,
            blocked_by: mailing.clear(to).err().filter(|_| to.state == State::ToWrite),
        })
    })
}

fn is_listed(to: &Recipient) -> bool {
    matches!(to.state, State::ToWrite | State::Contacted)
}

fn state_of(is_contacted: bool) -> State {
    if is_contacted { State::Contacted } else { State::ToWrite }
}

fn refusal(blocker: Blocker) -> Refusal {
    let (code, message) = match blocker {
        Blocker::Ended => ("promotion_ended", "Este mensaje ya se detuvo."),
        Blocker::Declined => ("no_consent", "Este cliente ya no acepta promociones."),
        Blocker::Returned => ("customer_returned", "Este cliente ya regresó."),
        Blocker::Resting => {
            ("promoted_this_week", "Este cliente ya recibió una promoción en los últimos 7 días.")
        }
        Blocker::Hours => ("outside_hours", "Las promociones se envían de 9:00 a 20:00."),
    };
    Refusal::conflict(code, message)
}
