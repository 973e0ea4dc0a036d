use super::*;
use crate::testing::*;

/// Asserts that all of the history is lawful but its last event.
fn last_breaks(history: &[&[Event]], violation: Violation) {
    let events = history.concat();
    let (last, lawful) = events.split_last().unwrap();
    let mut replay = Replay::default();
    for (event, position) in lawful.iter().zip(1..) {
        let moment = Moment { position, at: now() };
        assert_eq!(replay.check(event, moment, Author::default()), Ok(()), "{event:?}");
        replay.evolve(event, moment, Author::default());
    }
    assert_eq!(
        replay.check(last, Moment { position: events.len() as i64, at: now() }, Author::default()),
        Err(violation)
    );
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
    let opened = |balance| CustomerEvent::OpeningBalanceGiven { quantity: 1, balance }.into();
    last_breaks(&[start, &[opened(1), opened(2)]], SecondOpeningBalance);
    last_breaks(&[start, &[stamped(2, 2), stamped(1, 9)]], Balance { recorded: 9, computed: 3 });
    last_breaks(&[start, &[stamped(9, 9), redeemed(10, -1)]], Overdrawn);
    last_breaks(&[start, &[stamped(9, 9), redeemed(9, 0)]], Cost { cost: 9, goal: 10 });
    last_breaks(&[start, &[round_started(2), round_started(1)]], RoundOutOfOrder);
    last_breaks(&[start, &[round_started(1), vote.clone()]], VoteOutsideRound);
    last_breaks(&[start, &open_round(1), &voted(1, 1), std::slice::from_ref(&vote)], SecondVote);
    last_breaks(&[start, &open_round(1), &[vote, stamped(1, 1)]], UnpairedVote);
    last_breaks(&[start, &open_round(1), &[vote_stamp]], UnpairedVote);
}

#[test]
fn a_reversal_undoes_one_entry_of_its_own_card_once_by_its_amount() {
    use Violation::*;

    let start = &[registered(), enrolled(), stamped(4, 4), stamped(8, 12)];
    let undo =
        |position, quantity, balance| CustomerEvent::StampsReversed { position, quantity, balance };
    last_breaks(&[start, &[undo(3, 3, 9).into()]], Reversal);
    last_breaks(&[start, &[undo(2, 0, 12).into()]], Reversal);
    last_breaks(&[start, &[undo(9, 4, 8).into()]], Reversal);
    last_breaks(&[start, &[undo(3, 4, 8).into(), undo(3, 4, 4).into()]], Reversal);
    last_breaks(&[start, &others_enrolled(1), &[other(1, undo(3, 4, 0))]], Reversal);
    last_breaks(&[start, &[redeemed(10, 2), undo(3, 4, -2).into()]], Overdrawn);
}

#[test]
fn a_merge_is_two_halves_that_move_the_cards_own_totals() {
    use Violation::*;

    let start =
        &[registered(), enrolled(), other(1, CustomerEvent::CustomerEnrolled {}), stamped(7, 7)];
    let [away, merged_in] =
        ledger_of(start.clone()).lawful_merge(reference(0), reference(1)).unwrap();
    let undo = other(1, CustomerEvent::StampsReversed { position: 4, quantity: 7, balance: 0 });
    last_breaks(&[start, std::slice::from_ref(&merged_in)], Merge);
    last_breaks(&[start, &[away.clone(), stamped(1, 1)]], Merge);
    last_breaks(&[start, &[stamped(1, 8), away.clone()]], Merge);
    last_breaks(&[start, &[away, merged_in, undo, stamped(1, 1)]], InactiveCustomer);
}

#[test]
fn a_merged_cards_opening_balance_stands_after_the_survivors_is_undone() {
    let opened = |card, quantity, balance| {
        other(card, CustomerEvent::OpeningBalanceGiven { quantity, balance })
    };
    let mut history =
        [vec![registered()], others_enrolled(2), vec![opened(1, 3, 3), opened(2, 4, 4)]].concat();
    history.extend(ledger_of(history.clone()).lawful_merge(reference(1), reference(2)).unwrap());
    history.push(other(2, CustomerEvent::StampsReversed { position: 5, quantity: 4, balance: 3 }));
    assert!(ledger_of(history.clone()).customer(reference(2)).has_opening_balance());

    // A log that already holds one more still verifies.
    last_breaks(&[&history, &[opened(2, 5, 8), opened(2, 1, 9)]], Violation::SecondOpeningBalance);
}
