//! Counts what the runs met, so that they cannot pass by never getting there.

use std::collections::BTreeMap;

const REQUIRED: &[&str] = &[
    "milestone",
    "welcome",
    "birthday",
    "a bonus",
    "several bonuses at once",
    "a bonus of the day before",
    "a visit by amount",
    "an amount outlives its rule",
    "a late visit is believed",
    "a late visit is not believed",
    "a late visit reverses a written lapse",
    "a late visit beats a late job",
    "a first visit again",
    "a vote on an empty card",
    "a vote earns a gift",
    "a milestone of a later round",
    "a milestone is passed again",
    "a milestone sleeps",
    "twenty gifts wait",
    "another card's gift is asked for",
    "an expired gift is asked for",
    "a withdrawn gift is asked for",
    "a redeemed gift is asked for",
    "a visit is undone",
    "a vote is undone",
    "an opening balance is undone",
    "a reward is undone",
    "a reward of another goal is undone",
    "a gift's redemption is undone",
    "a lapse is undone",
    "an undo withdraws a gift",
    "the job writes a lapse",
    "a command writes a lapse",
    "a read shows an unwritten lapse",
    "a lapse put off by the notice",
    "a lapse at the end of a shorter month",
    "gifts outlive a lapse",
    "gifts move with a merge",
    "a lapse moves with a merge",
    "a birthday moves with a merge",
    "a merge drops a welcome",
    "no birthday gift without a visit",
    "no birthday gift for a new date",
    "no second birthday gift",
    "the public card shows its last day",
    "the public card hides its last day",
    "a card with gifts is deleted",
    "an import opens a used card",
    "a change starts progress afresh",
    "amount_too_small",
    "amount_not_enabled",
    "invalid_fields",
    "not_enough_stamps",
    "already_reversed",
    "stamps_lapsed",
    "gift_already_redeemed",
    "stamps_already_spent",
];

#[derive(Default, Debug)]
pub struct Cases(BTreeMap<String, usize>);

impl Cases {
    pub fn met(&mut self, case: &str) {
        self.note(case, true);
    }

    pub fn note(&mut self, case: &str, is_met: bool) {
        *self.0.entry(case.to_owned()).or_default() += usize::from(is_met);
    }

    pub fn add(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(case, count)| *self.0.entry(case).or_default() += count);
        self
    }

    pub fn assert_all_met(&self) {
        println!("{self:#?}");
        let is_missed = |case: &&&str| self.0.get(**case).is_none_or(|&count| count == 0);
        let missed: Vec<_> = REQUIRED.iter().filter(is_missed).collect();
        assert!(missed.is_empty(), "no run met {missed:?}");
    }
}
