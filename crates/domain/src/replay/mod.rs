//! A log folded from its first event, for audits. It keeps what no command has a need to.

mod checks;
mod excuses;
mod integration_checks;
mod limit_checks;
mod program_checks;
mod promotion_checks;
mod sightings;
mod team_checks;
#[cfg(test)]
mod tests;

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

pub use checks::Violation;
use checks::require;
use excuses::AwaitedExcuse;
use integration_checks::Integrations;
pub use integration_checks::KeyRecord;
use limit_checks::CashierVisits;
use program_checks::GiftRecords;
pub use promotion_checks::PromotionRecord;
use promotion_checks::Promotions;
pub use sightings::Sighting;
use sightings::Visits;
use team_checks::Team;
pub use team_checks::TillRecord;

use chrono::{DateTime, Utc};

use crate::{
    AccountId, CustomerRef, Event, Ledger, Moment, PlatformEvent,
    customer::{CustomerEvent, StampSource},
    survey::{Choice, Round, SurveyEvent},
};

#[derive(Debug, Default)]
pub struct Replay {
    pub ledger: Ledger,
    /// Oldest first.
    pub rounds: Vec<RoundTally>,
    /// Of the last event.
    pub position: i64,
    /// Of the latest enrolment, stamp or redemption.
    pub last_activity_at: Option<DateTime<Utc>>,
    pub team: Team,
    pub promotions: Promotions,
    pub integrations: Integrations,
    /// Of the platform's log.
    pub admins: HashSet<AccountId>,
    /// The card on which each reversed entry was undone, by the entry's position.
    pub reversals: HashMap<i64, CustomerRef>,
    /// The card that each merged one went into, which may itself have been merged since.
    merged_into: HashMap<CustomerRef, CustomerRef>,
    gifts: GiftRecords,
    excuse: AwaitedExcuse,
    cashier_visits: CashierVisits,
    visits: Visits,
    voter_awaiting_stamp: Option<CustomerRef>,
    awaited_half_of_merge: Option<Event>,
    /// One for each event. It grows with the log, so it is eight bytes.
    entries: Vec<Entry>,
    /// Where each merged card went.
    survivors: HashMap<CardNumber, CardNumber>,
}

/// Who made an event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Author {
    pub id: Option<AccountId>,
    /// Staff and tills are cashiers too.
    pub is_cashier: bool,
    pub is_key: bool,
}

/// The position of a card's enrolment, which is a quarter of the size of its ref.
type CardNumber = u32;

/// What a reversal may undo. `stamps` is 0 when there is nothing, or no longer anything.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    card: CardNumber,
    stamps: i32,
}

#[derive(Debug)]
pub struct RoundTally {
    pub round: Round,
    pub votes: Vec<Vote>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vote {
    pub customer: CustomerRef,
    pub option: Choice,
    pub moment: Moment,
}

impl Replay {
    /// Whether the rules allow `event` to come next.
    pub fn check(&self, event: &Event, moment: Moment, author: Author) -> Result<(), Violation> {
        let rewarded_voter = match event {
            Event::Customer(
                customer,
                CustomerEvent::StampsAdded { source: StampSource::Vote, .. },
            ) => Some(*customer),
            _ => None,
        };
        if rewarded_voter != self.voter_awaiting_stamp {
            return Err(Violation::UnpairedVote);
        }
        self.check_merge(event)?;
        if let Event::Customer(
            customer,
            reversal @ (CustomerEvent::StampsReversed { position, .. }
            | CustomerEvent::RedemptionReversed { position, .. }),
        ) = event
        {
            require(self.undoes_own_entry(*position, *customer, reversal), Violation::Reversal)?;
        }
        if let Event::Customer(card, CustomerEvent::SaleRefunded { position, quantity, .. }) =
            *event
        {
            require(
                !author.is_cashier && self.refundable(position, card) == Some(quantity.into()),
                Violation::Refund,
            )?;
        }
        self.ledger.check(event)?;
        self.integrations.check(event, author)?;
        self.team.check(&self.ledger.business, event, moment, author)?;
        self.cashier_visits.check(&self.ledger, event, moment, author)?;
        self.excuse.check(&self.ledger, event, moment)?;
        self.promotions.check(&self.ledger, event, moment, author)?;
        self.gifts.check(&self.ledger, event, moment, |card| self.survivor_of(card))
    }

    /// The card that holds this one's stamps now.
    pub fn survivor_of(&self, card: CustomerRef) -> CustomerRef {
        last_survivor(&self.merged_into, card)
    }

    pub fn merged_cards(&self) -> impl Iterator<Item = CustomerRef> {
        self.merged_into.keys().copied()
    }

    /// Whether the rules allow the log to end here.
    pub fn check_end(&self) -> Result<(), Violation> {
        require(self.awaited_half_of_merge.is_none(), Violation::Merge)?;
        self.gifts.check_end()?;
        self.excuse.check_end()?;
        require(self.voter_awaiting_stamp.is_none(), Violation::UnpairedVote)
    }

    pub fn evolve(&mut self, event: &Event, moment: Moment, author: Author) {
        if author.is_cashier {
            self.excuse.note_cashiers(&self.ledger, event);
        }
        self.team.evolve(event, author);
        self.cashier_visits.evolve(event, moment, author);
        self.awaited_half_of_merge = self.merge_begun_by(event).map(|[_, second]| second);
        self.gifts.evolve(&self.ledger, event, moment);
        self.gifts.owe(self.promotions.gift_with(&self.ledger, event, moment));
        self.promotions.evolve(event);
        self.integrations.evolve(event);
        self.excuse.evolve(event);
        self.ledger.evolve(event, moment);
        self.position = moment.position;
        self.note_entry(event);
        self.voter_awaiting_stamp = None;
        match *event {
            Event::Survey(SurveyEvent::SurveyRoundStarted(ref round)) => {
                self.rounds.push(RoundTally { round: round.clone(), votes: Vec::new() });
            }
            Event::Customer(customer, CustomerEvent::VoteCast { survey_id, option }) => {
                self.voter_awaiting_stamp = Some(customer);
                if let Some(tally) =
                    self.rounds.iter_mut().rfind(|tally| tally.round.survey_id == survey_id)
                {
                    tally.votes.push(Vote { customer, option, moment });
                }
            }
            Event::Customer(into, CustomerEvent::CardMergedIn { from, .. }) => {
                self.survivors.insert(self.card_number(from), self.card_number(into));
                self.merged_into.insert(from, into);
            }
            Event::Customer(card, ref change) => {
                if change.is_trade() {
                    self.last_activity_at = Some(moment.at);
                }
                self.visits.note(self.card_number(card), change, moment);
                self.reversals.extend(change.reverses().map(|position| (position, card)));
            }

            Event::Platform(PlatformEvent::AdminRegistered { account_id }) => {
                self.admins.insert(account_id);
            }
            Event::Platform(PlatformEvent::AdminRemoved { account_id }) => {
                self.admins.remove(&account_id);
            }
            _ => {}
        }
    }

    fn check_merge(&self, event: &Event) -> Result<(), Violation> {
        let holds = match (event, &self.awaited_half_of_merge) {
            (_, Some(awaited)) => event == awaited,
            (Event::Customer(_, CustomerEvent::CardMergedAway { .. }), None) => {
                self.merge_begun_by(event).is_some_and(|[first, _]| first == *event)
            }
            (Event::Customer(_, CustomerEvent::CardMergedIn { .. }), None) => false,
            _ => true,
        };
        require(holds, Violation::Merge)
    }

    fn merge_begun_by(&self, event: &Event) -> Option<[Event; 2]> {
        let Event::Customer(from, CustomerEvent::CardMergedAway { into, .. }) = *event else {
            return None;
        };
        self.ledger.lawful_merge(from, into)
    }

    fn undoes_own_entry(
        &self,
        position: i64,
        customer: CustomerRef,
        reversal: &CustomerEvent,
    ) -> bool {
        let Some(entry) = index_of(position).and_then(|index| self.entries.get(index)) else {
            return false;
        };
        let still_stands = entry.stamps != 0;
        let is_same_amount = i64::from(entry.stamps) == -reversal.movement().stamps;
        let is_own = last_survivor(&self.survivors, entry.card) == self.card_number(customer);
        still_stands && is_same_amount && is_own
    }

    /// What a refund of that position must take, if it is a visit of this card that still stands.
    fn refundable(&self, position: i64, customer: CustomerRef) -> Option<i64> {
        let (entry, card) =
            (self.entries.get(index_of(position)?)?, self.ledger.customers.get(&customer)?);
        let is_own = last_survivor(&self.survivors, entry.card) == self.card_number(customer);
        let has_lapsed = card.lapses.last().is_some_and(|lapse| lapse.position > position);
        (is_own && entry.stamps > 0 && self.visits.has(position))
            .then(|| if has_lapsed { 0 } else { card.stamps.min(entry.stamps.into()) })
    }

    fn note_entry(&mut self, event: &Event) {
        let mut entry = Entry::default();
        if let Event::Customer(customer, event) = event {
            // Reversing a lapse or a gift has checks of its own.
            if event.is_reversible() && !matches!(event, CustomerEvent::StampsLapsed { .. }) {
                let stamps = event.movement().stamps.try_into().unwrap_or(0);
                entry = Entry { card: self.card_number(*customer), stamps };
            }
            let undone = event.reverses().and_then(index_of);
            if let Some(undone) = undone.and_then(|index| self.entries.get_mut(index)) {
                *undone = Entry::default();
            }
        }
        self.entries.push(entry);
    }

    fn card_number(&self, customer: CustomerRef) -> CardNumber {
        self.ledger.customers.get(&customer).map_or(0, |card| card.enrolled.position as CardNumber)
    }
}

fn last_survivor<Card: Copy + Eq + Hash>(merged_into: &HashMap<Card, Card>, card: Card) -> Card {
    let holders = std::iter::successors(Some(card), |card| merged_into.get(card).copied());
    // A forged log could merge cards in a circle.
    holders.take(merged_into.len() + 1).last().unwrap_or(card)
}

fn index_of(position: i64) -> Option<usize> {
    usize::try_from(position).ok()?.checked_sub(1)
}

impl RoundTally {
    pub fn count(&self, option: Choice) -> i64 {
        self.votes.iter().filter(|vote| vote.option == option).count() as i64
    }
}
