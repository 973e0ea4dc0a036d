//! One card under the rules of `docs/programme.md`. It keeps its whole past and searches it, which
//! the product cannot afford to do.

use chrono::{Datelike, Days, Months, NaiveDate};

use super::{
    cases::Cases,
    rules::{Moment, Rules, Visit},
};

const GIFTS_WAITING_MAX: usize = 20;
const MILESTONES_REMEMBERED: usize = 30;

/// All that a card's decisions depend on, besides the card.
pub struct World {
    pub rules: Rules,
    pub now: Moment,
    pub cases: Cases,
    pub serials: usize,
}

/// Each code that would be a right refusal: the rules put them in no order.
pub type Verdict<T = ()> = Result<T, Vec<&'static str>>;

#[derive(Clone, Default, Debug)]
pub struct Card {
    pub path: String,
    pub phone: String,
    pub stamps: i64,
    pub entries: Vec<Entry>,
    pub gifts: Vec<Gift>,
    /// The month and the day.
    pub birthday: Option<(u32, u32)>,
    pub voted_in: String,
    birthday_set_on: NaiveDate,
    active_on: NaiveDate,
    progress: i64,
    /// The points of progress whose gifts stand, each with the serial of its entry.
    passed: Vec<(i64, usize)>,
    forgotten_up_to: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub serial: usize,
    /// The server's name for it, once that is known.
    pub position: Option<i64>,
    pub deed: Deed,
    pub change: i64,
    pub is_undone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Visit,
    Vote,
    Opening,
    Reward,
    Gift { serial: usize },
    Lapse { last_day: NaiveDate },
}

#[derive(Clone, Debug)]
pub struct Gift {
    pub serial: usize,
    /// The server's name for it, once that is known.
    pub id: Option<i64>,
    pub kind: &'static str,
    pub reward: String,
    pub expires_on: Option<NaiveDate>,
    pub fate: Fate,
    granted_on: NaiveDate,
    earned_by: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Unredeemed,
    Redeemed,
    Withdrawn,
}

impl World {
    pub fn today(&self) -> NaiveDate {
        self.now.date_naive()
    }

    fn next_serial(&mut self) -> usize {
        self.serials += 1;
        self.serials
    }
}

pub fn month_end(day: NaiveDate) -> NaiveDate {
    day.with_day(1).unwrap() + Months::new(1) - Days::new(1)
}

impl Gift {
    pub fn waits(&self, today: NaiveDate) -> bool {
        self.fate == Fate::Unredeemed && self.expires_on.is_none_or(|last| today <= last)
    }
}

impl Entry {
    fn is_standing_lapse(&self) -> bool {
        matches!(self.deed, Deed::Lapse { .. }) && !self.is_undone
    }
}

impl Card {
    pub fn new(phone: String) -> Self {
        Self { phone, ..Self::default() }
    }

    pub fn standing(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.is_undone)
    }

    pub fn stamps_given(&self) -> i64 {
        let is_earned = |entry: &&Entry| entry.change > 0;
        self.standing().filter(is_earned).map(|entry| entry.change).sum()
    }

    pub fn rewards(&self) -> usize {
        self.standing().filter(|entry| entry.deed == Deed::Reward).count()
    }

    pub fn waiting(&self, today: NaiveDate) -> impl Iterator<Item = &Gift> {
        self.gifts.iter().filter(move |gift| gift.waits(today))
    }

    pub fn last_day(&self, rules: &Rules) -> Option<NaiveDate> {
        rules.last_day(self.active_on).filter(|_| self.stamps > 0)
    }

    pub fn is_overdue(&self, world: &World) -> bool {
        self.last_day(&world.rules).is_some_and(|last| last < world.today())
    }

    pub fn start_afresh(&mut self) {
        (self.progress, self.passed, self.forgotten_up_to) = (self.stamps, Vec::new(), None);
    }

    /// Returns whether it did.
    pub fn lapse_if_due(&mut self, world: &mut World) -> bool {
        let Some(last_day) = self.last_day(&world.rules).filter(|_| self.is_overdue(world)) else {
            return false;
        };
        let is_by_notice = last_day == world.rules.earliest_last_day;
        world.cases.note("a lapse put off by the notice", is_by_notice);
        let is_cut_short = !is_by_notice && last_day.day() < self.active_on.day();
        world.cases.note("a lapse at the end of a shorter month", is_cut_short);
        world.cases.note("gifts outlive a lapse", self.waiting(world.today()).count() > 0);
        self.record(world, Deed::Lapse { last_day }, -self.stamps);
        self.start_afresh();
        true
    }

    pub fn open_with(&mut self, world: &mut World, stamps: i64) {
        self.record(world, Deed::Opening, stamps);
        self.active_on = world.today();
        self.start_afresh();
    }

    /// Returns the stamps that it gave.
    pub fn visit(&mut self, world: &mut World, visit: &Visit) -> Verdict<i64> {
        let time = visit.time(world.now);
        let plain = world.rules.stamps_for(visit).map_err(|code| vec![code])?;
        let stamps = plain * multiplier(world, time);
        let is_by_amount = world.rules.centavos_per_stamp.and(visit.centavos).is_some();
        world.cases.note("a visit by amount", is_by_amount);
        world.cases.note("an amount outlives its rule", visit.centavos.is_some() && !is_by_amount);
        world.cases.note("a late visit is believed", time < world.now);
        let is_too_late = visit.given_at.is_some_and(|given| given < time);
        world.cases.note("a late visit is not believed", is_too_late);

        self.rescue(world, time.date_naive());
        let is_first = self.stamps_given() == 0;
        let entry = self.record(world, Deed::Visit, stamps);
        self.active_on = self.active_on.max(time.date_naive());
        if let Some(reward) = world.rules.welcome.clone().filter(|_| is_first) {
            world.cases.note("a first visit again", self.entries.len() > 1);
            self.grant(world, "welcome", reward, Some(entry));
        }
        self.advance(world, entry, stamps);
        Ok(stamps)
    }

    pub fn vote(&mut self, world: &mut World, survey: &str) -> Verdict {
        refuse(&[(self.voted_in == survey, "already_voted")])?;
        survey.clone_into(&mut self.voted_in);
        world.cases.note("a vote on an empty card", self.stamps == 0);
        if self.stamps == 0 {
            self.active_on = world.today();
        }
        let (entry, gifts) = (self.record(world, Deed::Vote, 1), self.gifts.len());
        self.advance(world, entry, 1);
        world.cases.note("a vote earns a gift", self.gifts.len() > gifts);
        Ok(())
    }

    pub fn redeem_reward(&mut self, world: &mut World) -> Verdict {
        refuse(&[(self.stamps < world.rules.goal, "not_enough_stamps")])?;
        self.record(world, Deed::Reward, -world.rules.goal);
        self.active_on = world.today();
        Ok(())
    }

    pub fn redeem_gift(&mut self, world: &mut World, serial: usize) -> Verdict {
        let gift = self.gifts.iter_mut().find(|gift| gift.serial == serial);
        world.cases.note("another card's gift is asked for", gift.is_none());
        let gift = gift.ok_or(vec!["gift_not_available"])?;
        let waits = gift.waits(world.today());
        world.cases.note("an expired gift is asked for", !waits && gift.fate == Fate::Unredeemed);
        world.cases.note("a withdrawn gift is asked for", gift.fate == Fate::Withdrawn);
        world.cases.note("a redeemed gift is asked for", gift.fate == Fate::Redeemed);
        refuse(&[(!waits, "gift_not_available")])?;
        gift.fate = Fate::Redeemed;
        self.record(world, Deed::Gift { serial }, 0);
        self.active_on = world.today();
        Ok(())
    }

    pub fn undo(&mut self, world: &mut World, serial: usize) -> Verdict {
        let index = self.entries.iter().position(|entry| entry.serial == serial).unwrap();
        let Entry { deed, change, is_undone, .. } = self.entries[index];
        let earned = |gift: &Gift| gift.earned_by == Some(serial);
        let is_collected =
            self.gifts.iter().any(|gift| earned(gift) && gift.fate == Fate::Redeemed);
        refuse(&[
            (is_undone, "already_reversed"),
            (self.entries[index + 1..].iter().any(Entry::is_standing_lapse), "stamps_lapsed"),
            (is_collected, "gift_already_redeemed"),
            (change > self.stamps, "stamps_already_spent"),
        ])?;
        if self.stamps == 0 && change < 0 {
            self.active_on = world.today();
        }
        self.entries[index].is_undone = true;
        self.stamps -= change;
        world.cases.note("a visit is undone", deed == Deed::Visit);
        world.cases.note("a vote is undone", deed == Deed::Vote);
        world.cases.note("an opening balance is undone", deed == Deed::Opening);
        match deed {
            Deed::Visit | Deed::Vote | Deed::Opening => {
                self.progress -= change;
                self.passed.retain(|(_, entry)| *entry != serial);
                for gift in self.gifts.iter_mut().filter(|gift| earned(gift)) {
                    world.cases.met("an undo withdraws a gift");
                    gift.fate = Fate::Withdrawn;
                }
            }
            Deed::Reward if -change == world.rules.goal => world.cases.met("a reward is undone"),
            Deed::Reward => {
                world.cases.met("a reward of another goal is undone");
                self.start_afresh();
            }
            Deed::Gift { serial } => {
                world.cases.met("a gift's redemption is undone");
                self.gifts.iter_mut().find(|gift| gift.serial == serial).unwrap().fate =
                    Fate::Unredeemed;
            }
            Deed::Lapse { .. } => {
                world.cases.met("a lapse is undone");
                self.active_on = world.today();
                self.start_afresh();
            }
        }
        Ok(())
    }

    pub fn absorb(&mut self, world: &mut World, other: Self) {
        world.cases.note("gifts move with a merge", other.waiting(world.today()).count() > 0);
        world
            .cases
            .note("a lapse moves with a merge", other.entries.iter().any(Entry::is_standing_lapse));
        if self.birthday.is_none() && other.birthday.is_some() {
            world.cases.met("a birthday moves with a merge");
            self.set_birthday(world, other.birthday);
        }
        self.stamps += other.stamps;
        self.voted_in = other.voted_in.max(self.voted_in.clone());
        self.entries.extend(other.entries);
        self.gifts.extend(other.gifts);
        self.keep_one_welcome(world);
        self.active_on = world.today();
        self.start_afresh();
    }

    pub fn set_birthday(&mut self, world: &World, birthday: Option<(u32, u32)>) {
        (self.birthday, self.birthday_set_on) = (birthday, world.today());
    }

    pub fn celebrate_if_due(&mut self, world: &mut World) {
        let today = world.today();
        let Some(reward) = world.rules.birthday.clone() else { return };
        if self.birthday.is_none_or(|(month, _)| month != today.month()) {
            return;
        }
        let is_within = |days, since: NaiveDate| (today - since).num_days() < days;
        let is_recent = |gift: &Gift| gift.kind == "birthday" && is_within(330, gift.granted_on);
        if !self.entries.iter().any(|entry| entry.deed == Deed::Visit) {
            world.cases.met("no birthday gift without a visit");
        } else if self.gifts.iter().any(is_recent) {
            world.cases.met("no second birthday gift");
        } else if is_within(30, self.birthday_set_on) {
            world.cases.met("no birthday gift for a new date");
        } else {
            self.grant(world, "birthday", reward, None);
        }
    }

    /// The survivor's gifts come first in the list.
    fn keep_one_welcome(&mut self, world: &mut World) {
        let is_welcome = |gift: &Gift, fate| gift.kind == "welcome" && gift.fate == fate;
        let kept = usize::from(!self.gifts.iter().any(|gift| is_welcome(gift, Fate::Redeemed)));
        for gift in
            self.gifts.iter_mut().filter(|gift| is_welcome(gift, Fate::Unredeemed)).skip(kept)
        {
            world.cases.met("a merge drops a welcome");
            gift.fate = Fate::Withdrawn;
        }
    }

    fn rescue(&mut self, world: &mut World, visited_on: NaiveDate) {
        let latest = self.entries.iter_mut().rfind(|entry| entry.is_standing_lapse());
        let Some(lapse) = latest else { return };
        if matches!(lapse.deed, Deed::Lapse { last_day } if visited_on <= last_day) {
            world.cases.note("a late visit reverses a written lapse", lapse.position.is_some());
            world.cases.note("a late visit beats a late job", lapse.position.is_none());
            lapse.is_undone = true;
            self.stamps -= lapse.change;
            self.active_on = world.today();
            self.start_afresh();
        }
    }

    fn advance(&mut self, world: &mut World, entry: usize, stamps: i64) {
        for _ in 0..stamps {
            self.progress += 1;
            let point = self.progress;
            let is_asleep = world
                .rules
                .milestones
                .iter()
                .any(|one| one.0 == point && point >= world.rules.goal);
            world.cases.note("a milestone sleeps", is_asleep);
            let Some(reward) = world.rules.milestone_at(point).cloned() else { continue };
            if self.forgotten_up_to >= Some(point) || self.passed.iter().any(|one| one.0 == point) {
                world.cases.met("a milestone is passed again");
            } else if self.grant(world, "milestone", reward, Some(entry)) {
                world.cases.note("a milestone of a later round", point > world.rules.goal);
                self.passed.push((point, entry));
                self.passed.sort_unstable();
                if self.passed.len() > MILESTONES_REMEMBERED {
                    self.forgotten_up_to = Some(self.passed.remove(0).0);
                }
            }
        }
    }

    fn grant(
        &mut self,
        world: &mut World,
        kind: &'static str,
        reward: String,
        earned_by: Option<usize>,
    ) -> bool {
        let granted_on = world.today();
        if self.waiting(granted_on).count() >= GIFTS_WAITING_MAX {
            world.cases.met("twenty gifts wait");
            return false;
        }
        world.cases.met(kind);
        let expires_on = (kind == "birthday").then(|| month_end(granted_on));
        let (serial, fate) = (world.next_serial(), Fate::Unredeemed);
        self.gifts.push(Gift {
            serial,
            id: None,
            kind,
            reward,
            expires_on,
            fate,
            granted_on,
            earned_by,
        });
        true
    }

    fn record(&mut self, world: &mut World, deed: Deed, change: i64) -> usize {
        let serial = world.next_serial();
        self.entries.push(Entry { serial, position: None, deed, change, is_undone: false });
        self.stamps += change;
        serial
    }
}

fn multiplier(world: &mut World, time: Moment) -> i64 {
    let applying: Vec<_> = world.rules.bonuses.iter().filter(|bonus| bonus.applies(time)).collect();
    let is_overnight =
        applying.iter().any(|bonus| !bonus.weekdays.contains(&time.weekday().number_from_monday()));
    world.cases.note("a bonus", !applying.is_empty());
    world.cases.note("several bonuses at once", applying.len() > 1);
    world.cases.note("a bonus of the day before", is_overnight);
    applying.iter().map(|bonus| bonus.multiplier).max().unwrap_or(1)
}

fn refuse(reasons: &[(bool, &'static str)]) -> Verdict {
    let codes: Vec<_> = reasons.iter().filter(|reason| reason.0).map(|reason| reason.1).collect();
    if codes.is_empty() { Ok(()) } else { Err(codes) }
}
