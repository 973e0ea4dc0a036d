use async_trait::async_trait;
use chrono::TimeDelta;
use lealtad_domain::{
    Event, PromotionId,
    business::{Business, BusinessEvent},
    promotion::PromotionTerms,
    selection::Group,
    values::{Invalid, Text},
};
use lealtad_jobs::enqueue;
use sqlx::types::Json;

use super::{RunPromotion, stop_promotion::record_end};
use crate::{
    Error, Refusal, Result,
    access::{Caller, Right},
    commands::{Command, Fingerprint, Locked, Occasion, Read, Stop, TheBusiness},
};

/// Each lists every customer of its group.
const PER_DAY_MAX: i64 = 10;
const TOO_MANY: Refusal = Refusal::conflict(
    "too_many_promotions",
    "Puedes empezar hasta 10 mensajes en 24 horas. Inténtalo mañana.",
);

#[derive(serde::Serialize)]
pub struct Offer {
    pub message: Text,
    pub group: Group,
    /// With the days that it waits.
    pub gift: Option<(Text, u32)>,
}

pub struct StartPromotion {
    pub id: PromotionId,
    offer: Offer,
}

pub struct TheOthers;

pub struct Others {
    started_in_a_day: i64,
    running_win_back: Option<PromotionId>,
}

impl StartPromotion {
    pub fn new(caller: &Caller, offer: Offer) -> Self {
        Self { id: caller.new_id().into(), offer }
    }

    fn terms(&self) -> PromotionTerms {
        let (Group { audience, after_days, branch_id }, (gift, gift_days)) =
            (self.offer.group, self.offer.gift.clone().unzip());
        PromotionTerms { promotion_id: self.id, audience, after_days, branch_id, gift, gift_days }
    }

    /// A business has one win-back at a time.
    fn replaces(&self, others: &Others) -> Option<PromotionId> {
        others.running_win_back.filter(|_| self.terms().is_win_back())
    }
}

#[async_trait]
impl Command for StartPromotion {
    type Reads = (TheBusiness, TheOthers);

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("StartPromotion", &self.offer))
    }

    fn reads(&self) -> Self::Reads {
        (TheBusiness, TheOthers)
    }

    fn decide(&self, (business, others): &(Business, Others), _: Occasion) -> Result<Vec<Event>> {
        if business.ownership.closed_at.is_some() {
            return Err(Refusal::BUSINESS_CLOSED.into());
        }
        require_known_branch(business, self.offer.group)?;
        if others.started_in_a_day >= PER_DAY_MAX {
            return Err(TOO_MANY.into());
        }
        let end = self
            .replaces(others)
            .map(|promotion_id| BusinessEvent::PromotionEnded { promotion_id });
        Ok(end
            .into_iter()
            .chain([BusinessEvent::PromotionStarted(self.terms())])
            .map(Event::Business)
            .collect())
    }

    async fn write_beside(
        &self,
        (_, others): &(Business, Others),
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        if let Some(replaced) = self.replaces(others) {
            record_end(business, replaced).await?;
        }
        let (business_id, terms) = (business.id, self.terms());
        sqlx::query!(
            "insert into promotions (business_id, id, position, is_win_back, terms, message, started_at)
             values ($1, $2, $3, $4, $5, $6, $7)",
            business_id.0,
            self.id.0,
            business.last_position(),
            terms.is_win_back(),
            Json(&terms) as _,
            self.offer.message.as_str(),
            business.now(),
        ).execute(business.connection()).await?;
        enqueue(business.connection(), business_id, &RunPromotion { promotion_id: self.id }).await
    }
}

#[async_trait]
impl Read for TheOthers {
    type State = Others;

    async fn load(&self, business: &mut Locked<'_, '_>) -> Result<Others, Stop> {
        let row = sqlx::query!(
            r#"select count(*) filter (where started_at > $2) as "started!",
                      (array_agg(id) filter (where is_win_back and ended_at is null))[1] as win_back
               from promotions where business_id = $1"#,
            business.id.0,
            business.now() - TimeDelta::days(1)
        );
        let row = row.fetch_one(business.connection()).await?;
        Ok(Others {
            started_in_a_day: row.started,
            running_win_back: row.win_back.map(PromotionId),
        })
    }
}

/// A closed branch will do, since its customers are the ones to tell where to go now.
pub(super) fn require_known_branch(business: &Business, group: Group) -> Result<()> {
    let is_known = group.branch_id.is_none_or(|id| business.branches.contains_key(&id));
    if is_known { Ok(()) } else { Err(Error::Field("branchId", Invalid::Branch)) }
}
