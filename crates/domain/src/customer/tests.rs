use super::{CustomerCommand::*, CustomerEvent::*, *};
use crate::{
    business::{BusinessEvent, Card},
    survey::SurveyEvent,
    testing::*,
    values::{Plan, StampsPerReward},
};

fn add(quantity: i64, given_at: Option<DateTime<Utc>>) -> CustomerCommand {
    AddStamps { quantity: Quantity::parse(Some(quantity)).unwrap(), given_at, given_by: None }
}

fn vote(round: i64) -> CustomerCommand {
    CastVote { survey_id: survey_id(round), option: Choice::First }
}

#[test]
fn a_customer_enrols_once() {
    given([registered()]).when(EnrollCustomer).then([enrolled()]);
    given([registered(), enrolled()]).when(EnrollCustomer).then_refused(Refusal::AlreadyEnrolled);
}

#[test]
fn the_free_plan_holds_100_customers() {
    given([registered()]).and(others_enrolled(99)).when(EnrollCustomer).then([enrolled()]);
    given([registered()])
        .and(others_enrolled(100))
        .when(EnrollCustomer)
        .then_refused(Refusal::PlanLimitReached);
}

#[test]
fn a_deletion_frees_a_place() {
    let deleted = other(1, CustomerDeleted { stamps: 0, stamps_given: 0, rewards_redeemed: 0 });
    given([registered()])
        .and(others_enrolled(100))
        .and([deleted])
        .when(EnrollCustomer)
        .then([enrolled()]);
}

#[test]
fn a_downgrade_blocks_new_customers_and_nothing_else() {
    let plan = |plan: Plan| {
        BusinessEvent::PlanChanged { plan, customer_limit: plan.customer_limit() }.into()
    };
    let over_the_limit = || {
        given([registered(), plan(Plan::Pro)]).and(others_enrolled(101)).and([plan(Plan::Gratis)])
    };
    over_the_limit().when(EnrollCustomer).then_refused(Refusal::PlanLimitReached);
    over_the_limit().and([enrolled()]).when(add(1, None)).then([stamped(1, 1)]);
}

#[test]
fn a_full_card_can_still_be_stamped() {
    given([registered(), enrolled(), stamped(10, 10)]).when(add(3, None)).then([stamped(3, 13)]);
}

#[test]
fn a_device_time_is_kept_but_never_in_the_future() {
    let hour = chrono::TimeDelta::hours(1);
    for (sent, kept) in [(now() - hour, now() - hour), (now() + hour, now())] {
        given([registered(), enrolled()]).when(add(1, Some(sent))).then([StampsAdded {
            quantity: 1,
            balance: 1,
            source: StampSource::Visit,
            given_at: Some(kept),
            given_by: None,
        }
        .into()]);
    }
}

#[test]
fn a_reward_costs_ten_stamps() {
    given([registered(), enrolled(), stamped(9, 9)])
        .when(RedeemReward)
        .then_refused(Refusal::NotEnoughStamps);
    given([registered(), enrolled(), stamped(10, 10)]).when(RedeemReward).then([redeemed(10, 0)]);
    given([registered(), enrolled(), stamped(12, 12)]).when(RedeemReward).then([redeemed(10, 2)]);
}

#[test]
fn a_reward_costs_what_the_card_asks_at_the_time() {
    let five = BusinessEvent::CardDesigned(Card {
        stamps_per_reward: StampsPerReward::parse(5).unwrap(),
        ..card()
    });
    given([registered(), enrolled(), stamped(7, 7), five.into()])
        .when(RedeemReward)
        .then([redeemed(5, 2)]);
}

#[test]
fn a_vote_earns_one_stamp() {
    given([registered(), enrolled(), stamped(4, 4)])
        .and(open_round(1))
        .when(vote(1))
        .then(voted(1, 5));
}

#[test]
fn a_customer_votes_once_a_round() {
    let voter = || given([registered(), enrolled()]).and(open_round(1)).and(voted(1, 1));
    voter().when(vote(1)).then_refused(Refusal::AlreadyVoted);
    voter().and([round_started(2)]).when(vote(2)).then(voted(2, 2));
}

#[test]
fn only_the_current_enabled_round_takes_votes() {
    let customer = || given([registered(), enrolled()]);
    customer().when(vote(1)).then_refused(Refusal::SurveyNotActive);
    customer().and(open_round(2)).when(vote(1)).then_refused(Refusal::SurveyNotActive);
    let disabled = SurveyEvent::SurveyDisabled {}.into();
    customer()
        .and(open_round(1))
        .and([disabled])
        .when(vote(1))
        .then_refused(Refusal::SurveyNotActive);
}

#[test]
fn an_edit_names_the_fields_that_changed() {
    let fields = vec![ContactField::Phone];
    given([registered(), enrolled()])
        .when(ChangeDetails(fields.clone()))
        .then([CustomerDetailsChanged { fields }.into()]);
    given([registered(), enrolled()]).when(ChangeDetails(vec![])).then([]);
}

#[test]
fn a_deletion_records_what_leaves_the_totals() {
    given([registered(), enrolled(), stamped(12, 12), redeemed(10, 2)])
        .when(DeleteCustomer)
        .then([CustomerDeleted { stamps: 2, stamps_given: 12, rewards_redeemed: 1 }.into()]);
}

#[test]
fn nothing_can_be_done_to_an_unknown_or_deleted_customer() {
    let deleted = || CustomerDeleted { stamps: 0, stamps_given: 0, rewards_redeemed: 0 }.into();
    for command in [add(1, None), RedeemReward, vote(1), ChangeDetails(vec![]), DeleteCustomer] {
        given([registered()]).when(command.clone()).then_refused(Refusal::CustomerNotFound);
        given([registered(), enrolled(), deleted()])
            .when(command)
            .then_refused(Refusal::CustomerNotFound);
    }
}
