//! Random rules, visits and moments, which lean towards the edges.

use chrono::{Datelike, Days, Months, NaiveDate, TimeDelta};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{
    card::{World, month_end},
    rules::{Bonus, Moment, Rules, Visit},
};

/// Minutes since midnight. Bonuses and the clock share them, so that the clock lands on their ends.
const TIMES: [u32; 6] = [0, 90, 9 * 60, 14 * 60 + 30, 22 * 60, 24 * 60 - 1];

pub struct Dice(StdRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    /// An index into a list, mostly of its last few.
    pub fn recent(&mut self, length: usize) -> usize {
        let reach = self.pick(&[1, 2, 4, length]).min(length);
        length - 1 - self.below(reach)
    }

    /// Draws each field anew once in `rarity` times.
    pub fn rules(&mut self, old: &Rules, rarity: usize) -> Rules {
        let mut rules = old.clone();
        if self.one_in(rarity) {
            rules.goal = self.pick(&[3, 5, 6, 8, 12]);
        }
        if self.one_in(rarity) {
            let mut counts = [0; 3].map(|_| self.0.random_range(1..9)).to_vec();
            counts.sort_unstable();
            counts.dedup();
            rules.milestones = counts.into_iter().map(|count| (count, self.reward())).collect();
        } else if let Some(renamed) = rules.milestones.first_mut() {
            renamed.1 = self.reward();
        }
        if self.one_in(rarity) {
            rules.bonuses = (0..self.below(4)).map(|_| self.bonus()).collect();
        }
        if self.one_in(rarity) {
            rules.centavos_per_stamp = self.pick(&[None, Some(100), Some(2550)]);
        }
        for gift in [&mut rules.welcome, &mut rules.birthday] {
            if self.one_in(rarity) {
                *gift = (!self.one_in(6)).then(|| self.reward());
            }
        }
        if self.one_in(rarity) {
            rules.expiry_months = self.pick(&[None, Some(3), Some(3), Some(3), Some(4), Some(12)]);
        }
        rules
    }

    pub fn visit(&mut self, world: &World) -> Visit {
        let price = world.rules.centavos_per_stamp.unwrap_or(1000);
        let centavos =
            self.pick(&[price - 1, price, price * 2 - 1, price * 2, price * 3 + 7, price * 101]);
        let quantity = self.pick(&[1, 1, 1, 1, 2, 2, 3, 5, 14]);
        let (quantity, centavos) = match self.below(8) {
            0 => (None, Some(centavos)),
            1 | 2 => (Some(quantity), Some(centavos)),
            _ => (Some(quantity), None),
        };
        let minutes_late = self.pick(&[-600, 1, 600, 30 * 60, 72 * 60, 72 * 60 + 1, 200 * 60]);
        let given_at = self.one_in(3).then(|| world.now - TimeDelta::minutes(minutes_late));
        Visit { quantity, centavos, given_at }
    }

    /// Mostly in the months just ahead, which the clock will soon reach.
    pub fn birthday(&mut self, today: NaiveDate) -> Option<(u32, u32)> {
        let month = (today + Months::new(self.pick(&[0, 1, 1, 2, 3]))).month();
        (!self.one_in(4)).then(|| (month, self.pick(&[1, 15, 29])))
    }

    /// Some hours, days or months on, or at the turn of a month.
    pub fn later_day(&mut self, today: NaiveDate) -> NaiveDate {
        match self.below(8) {
            0 | 1 => today,
            2 | 3 => today + Days::new(self.pick(&[1, 2, 5, 29, 30])),
            4 | 5 => month_end(today),
            6 => month_end(today) + Days::new(1),
            _ => today + Months::new(self.pick(&[1, 2, 4])),
        }
    }

    /// A moment of that day, or a few hours on if the one drawn has passed or the zone skips it.
    pub fn moment_on(&mut self, day: NaiveDate, now: Moment) -> Moment {
        let minutes = self.pick(&TIMES);
        let local = day.and_hms_opt(minutes / 60, minutes % 60, 0).unwrap();
        let moment = local.and_local_timezone(now.timezone()).earliest();
        moment.filter(|&moment| moment > now).unwrap_or(now + TimeDelta::hours(3))
    }

    fn bonus(&mut self) -> Bonus {
        let certain = self.0.random_range(1..=7);
        let weekdays = (1..=7).filter(|&day| day == certain || self.one_in(3)).collect();
        let (from, to) = (self.pick(&TIMES), self.pick(&TIMES[1..]));
        let multiplier = self.pick(&[2, 2, 3, 5]);
        Bonus { weekdays, hours: (from != to).then_some((from, to)), multiplier }
    }

    fn reward(&mut self) -> String {
        format!("Regalo {}", self.below(1000))
    }
}
