use super::{CardStanding, Standing};
use crate::{business::Business, survey::Survey};

/// Successive standings of one log. Each keeps only the cards that changed since the one before, so
/// all together take no more room than the events between them, however many customers there are.
#[derive(Default)]
pub struct Marks {
    latest: Standing,
    marks: Vec<Mark>,
}

struct Mark {
    business: Business,
    survey: Survey,
    votes: [i64; 2],
    card_count: usize,
    changed_cards: Box<[(usize, CardStanding)]>,
}

impl Marks {
    /// `standing` must come later in the same log than the last one added.
    pub fn add(&mut self, standing: &Standing) {
        let cards = standing.cards.iter().copied().enumerate();
        self.marks.push(Mark {
            business: standing.business.clone(),
            survey: standing.survey.clone(),
            votes: standing.votes,
            card_count: standing.cards.len(),
            changed_cards: cards
                .filter(|(place, card)| self.latest.cards.get(*place) != Some(card))
                .collect(),
        });
        self.latest.clone_from(standing);
    }

    /// The standing that was added when there came to be `count` of them.
    pub fn restore(&self, count: usize) -> Standing {
        let Some(mark) = self.marks[..count].last() else { return Standing::default() };
        let mut cards = vec![CardStanding::default(); mark.card_count];
        for &(place, card) in self.marks[..count].iter().flat_map(|mark| &mark.changed_cards) {
            cards[place] = card;
        }
        let refs = self.latest.refs[..mark.card_count].to_vec();
        Standing {
            business: mark.business.clone(),
            survey: mark.survey.clone(),
            votes: mark.votes,
            places: refs.iter().copied().zip(0..).collect(),
            cards,
            refs,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Moment, customer::CustomerEvent, testing::*};

    #[test]
    fn every_mark_restores_the_standing_that_was_added() {
        let deleted =
            CustomerEvent::CustomerDeleted { stamps: 0, stamps_given: 0, rewards_redeemed: 0 };
        let history = [
            vec![registered(), enrolled(), stamped(12, 12)],
            others_enrolled(3),
            open_round(1).into(),
            voted(1, 13).into(),
            vec![other(2, deleted), redeemed(10, 3), round_started(2)],
        ];
        let (mut standing, mut marks) = (Standing::default(), Marks::default());
        let mut added = vec![standing.clone()];
        for events in history {
            events.iter().for_each(|event| standing.evolve(event, Moment::default()));
            marks.add(&standing);
            added.push(standing.clone());
        }
        for (count, expected) in added.iter().enumerate() {
            assert_eq!(&marks.restore(count), expected);
        }
        assert_eq!((added[4].votes, standing.votes), ([1, 0], [0, 0]));
        assert_eq!((standing.totals().customers, standing.totals().stamps_outstanding), (3, 3));
    }
}
