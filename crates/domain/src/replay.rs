//! A log folded from its first event, for audits. It keeps what the deciders have no need to.

use crate::{
    CustomerRef, Event, Ledger, Moment, Violation,
    customer::{CustomerEvent, StampSource},
    survey::{Choice, Round, SurveyEvent},
};

#[derive(Debug, Default)]
pub struct Replay {
    pub ledger: Ledger,
    /// Oldest first.
    pub rounds: Vec<RoundTally>,
    voter_awaiting_stamp: Option<CustomerRef>,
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
    pub fn check(&self, event: &Event) -> Result<(), Violation> {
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
        self.ledger.check(event)
    }

    /// Whether the rules allow the log to end here.
    pub fn check_end(&self) -> Result<(), Violation> {
        self.voter_awaiting_stamp.map_or(Ok(()), |_| Err(Violation::UnpairedVote))
    }

    pub fn evolve(&mut self, event: &Event, moment: Moment) {
        self.ledger.evolve(event, moment);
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
            _ => {}
        }
    }
}

impl RoundTally {
    pub fn count(&self, option: Choice) -> i64 {
        self.votes.iter().filter(|vote| vote.option == option).count() as i64
    }
}

/// A share rounded to a whole number, halves upward. Nothing of nothing is 0.
pub fn percent(count: i64, total: i64) -> i64 {
    (count * 200 + total).checked_div(total * 2).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    /// Asserts that all of the history is lawful but its last event.
    fn last_breaks(history: &[&[Event]], violation: Violation) {
        let events = history.concat();
        let (last, lawful) = events.split_last().unwrap();
        let mut replay = Replay::default();
        for event in lawful {
            assert_eq!(replay.check(event), Ok(()), "{event:?}");
            replay.evolve(event, Moment::default());
        }
        assert_eq!(replay.check(last), Err(violation));
    }

    #[test]
    fn each_broken_rule_is_named() {
        use Violation::*;

        let start = &[registered(), enrolled()];
        let [vote, vote_stamp] = voted(1, 1);
        let deleted = |stamps| {
            CustomerEvent::CustomerDeleted { stamps, stamps_given: 0, rewards_redeemed: 0 }.into()
        };

        last_breaks(&[&[enrolled()]], Registration);
        last_breaks(&[start, &[registered()]], Registration);
        last_breaks(&[start, &[enrolled()]], EnrolledTwice);
        last_breaks(&[start, &others_enrolled(100)], PastPlanLimit);
        last_breaks(&[start, &[deleted(0), stamped(1, 1)]], InactiveCustomer);
        last_breaks(&[start, &[deleted(3)]], DeletionTotals);
        last_breaks(&[start, &[stamped(0, 0)]], Quantity);
        last_breaks(
            &[start, &[stamped(2, 2), stamped(1, 9)]],
            Balance { recorded: 9, computed: 3 },
        );
        last_breaks(&[start, &[stamped(9, 9), redeemed(10, -1)]], Overdrawn);
        last_breaks(&[start, &[stamped(9, 9), redeemed(9, 0)]], Cost { cost: 9, goal: 10 });
        last_breaks(&[start, &[round_started(2), round_started(1)]], RoundOutOfOrder);
        last_breaks(&[start, &[round_started(1), vote.clone()]], VoteOutsideRound);
        last_breaks(
            &[start, &open_round(1), &voted(1, 1), std::slice::from_ref(&vote)],
            SecondVote,
        );
        last_breaks(&[start, &open_round(1), &[vote, stamped(1, 1)]], UnpairedVote);
        last_breaks(&[start, &open_round(1), &[vote_stamp]], UnpairedVote);
    }

    #[test]
    fn percentages_are_rounded_to_whole_numbers() {
        assert_eq!(
            [(0, 0), (1, 3), (2, 3), (1, 8), (5, 5)].map(|(count, total)| percent(count, total)),
            [0, 33, 67, 13, 100]
        );
    }
}
