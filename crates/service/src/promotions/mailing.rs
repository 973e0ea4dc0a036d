//! A promotion with some of its recipients as they are now, and the rules that both channels keep.

use async_trait::async_trait;
use chrono::{DateTime, Days, NaiveDate, Utc};
use lealtad_domain::{
    CustomerRef, Event, PromotionId,
    business::Business,
    customer::{CustomerEvent, Gift},
    promotion::{Channel, DAYS_BETWEEN_PROMOTIONS, SendingHours},
    values::given_name,
};
use lealtad_eventlog::column;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

use super::promotion::{Promotion, ThePromotion};
use crate::{
    Error,
    commands::{Cardholder, CardsOf, Locked, Read, Stop, TheBusiness},
    program::room_for_gifts,
    push::Subscription,
    spanish::gift_until,
};

const NAME_PLACEHOLDER: &str = "{nombre}";

#[derive(Clone)]
pub(super) struct TheMailing {
    pub promotion_id: PromotionId,
    pub cards: Vec<CustomerRef>,
}

pub(super) struct Mailing {
    pub business: Business,
    pub promotion: Promotion,
    pub now: DateTime<Utc>,
    pub recipients: Vec<Recipient>,
}

/// The latest listing of one card.
pub(super) struct Recipient {
    pub card: CustomerRef,
    pub seen_at: DateTime<Utc>,
    pub state: State,
    pub sent_at: Option<DateTime<Utc>>,
    pub reached_at: Option<DateTime<Utc>>,
    gift_expires_on: Option<NaiveDate>,
    /// `None` once the card has been deleted or merged away.
    pub holder: Option<Cardholder>,
    pub subscriptions: Vec<Subscription>,
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum State {
    Queued,
    Pushed,
    ToWrite,
    Contacted,
    Resting,
    Dropped,
}

/// Why someone cannot be written to now.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Blocker {
    Ended,
    Declined,
    Returned,
    Resting,
    Hours,
}

impl Mailing {
    pub fn hours(&self) -> SendingHours {
        SendingHours::at(self.now, self.business.time_zone)
    }

    /// Their card, if they may be written to now.
    pub fn clear<'r>(&self, to: &'r Recipient) -> Result<&'r Cardholder, Blocker> {
        if self.promotion.ended_at.is_some() || self.business.ownership.closed_at.is_some() {
            return Err(Blocker::Ended);
        }
        let holder =
            to.holder.as_ref().filter(|it| it.card.accepts_promotions).ok_or(Blocker::Declined)?;
        if self.promotion.terms.audience.is_away() && holder.card.seen_at() > to.seen_at {
            return Err(Blocker::Returned);
        }
        let is_resting = holder.card.last_promotion.is_some_and(|last| {
            let is_this_one = to.sent_at.is_some() && last.id == self.promotion.id();
            !is_this_one && (self.today() - last.sent_on).num_days() < DAYS_BETWEEN_PROMOTIONS
        });
        if is_resting {
            return Err(Blocker::Resting);
        }
        self.hours().are_open().then_some(holder).ok_or(Blocker::Hours)
    }

    /// The whole message for one person.
    pub fn text_for(&self, to: &Recipient, holder: &Cardholder) -> String {
        let message =
            self.promotion.message.replace(NAME_PLACEHOLDER, &given_name(&holder.contact.name));
        let last_day =
            if to.sent_at.is_some() { to.gift_expires_on } else { self.new_gift_until(holder) };
        match self.promotion.terms.gift.as_ref().zip(last_day.filter(|&day| day >= self.today())) {
            Some((gift, day)) => {
                let stop = if message.ends_with(char::is_alphanumeric) { "." } else { "" };
                format!("{message}{stop} Tu regalo: {}.", gift_until(gift.as_str(), Some(day)))
            }
            None => message,
        }
    }

    /// `position` is where the first of them will go.
    pub fn events_for(
        &self,
        to: &Recipient,
        holder: &Cardholder,
        channel: Channel,
        position: i64,
    ) -> Vec<Event> {
        let (terms, is_again) = (&self.promotion.terms, to.sent_at.is_some());
        let gift = terms.gift.clone().zip(self.new_gift_until(holder)).filter(|_| !is_again);
        let grant = gift.map(|(reward, last_day)| CustomerEvent::GiftGranted {
            gift: Gift {
                id: position + 1,
                kind: terms.gift_kind(),
                reward,
                expires_on: Some(last_day),
            },
            entry: None,
            progress: None,
        });
        holder.events(
            [CustomerEvent::PromotionSent { promotion_id: terms.promotion_id, channel, is_again }]
                .into_iter()
                .chain(grant),
        )
    }

    /// For `write_beside`, of those whose events the command has just decided.
    pub async fn record_sending(
        &self,
        business: &mut Locked<'_, '_>,
        sent: &[&Recipient],
    ) -> sqlx::Result<()> {
        let mut positions = Vec::new();
        for to in sent {
            positions.push(business.card(to.card).await?.last_promotion.map(|last| last.position));
        }
        sqlx::query!(
            "update promotion_recipients r
             set sent_at = $3, position = coalesce(r.position, sent.position),
                 gift_expires_on = case when r.position is null then sent.last_day else r.gift_expires_on end
             from unnest($1::uuid[], $2::uuid[], $4::uuid[], $5::timestamptz[], $6::bigint[], $7::date[])
               as sent (business_id, promotion_id, ref, seen_at, position, last_day)
             where (r.business_id, r.promotion_id, r.ref, r.seen_at) = (sent.business_id, sent.promotion_id, sent.ref,
                 sent.seen_at)",
            &column(sent, |_| business.id.0),
            &column(sent, |_| self.promotion.id().0),
            self.now,
            &column(sent, |to| to.card.0),
            &column(sent, |to| to.seen_at),
            positions as Vec<Option<i64>>,
            column(sent, |to| self.new_gift_until(to.holder.as_ref()?)) as Vec<Option<NaiveDate>>,
        ).execute(business.connection()).await?;
        Ok(())
    }

    pub async fn record_states(
        &self,
        business: &mut Locked<'_, '_>,
        moves: &[(&Recipient, State)],
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "update promotion_recipients r set state = new.state, reached_at = case
                 when new.state = 'contacted' then $3::timestamptz end
             from unnest($1::uuid[], $2::uuid[], $4::uuid[], $5::timestamptz[], $6::text[])
                 as new (business_id, promotion_id, ref, seen_at, state)
             where (r.business_id, r.promotion_id, r.ref, r.seen_at) = (new.business_id, new.promotion_id, new.ref,
                 new.seen_at)",
            &column(moves, |_| business.id.0),
            &column(moves, |_| self.promotion.id().0),
            self.now,
            &column(moves, |(to, _)| to.card.0),
            &column(moves, |(to, _)| to.seen_at),
            column(moves, |(_, state)| state.into()) as Vec<&str>,
        ).execute(business.connection()).await?;
        Ok(())
    }

    fn new_gift_until(&self, holder: &Cardholder) -> Option<NaiveDate> {
        let days = self
            .promotion
            .terms
            .gift_days
            .filter(|_| room_for_gifts(&holder.card, self.today()) > 0)?;
        self.today().checked_add_days(Days::new(days.into()))
    }

    fn today(&self) -> NaiveDate {
        self.business.local_date(self.now)
    }
}

#[async_trait]
impl Read for TheMailing {
    type State = Mailing;

    async fn load(&self, locked: &mut Locked<'_, '_>) -> Result<Mailing, Stop> {
        let (business_id, wanted) = (
            locked.id,
            (TheBusiness, ThePromotion(self.promotion_id), CardsOf(self.cards.clone())),
        );
        let (business, promotion, mut holders) = wanted.load(locked).await?;
        let subscriptions =
            Subscription::of_cards(locked.connection(), business_id, &self.cards).await?;
        let rows = sqlx::query!(
            r#"select wanted.ref as "card!", seen_at as "seen_at!", state as "state!", sent_at, reached_at,
                   gift_expires_on
               from unnest($3::uuid[]) with ordinality as wanted (ref, rank)
               cross join lateral (select seen_at, state, sent_at, reached_at, gift_expires_on from promotion_recipients
                 where (business_id, promotion_id, ref) = ($1, $2, wanted.ref) order by seen_at desc limit 1) latest
               order by rank"#,
            business_id.0,
            self.promotion_id.0,
            &column(&self.cards, |card| card.0)
        );
        let mut recipients = Vec::new();
        for row in rows.fetch_all(locked.connection()).await? {
            let card = CustomerRef(row.card);
            recipients.push(Recipient {
                card,
                seen_at: row.seen_at,
                state: row.state.parse().map_err(Error::internal)?,
                sent_at: row.sent_at,
                reached_at: row.reached_at,
                gift_expires_on: row.gift_expires_on,
                holder: holders.remove(&card),
                subscriptions: subscriptions.iter().filter(|it| it.card == card).cloned().collect(),
            });
        }
        Ok(Mailing { business, promotion, now: locked.now(), recipients })
    }
}
