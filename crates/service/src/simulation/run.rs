//! One pass over the past, with the functions that the real commands decide by.

use std::collections::HashMap;

use chrono::{DateTime, NaiveDate, Utc};
use lealtad_domain::{
    CustomerRef, Event, Ledger, Moment,
    customer::{Customer, CustomerEvent},
    limits::STAMPS_AT_ONCE_MAX,
    start_of_day,
    values::Birthday,
};

use super::past::{Deed, Past, Step};
use crate::{
    customers::merge_events,
    program::{ProgramChanges, Visit, birthday_gift, earned_by_voting, stamps_for},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub stamps: i64,
    /// Cards filled.
    pub rewards: i64,
    pub gifts: i64,
    pub expired: i64,
}

struct Run<'p> {
    ledger: Ledger,
    next: Moment,
    figures: Figures,
    /// By the start of their text, which is their month.
    birthdays: HashMap<&'p str, Vec<(CustomerRef, &'p str)>>,
    /// The day whose daily work comes next.
    day: NaiveDate,
}

pub(super) fn under(past: &Past, changes: &ProgramChanges) -> Figures {
    let mut run = Run::new(past, changes);
    for step in &past.steps {
        run.pass_days_until(step.at);
        run.take(step);
    }
    run.pass_days_until(past.end);
    let cards: Vec<CustomerRef> = run.ledger.active_customers().map(|(card, _)| card).collect();
    cards.into_iter().for_each(|card| run.lapse(card));
    run.figures
}

impl<'p> Run<'p> {
    fn new(past: &'p Past, changes: &ProgramChanges) -> Self {
        let (mut ledger, long_ago) = (past.ledger.clone(), DateTime::UNIX_EPOCH);
        let next = Moment { position: past.position + 1, at: past.start };
        ledger.business = past.business.clone();
        changes.events(&past.business).iter().for_each(|event| ledger.business.evolve(event, next));
        ledger.business.expiry_tightened_at = Some(long_ago);
        for card in ledger.customers.values_mut() {
            card.gifts.unredeemed.clear();
        }

        let mut birthdays: HashMap<_, Vec<_>> = HashMap::new();
        for (&card, birthday) in &past.birthdays {
            birthdays
                .entry(birthday.get(..3).unwrap_or_default())
                .or_default()
                .push((card, birthday.as_str()));
        }
        let day = ledger.business.local_date(past.start);
        Self { ledger, next, figures: Figures::default(), birthdays, day }
    }

    fn pass_days_until(&mut self, time: DateTime<Utc>) {
        while self.ledger.business.program.birthday_gift.is_some()
            && self.day <= self.ledger.business.local_date(time)
        {
            let midnight = start_of_day(self.day, self.ledger.business.time_zone);
            self.next.at = self.next.at.max(midnight.unwrap_or(time));
            let month = self.birthdays.get(Birthday::month_prefix(self.day).as_str()).cloned();
            for (card, birthday) in month.unwrap_or_default() {
                let Some(state) = self.ledger.customers.get_mut(&card) else { continue };
                state.gifts.birthday_set_at = Some(DateTime::UNIX_EPOCH);
                let gift = birthday_gift(&self.ledger.business, state, birthday, self.next);
                self.apply(card, gift);
            }
            self.day = self.day.succ_opt().unwrap_or(NaiveDate::MAX);
        }
        self.next.at = self.next.at.max(time);
    }

    fn take(&mut self, &Step { card, ref deed, .. }: &Step) {
        use CustomerEvent::*;

        self.lapse(card);
        let state = self.ledger.customers.entry(card).or_default();
        let (business, goal) = (&self.ledger.business, self.ledger.business.card.stamps_per_reward);
        let events = match *deed {
            Deed::Enrolled => vec![CustomerEnrolled {}],
            Deed::Visited(visit) => {
                match visit.amount_centavos.and_then(|amount| stamps_for(business, amount)) {
                    Some(0) => vec![],
                    Some(stamps) => {
                        Visit { quantity: stamps.min(STAMPS_AT_ONCE_MAX.into()) as u32, ..visit }
                            .events(business, state, self.next)
                    }
                    None => visit.events(business, state, self.next),
                }
            }
            Deed::Voted(quantity) => earned_by_voting(business, state, quantity, self.next),
            Deed::Redeemed if goal.rewards_in(state.stamps) > 0 => {
                vec![RewardRedeemed {
                    cost: goal.get(),
                    balance: state.stamps - i64::from(goal.get()),
                    reward: business.card.reward.clone(),
                    branch_id: None,
                }]
            }
            // They came, whether or not these rules would have given them anything.
            Deed::Redeemed | Deed::CollectedAGift => return state.active_at = Some(self.next.at),
            Deed::BroughtStamps(quantity) => {
                vec![OpeningBalanceGiven { quantity, balance: state.stamps + i64::from(quantity) }]
            }
            Deed::BroughtRewards(rewards_redeemed) => {
                vec![PastImported { rewards_redeemed, enrolled_on: None }]
            }
            Deed::MergedIn(source) => return self.merge(source, card),
            Deed::Left => {
                let Customer { stamps, stamps_given, rewards_redeemed, .. } = *state;
                vec![CustomerDeleted { stamps, stamps_given, rewards_redeemed }]
            }
            Deed::Undone => vec![],
        };
        self.apply(card, events);
    }

    fn merge(&mut self, from: CustomerRef, into: CustomerRef) {
        self.lapse(from);
        for event in
            merge_events((from, &self.ledger.customer(from)), (into, &self.ledger.customer(into)))
        {
            self.ledger.evolve(&event, self.next);
        }
    }

    fn lapse(&mut self, card: CustomerRef) {
        let state = self.ledger.customers.get(&card);
        self.apply(
            card,
            state.and_then(|state| state.lapse_due(self.ledger.business.expiry(), self.next.at)),
        );
    }

    fn apply(&mut self, card: CustomerRef, events: impl IntoIterator<Item = CustomerEvent>) {
        for event in events {
            self.count(&event);
            let is_a_gift = matches!(event, CustomerEvent::GiftGranted { .. });
            self.ledger.evolve(&Event::Customer(card, event), self.next);
            self.next.position += 1;
            // It is taken to be collected, so that it is not counted against the twenty that may wait.
            if is_a_gift {
                self.ledger.customers.entry(card).or_default().gifts.unredeemed.clear();
            }
        }
    }

    fn count(&mut self, event: &CustomerEvent) {
        let goal = self.ledger.business.card.stamps_per_reward;
        match *event {
            CustomerEvent::StampsAdded { quantity, balance, .. } => {
                self.figures.stamps += i64::from(quantity);
                self.figures.rewards +=
                    goal.rewards_in(balance) - goal.rewards_in(balance - i64::from(quantity));
            }
            CustomerEvent::GiftGranted { .. } => self.figures.gifts += 1,
            CustomerEvent::StampsLapsed { quantity, .. } => self.figures.expired += quantity,
            CustomerEvent::LapseReversed { quantity, .. } => self.figures.expired -= quantity,
            _ => {}
        }
    }
}
