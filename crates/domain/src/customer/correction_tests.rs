//! Reversals, merges, opening balances and consent.

use super::{CustomerCommand::*, CustomerEvent::*, *};
use crate::{Command, Event, Replay, testing::*};

fn reverse(entry: Event, is_reversed: bool) -> CustomerCommand {
    let Event::Customer(_, entry) = entry else { unreachable!() };
    ReverseEntry { position: 3, entry, is_reversed }
}

fn merge(source: u128, survivor: u128) -> Command {
    Command::MergeCards { source: reference(source), survivor: reference(survivor) }
}

#[test]
fn a_reversal_takes_back_the_recorded_amount_once() {
    let stamped_twice = || given([registered(), enrolled(), stamped(3, 3), stamped(1, 4)]);
    stamped_twice().when(reverse(stamped(3, 3), false)).then([StampsReversed {
        position: 3,
        quantity: 3,
        balance: 1,
    }
    .into()]);
    stamped_twice().when(reverse(stamped(3, 3), true)).then_refused(Refusal::AlreadyReversed);
    stamped_twice().when(reverse(enrolled(), false)).then_refused(Refusal::EntryNotFound);
}

#[test]
fn a_reversed_redemption_returns_what_it_cost_then() {
    given([registered(), enrolled(), stamped(8, 8), redeemed(8, 0)])
        .when(reverse(redeemed(8, 0), false))
        .then([RedemptionReversed { position: 3, cost: 8, balance: 8 }.into()]);
}

#[test]
fn stamps_count_as_spent_only_when_the_balance_would_go_below_zero() {
    let spent =
        || given([registered(), enrolled(), stamped(2, 2), stamped(9, 11), redeemed(10, 1)]);
    spent().when(reverse(stamped(2, 2), false)).then_refused(Refusal::StampsAlreadySpent);
    spent().and([stamped(1, 2)]).when(reverse(stamped(2, 2), false)).then([StampsReversed {
        position: 3,
        quantity: 2,
        balance: 0,
    }
    .into()]);
}

#[test]
fn a_merge_moves_everything_frees_a_place_and_carries_the_vote() {
    let five = StampsAdded {
        quantity: 5,
        balance: 5,
        source: StampSource::Visit,
        given_at: None,
        given_by: None,
    };
    let both = || {
        given([registered(), enrolled(), stamped(16, 16), redeemed(10, 6)])
            .and(others_enrolled(1))
            .and([other(1, five.clone())])
            .and(open_round(1))
            .and(voted(1, 7))
    };
    let (stamps, stamps_given, rewards_redeemed, last_voted) = (7, 17, 1, Some(survey_id(1)));
    let halves = [
        CardMergedAway { into: reference(1), stamps, stamps_given, rewards_redeemed }.into(),
        other(
            1,
            CardMergedIn {
                from: reference(0),
                stamps,
                stamps_given,
                rewards_redeemed,
                last_voted,
                opening_balance_at: None,
                balance: 12,
            },
        ),
    ];
    both().when(merge(0, 1)).then(halves.clone());

    let merged = || both().and(halves.clone());
    assert_eq!(merged().ledger().business.customer_count, 1);
    assert_eq!(merged().ledger().totals().stamps_given, both().ledger().totals().stamps_given);
    let vote = CastVote { survey_id: survey_id(1), option: Choice::First };
    merged().when(Command::Customer(reference(1), vote)).then_refused(Refusal::AlreadyVoted);
    merged().when(merge(0, 1)).then_refused(Refusal::CustomerNotFound);
    merged().when(merge(1, 1)).then_refused(Refusal::SameCustomer);
}

#[test]
fn an_opening_balance_is_given_once_and_zero_is_none() {
    let open = |stamps| GiveOpeningBalance(OpeningBalance::parse(stamps).unwrap());
    let opened = || Event::from(OpeningBalanceGiven { quantity: 7, balance: 9 });
    let regular = || given([registered(), enrolled(), stamped(2, 2)]);
    regular().when(open(0)).then([]);
    regular().when(open(7)).then([opened()]);
    regular().and([opened()]).when(open(7)).then_refused(Refusal::OpeningBalanceAlreadyGiven);
}

#[test]
fn consent_is_recorded_only_when_it_changes_and_lapses_with_the_phone() {
    let consenting = || given([registered(), enrolled(), PromotionsAccepted {}.into()]);
    given([registered(), enrolled()]).when(ChoosePromotions(false)).then([]);
    given([registered(), enrolled()])
        .when(ChoosePromotions(true))
        .then([PromotionsAccepted {}.into()]);
    let edit = |field| {
        (ChangeDetails(vec![field]), Event::from(CustomerDetailsChanged { fields: vec![field] }))
    };
    let ((rename, renamed), (rephone, rephoned)) =
        (edit(ContactField::Name), edit(ContactField::Phone));
    consenting().when(rename).then([renamed]);
    consenting().when(rephone).then([rephoned, PromotionsDeclined {}.into()]);
    consenting().when(ChoosePromotions(true)).then([]);
    consenting().when(ChoosePromotions(false)).then([PromotionsDeclined {}.into()]);
}

#[test]
fn a_merged_cards_opening_balance_stands_after_the_survivors_is_undone() {
    let opened = |card, quantity: u32| {
        other(card, OpeningBalanceGiven { quantity, balance: quantity.into() })
    };
    let mut replay = Replay::default();
    let take = |replay: &mut Replay, events: Vec<Event>| {
        for event in events {
            assert_eq!(replay.check(&event), Ok(()));
            replay.evolve(&event, Moment { position: replay.position + 1, at: now() });
        }
    };
    take(
        &mut replay,
        [vec![registered()], others_enrolled(2), vec![opened(1, 3), opened(2, 4)]].concat(),
    );
    let halves = replay.ledger.decide(&merge(1, 2), now()).unwrap();
    take(&mut replay, halves);
    take(&mut replay, vec![other(2, StampsReversed { position: 5, quantity: 4, balance: 3 })]);

    let again =
        Command::Customer(reference(2), GiveOpeningBalance(OpeningBalance::parse(5).unwrap()));
    assert_eq!(replay.ledger.decide(&again, now()), Err(Refusal::OpeningBalanceAlreadyGiven));
    // A log that already holds one still verifies.
    take(&mut replay, vec![other(2, OpeningBalanceGiven { quantity: 5, balance: 8 })]);
}
