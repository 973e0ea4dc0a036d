//! Sums up what events do to each card, so that its row is written once.

use std::collections::BTreeMap;

use async_trait::async_trait;
use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{BusinessId, CustomerRef, Event, Moment, customer::CustomerEvent};
use lealtad_eventlog::{Decoded, Gatherer, ProjectionError, column};
use lealtad_pool::Connection;
use uuid::Uuid;

use super::{
    TABLE,
    gifts::GiftChanges,
    holds::HoldChanges,
    sightings::{self, LastVisit},
    standing::GoalChanges,
};
use crate::require_rows;

#[derive(Default)]
pub(super) struct Changes {
    /// In order, so that the rows of one business are written while its pages are at hand.
    cards: BTreeMap<(BusinessId, CustomerRef), Change>,
    gifts: GiftChanges,
    holds: HoldChanges,
    goals: GoalChanges,
}

struct Change {
    business_id: BusinessId,
    customer: CustomerRef,
    enrolled: Option<Moment>,
    stamps: i64,
    rewards: i64,
    voted_in: Option<String>,
    accepts_promotions: Option<bool>,
    active_at: Option<DateTime<Utc>>,
    enrolled_on: Option<NaiveDate>,
    last_visit: Option<LastVisit>,
    /// The position of its latest event, if an undo or a merge calls for reading its visits again.
    recount_until: Option<i64>,
    is_gone: bool,
}

impl Change {
    fn none(business_id: BusinessId, customer: CustomerRef) -> Self {
        Self {
            business_id,
            customer,
            enrolled: None,
            stamps: 0,
            rewards: 0,
            voted_in: None,
            accepts_promotions: None,
            active_at: None,
            enrolled_on: None,
            last_visit: None,
            recount_until: None,
            is_gone: false,
        }
    }
}

#[async_trait]
impl Gatherer<Event> for Changes {
    fn add(&mut self, events: &[&Decoded<Event>]) {
        for &&Decoded { business_id, position, at, ref event, .. } in events {
            if let Event::Business(event) = event {
                self.goals.add(business_id, event);
            }
            let Event::Customer(customer, ref event) = *event else { continue };
            self.gifts.add(business_id, customer, event);
            self.holds.add(business_id, customer, event, Moment { position, at });
            let change = self
                .cards
                .entry((business_id, customer))
                .or_insert_with(|| Change::none(business_id, customer));
            change.stamps += event.movement().stamps;
            change.rewards += event.movement().rewards_redeemed;
            change.active_at = change.active_at.max(event.activity_at(at));
            change.is_gone = event.places_taken() < 0;
            if let Some(visit) = LastVisit::of(event, at) {
                change.last_visit = Some(visit.or_later(change.last_visit));
            }
            if change.recount_until.is_some() || sightings::calls_for_recount(event) {
                change.recount_until = Some(position);
            }
            match *event {
                CustomerEvent::CustomerEnrolled {} => {
                    change.enrolled = Some(Moment { position, at })
                }
                CustomerEvent::VoteCast { survey_id, .. }
                | CustomerEvent::CardMergedIn { last_voted: Some(survey_id), .. } => {
                    change.voted_in = change.voted_in.take().max(Some(survey_id.to_string()));
                }
                CustomerEvent::PromotionsAccepted { .. } => change.accepts_promotions = Some(true),
                CustomerEvent::PromotionsDeclined {} => change.accepts_promotions = Some(false),
                CustomerEvent::PastImported { enrolled_on, .. } => change.enrolled_on = enrolled_on,
                _ => {}
            }
        }
    }

    async fn write(self: Box<Self>, connection: &mut Connection) -> Result<(), ProjectionError> {
        let (mut new, mut changed, mut deleted) = (Vec::new(), Vec::new(), Vec::new());
        for change in self.cards.into_values() {
            match (change.enrolled, change.is_gone) {
                (Some(_), false) => new.push(change),
                (None, false) => changed.push(change),
                (None, true) => deleted.push(change),
                (Some(_), true) => {}
            }
        }
        self.goals.write(connection).await?;
        self.gifts.write(connection).await?;
        self.holds.write(connection).await?;
        insert(connection, &new).await?;
        update(connection, &changed).await?;
        let recounted = new
            .iter()
            .chain(&changed)
            .filter_map(|card| Some((card.business_id, card.customer, card.recount_until?)));
        sightings::recount(connection, &recounted.collect::<Vec<_>>()).await?;
        delete(connection, &deleted).await
    }
}

async fn insert(connection: &mut Connection, cards: &[Change]) -> sqlx::Result<()> {
    if cards.is_empty() {
        return Ok(());
    }
    sqlx::query!(
        "insert into customer_cards (business_id, ref, enrolled_position, enrolled_at, stamps, rewards_redeemed,
                                     last_voted_survey_id, accepts_promotions, active_at, enrolled_on,
                                     last_visit_at, last_visit_branch_id, first_enrolled_at, standing)
         select *, enrolled_at,
                width_bucket(stamps, (select balances from card_thresholds where business_id = new.business_id))
         from unnest($1::uuid[], $2::uuid[], $3::bigint[], $4::timestamptz[], $5::bigint[], $6::bigint[],
                     $7::text[], $8::bool[], $9::timestamptz[], $10::date[], $11::timestamptz[], $12::uuid[])
             as new (business_id, ref, enrolled_position, enrolled_at, stamps)",
        &column(cards, |card| card.business_id.0),
        &column(cards, |card| card.customer.0),
        column(cards, |card| card.enrolled.map(|moment| moment.position)) as Vec<Option<i64>>,
        column(cards, |card| card.enrolled.map(|moment| moment.at)) as Vec<Option<DateTime<Utc>>>,
        &column(cards, |card| card.stamps),
        &column(cards, |card| card.rewards),
        column(cards, |card| card.voted_in.as_deref()) as Vec<Option<&str>>,
        &column(cards, |card| card.accepts_promotions == Some(true)),
        column(cards, |card| card.active_at) as Vec<Option<DateTime<Utc>>>,
        column(cards, |card| card.enrolled_on) as Vec<Option<NaiveDate>>,
        column(cards, |card| Some(card.last_visit?.at)) as Vec<Option<DateTime<Utc>>>,
        column(cards, |card| Some(card.last_visit?.branch_id?.0)) as Vec<Option<Uuid>>,
    )
    .execute(connection)
    .await?;
    Ok(())
}

async fn update(connection: &mut Connection, cards: &[Change]) -> Result<(), ProjectionError> {
    if cards.is_empty() {
        return Ok(());
    }
    let result = sqlx::query!(
        "update customer_cards card
         set stamps = card.stamps + change.stamps,
             standing = width_bucket(card.stamps + change.stamps,
                                     (select balances from card_thresholds where business_id = change.business_id)),
             rewards_redeemed = card.rewards_redeemed + change.rewards,
             last_voted_survey_id = greatest(change.voted_in, card.last_voted_survey_id),
             accepts_promotions = coalesce(change.accepts_promotions, card.accepts_promotions),
             active_at = greatest(change.active_at, card.active_at),
             enrolled_on = coalesce(change.enrolled_on, card.enrolled_on),
             last_visit_at = greatest(change.last_visit_at, card.last_visit_at),
             last_visit_branch_id = case when change.last_visit_at >= coalesce(card.last_visit_at, '-infinity')
                                         then change.branch_id else card.last_visit_branch_id end
         from (select unnest($1::uuid[]), unnest($2::uuid[]), unnest($3::bigint[]), unnest($4::bigint[]),
                      unnest($5::text[]), unnest($6::bool[]), unnest($7::timestamptz[]), unnest($8::date[]),
                      unnest($9::timestamptz[]), unnest($10::uuid[]))
             as change (business_id, ref, stamps, rewards, voted_in, accepts_promotions, active_at, enrolled_on,
                         last_visit_at, branch_id)
         where (card.business_id, card.ref) = (change.business_id, change.ref)",
        &column(cards, |card| card.business_id.0),
        &column(cards, |card| card.customer.0),
        &column(cards, |card| card.stamps),
        &column(cards, |card| card.rewards),
        column(cards, |card| card.voted_in.as_deref()) as Vec<Option<&str>>,
        column(cards, |card| card.accepts_promotions) as Vec<Option<bool>>,
        column(cards, |card| card.active_at) as Vec<Option<DateTime<Utc>>>,
        column(cards, |card| card.enrolled_on) as Vec<Option<NaiveDate>>,
        column(cards, |card| Some(card.last_visit?.at)) as Vec<Option<DateTime<Utc>>>,
        column(cards, |card| Some(card.last_visit?.branch_id?.0)) as Vec<Option<Uuid>>,
    )
    .execute(connection)
    .await?;
    require_rows(result, cards.len(), TABLE.name)
}

async fn delete(connection: &mut Connection, cards: &[Change]) -> Result<(), ProjectionError> {
    if cards.is_empty() {
        return Ok(());
    }
    let result = sqlx::query!(
        "delete from customer_cards card using unnest($1::uuid[], $2::uuid[]) as gone (business_id, ref)
         where (card.business_id, card.ref) = (gone.business_id, gone.ref)",
        &column(cards, |card| card.business_id.0),
        &column(cards, |card| card.customer.0),
    )
    .execute(connection)
    .await?;
    require_rows(result, cards.len(), TABLE.name)
}
