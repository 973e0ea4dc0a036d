//! What a business shows at one point of its log, and marks from which any point is quickly reached.

mod marks;

use std::collections::HashMap;

pub use marks::Marks;

use crate::{
    CustomerRef, Event, Moment, Totals,
    business::Business,
    customer::CustomerEvent,
    survey::{Choice, Survey, SurveyEvent},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub business: Business,
    pub survey: Survey,
    /// For each option of the latest round.
    pub votes: [i64; 2],
    /// In order of enrolment, like `refs`.
    cards: Vec<CardStanding>,
    refs: Vec<CustomerRef>,
    places: HashMap<CustomerRef, usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardStanding {
    pub stamps: i64,
    pub stamps_given: i64,
    pub rewards_redeemed: i64,
    pub gifts_unredeemed: i32,
    is_active: bool,
}

impl Standing {
    pub fn evolve(&mut self, event: &Event, moment: Moment) {
        match event {
            Event::Business(event) => self.business.evolve(event, moment),
            Event::Survey(event) => {
                self.survey.evolve(event);
                if matches!(event, SurveyEvent::SurveyRoundStarted(_)) {
                    self.votes = [0, 0];
                }
            }
            Event::Customer(customer, event) => self.evolve_card(*customer, event),
            Event::Platform(_) => {}
        }
    }

    /// The customers of that moment, in order of enrolment.
    pub fn customers(&self) -> impl Iterator<Item = (CustomerRef, CardStanding)> {
        let cards = self.refs.iter().copied().zip(self.cards.iter().copied());
        cards.filter(|(_, card)| card.is_active)
    }

    pub fn totals(&self) -> Totals {
        self.customers().fold(Totals::default(), |sum, (_, card)| {
            sum.with_card(card.stamps, card.stamps_given, card.rewards_redeemed)
        })
    }

    fn evolve_card(&mut self, customer: CustomerRef, event: &CustomerEvent) {
        let place = *self.places.entry(customer).or_insert_with(|| {
            self.refs.push(customer);
            self.cards.push(CardStanding::default());
            self.cards.len() - 1
        });
        let (card, moved) = (&mut self.cards[place], event.movement());
        card.stamps += moved.stamps;
        card.stamps_given += moved.stamps_given;
        card.rewards_redeemed += moved.rewards_redeemed;
        card.gifts_unredeemed += match event {
            CustomerEvent::GiftGranted { .. } | CustomerEvent::GiftRedemptionReversed { .. } => 1,
            CustomerEvent::GiftRedeemed { .. } | CustomerEvent::GiftWithdrawn { .. } => -1,
            CustomerEvent::CardMergedIn { gifts, .. } => gifts.len() as i32,
            _ => 0,
        };
        if event.places_taken() != 0 {
            card.is_active = event.places_taken() > 0;
        }
        if let CustomerEvent::VoteCast { option, .. } = *event {
            self.votes[usize::from(option == Choice::Second)] += 1;
        }
    }
}
