use chrono::{DateTime, Days, Months, NaiveDate, Utc};
use chrono_tz::Tz;

use crate::start_of_day;

// Old logs are verified against this, so it cannot change without a new version of its event.
const NOTICE: Days = Days::new(30);
const DAYS_SHOWN_IN_PUBLIC: i64 = 30;

/// When stamps lapse, at a shop that has turned that on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expiry {
    pub months: u32,
    /// When the rule was last turned on or shortened.
    pub tightened_at: DateTime<Utc>,
    pub time_zone: Tz,
}

/// A card's stamps as they stand at some moment, whether or not a lapse has been written yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    pub stamps: i64,
    pub last_day: Option<NaiveDate>,
}

impl Expiry {
    /// `None` while the rule is off.
    pub fn new(
        months: Option<u32>,
        tightened_at: Option<DateTime<Utc>>,
        time_zone: Tz,
    ) -> Option<Self> {
        Some(Self { months: months?, tightened_at: tightened_at?, time_zone })
    }

    /// The last day on which the stamps of a card are good.
    pub fn last_day(&self, active_at: DateTime<Utc>) -> NaiveDate {
        self.last_day_after(self.day_of(active_at))
    }

    /// The first day of activity that keeps a card's stamps good now. `None` if every card's are.
    pub fn earliest_good_day(&self, now: DateTime<Utc>) -> Option<NaiveDate> {
        let today = self.day_of(now);
        if self.end_of_notice() >= today {
            return None;
        }
        let same_day_then = today.checked_sub_months(Months::new(self.months))?;
        same_day_then.iter_days().find(|&day| self.last_day_after(day) >= today)
    }

    /// A card with no activity since then is empty, though its lapse may not be written yet.
    pub fn stamps_good_since(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        start_of_day(self.earliest_good_day(now)?, self.time_zone)
    }

    pub(crate) fn has_passed(&self, last_day: NaiveDate, now: DateTime<Utc>) -> bool {
        last_day < self.day_of(now)
    }

    pub fn day_of(&self, at: DateTime<Utc>) -> NaiveDate {
        at.with_timezone(&self.time_zone).date_naive()
    }

    fn last_day_after(&self, active_on: NaiveDate) -> NaiveDate {
        let due = active_on.checked_add_months(Months::new(self.months)).unwrap_or(NaiveDate::MAX);
        due.max(self.end_of_notice())
    }

    fn end_of_notice(&self) -> NaiveDate {
        self.day_of(self.tightened_at).checked_add_days(NOTICE).unwrap_or(NaiveDate::MAX)
    }
}

impl Balance {
    /// For whoever has only a phone number. A distant day would tell them of the last visit.
    pub fn last_day_if_near(&self, today: NaiveDate) -> Option<NaiveDate> {
        self.last_day.filter(|&last_day| (last_day - today).num_days() < DAYS_SHOWN_IN_PUBLIC)
    }

    pub fn new(
        stamps: i64,
        active_at: Option<DateTime<Utc>>,
        expiry: Option<Expiry>,
        now: DateTime<Utc>,
    ) -> Self {
        let Some((expiry, active_at)) = expiry.zip(active_at).filter(|_| stamps > 0) else {
            return Self { stamps, last_day: None };
        };
        let last_day = expiry.last_day(active_at);
        if expiry.has_passed(last_day, now) {
            Self { stamps: 0, last_day: None }
        } else {
            Self { stamps, last_day: Some(last_day) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noon(day: &str) -> DateTime<Utc> {
        format!("{day}T12:00:00-06:00").parse().unwrap()
    }

    fn three_months_since(day: &str) -> Expiry {
        Expiry { months: 3, tightened_at: noon(day), time_zone: Tz::America__Mexico_City }
    }

    #[test]
    fn a_short_month_ends_the_term_and_a_new_rule_gives_notice() {
        let expiry = three_months_since("2026-01-10");
        assert_eq!(expiry.last_day(noon("2026-11-30")).to_string(), "2027-02-28");
        assert_eq!(expiry.last_day(noon("2024-01-01")).to_string(), "2026-02-09");
    }

    #[test]
    fn the_earliest_good_day_parts_the_cards_that_are_due_from_the_rest() {
        let expiry = three_months_since("2026-01-10");
        assert_eq!(expiry.earliest_good_day(noon("2026-02-09")), None);
        for days in 0..800 {
            let now = noon("2026-02-10") + Days::new(days);
            let good = expiry.earliest_good_day(now).unwrap();
            let stamps = |day: NaiveDate| {
                Balance::new(1, Some(noon(&day.to_string())), Some(expiry), now).stamps
            };
            assert_eq!([stamps(good - Days::new(1)), stamps(good)], [0, 1], "{now}");
        }
    }
}
