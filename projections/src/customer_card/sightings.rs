//! When each customer was last seen. A visit only moves that forward. An undo or a merge can bring
//! back any earlier one, so then the card's own events are read again.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, SubsecRound, Utc};
use lealtad_domain::{
    BranchId, BusinessId, CustomerRef, Event, Stream,
    customer::{CustomerEvent, StampSource},
};
use lealtad_eventlog::{ProjectionError, Recorded, StoredTime, column, read};
use lealtad_pool::Connection;
use uuid::Uuid;

use crate::{Reads, stored};

const CARDS_AT_ONCE: usize = 200;

/// A card, with the last position to count.
type Recounted = (BusinessId, CustomerRef, i64);

#[derive(Clone, Copy)]
pub(super) struct LastVisit {
    pub at: DateTime<Utc>,
    pub branch_id: Option<BranchId>,
}

/// Of one card and of those merged into it.
#[derive(Clone, Default)]
struct History {
    enrolments: Vec<DateTime<Utc>>,
    visits: Vec<(i64, LastVisit)>,
    undone: HashSet<i64>,
}

impl LastVisit {
    pub fn of(event: &CustomerEvent, recorded_at: DateTime<Utc>) -> Option<Self> {
        let CustomerEvent::StampsAdded { source: StampSource::Visit, given_at, branch_id, .. } =
            *event
        else {
            return None;
        };
        Some(Self { at: given_at.unwrap_or(recorded_at).trunc_subsecs(0), branch_id })
    }

    /// `earlier` arrived before this one, but may have been given after it.
    pub fn or_later(self, earlier: Option<Self>) -> Self {
        earlier.filter(|earlier| earlier.at > self.at).unwrap_or(self)
    }
}

/// Of those of some cards that have just been read, and have had one.
pub async fn last_visits(
    reads: &Reads,
    business_id: BusinessId,
    cards: &[CustomerRef],
) -> sqlx::Result<HashMap<CustomerRef, DateTime<Utc>>> {
    let rows = sqlx::query!(
        r#"select ref as card, last_visit_at as "at!: StoredTime" from customer_cards
           where business_id = $1 and ref = any($2) and last_visit_at is not null"#,
        business_id.0,
        &column(cards, |card| card.0),
    );
    let rows = rows.map(|row| (row.card.into(), row.at.into())).fetch_all(reads.pool()).await?;
    Ok(rows.into_iter().collect())
}

pub(super) fn calls_for_recount(event: &CustomerEvent) -> bool {
    matches!(
        event,
        CustomerEvent::StampsReversed { .. }
            | CustomerEvent::SaleRefunded { .. }
            | CustomerEvent::CardMergedIn { .. }
    )
}

pub(super) async fn recount(
    connection: &mut Connection,
    cards: &[Recounted],
) -> Result<(), ProjectionError> {
    for cards in cards.chunks(CARDS_AT_ONCE) {
        let histories = histories(connection, cards).await?;
        let last_visits = column(&histories, History::last_visit);
        sqlx::query!(
            "update customer_cards card
             set first_enrolled_at = seen.enrolled_at, last_visit_at = seen.at, last_visit_branch_id = seen.branch_id
             from unnest($1::uuid[], $2::uuid[], $3::timestamptz[], $4::timestamptz[], $5::uuid[])
                  as seen (business_id, ref, enrolled_at, at, branch_id)
             where (card.business_id, card.ref) = (seen.business_id, seen.ref)",
            &column(cards, |(business_id, ..)| business_id.0),
            &column(cards, |(_, card, _)| card.0),
            column(&histories, |history| history.enrolments.iter().min().copied()) as Vec<Option<DateTime<Utc>>>,
            column(&last_visits, |visit| visit.map(|it| it.at)) as Vec<Option<DateTime<Utc>>>,
            column(&last_visits, |visit| visit.and_then(|it| Some(it.branch_id?.0))) as Vec<Option<Uuid>>,
        ).execute(&mut *connection).await?;
    }
    Ok(())
}

async fn histories(
    connection: &mut Connection,
    cards: &[Recounted],
) -> Result<Vec<History>, ProjectionError> {
    let mut histories = vec![History::default(); cards.len()];
    let mut places: HashMap<_, _> =
        cards.iter().map(|&(id, card, _)| (id, card)).zip(0..).collect();
    let mut unread = cards.to_vec();
    while !unread.is_empty() {
        let streams: Vec<_> = unread
            .drain(..)
            .map(|(id, card, until)| (id, Stream::Customer(card).to_string(), until))
            .collect();
        for recorded in read::whole_streams(&mut *connection, &streams).await? {
            let Recorded { business_id, position, at, .. } = recorded;
            let event = stored::event(&recorded)
                .map_err(|cause| ProjectionError::Unreadable { position, cause })?;
            let Event::Customer(card, event) = event else { continue };
            let place: usize = places[&(business_id, card)];
            let history = &mut histories[place];
            history.visits.extend(LastVisit::of(&event, at).map(|visit| (position, visit)));
            history.undone.extend(event.reverses());
            match event {
                CustomerEvent::CustomerEnrolled {} => history.enrolments.push(at),
                CustomerEvent::CardMergedIn { from, .. }
                    if places.insert((business_id, from), place).is_none() =>
                {
                    unread.push((business_id, from, position))
                }
                _ => {}
            }
        }
    }
    Ok(histories)
}

impl History {
    fn last_visit(&self) -> Option<LastVisit> {
        let standing = self.visits.iter().filter(|(position, _)| !self.undone.contains(position));
        standing.max_by_key(|(position, visit)| (visit.at, *position)).map(|&(_, visit)| visit)
    }
}
