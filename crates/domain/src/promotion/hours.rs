use std::ops::Range;

use chrono::{DateTime, Days, NaiveDate, TimeDelta, Timelike, Utc};
use chrono_tz::Tz;

// Old logs are verified against this, so it cannot change without a new version of its event.
const HOURS: Range<u32> = 9..20;

/// The part of a shop's day in which it may send what nobody is waiting for.
#[derive(Clone, Copy)]
pub struct SendingHours {
    now: DateTime<Tz>,
}

impl SendingHours {
    pub fn at(now: DateTime<Utc>, time_zone: Tz) -> Self {
        Self { now: now.with_timezone(&time_zone) }
    }

    pub fn are_open(self) -> bool {
        HOURS.contains(&self.now.hour())
    }

    /// While they are open, that is tomorrow's.
    pub fn next_opening(self) -> DateTime<Utc> {
        let days = u64::from(self.now.hour() >= HOURS.start);
        self.hour_of(self.now.date_naive() + Days::new(days), HOURS.start)
    }

    pub fn until_next_opening(self) -> std::time::Duration {
        (self.next_opening() - self.now.to_utc()).to_std().unwrap_or_default()
    }

    /// Until today's close, after which a phone that was off should no longer be woken.
    pub fn time_left(self) -> TimeDelta {
        let closing = self.hour_of(self.now.date_naive(), HOURS.end);
        (closing - self.now.to_utc()).max(TimeDelta::zero())
    }

    /// A zone can skip a whole day, and then the next look is in an hour.
    fn hour_of(self, day: NaiveDate, hour: u32) -> DateTime<Utc> {
        let time = day.and_hms_opt(hour, 0, 0);
        let local = time.and_then(|time| time.and_local_timezone(self.now.timezone()).earliest());
        local.unwrap_or(self.now + TimeDelta::hours(1)).to_utc()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_tijuana(now: &str) -> SendingHours {
        SendingHours::at(now.parse().unwrap(), Tz::America__Tijuana)
    }

    #[test]
    fn they_run_from_nine_until_twenty_on_the_shops_clock() {
        let times = ["08:59:59", "09:00:00", "19:59:59", "20:00:00"];
        let open = times.map(|time| in_tijuana(&format!("2027-01-05T{time}-08:00")).are_open());
        assert_eq!(open, [false, true, true, false]);
        assert_eq!(in_tijuana("2027-01-05T19:30:00-08:00").time_left(), TimeDelta::minutes(30));
    }

    #[test]
    fn the_next_opening_follows_a_change_of_the_clocks() {
        let opening = |now| in_tijuana(now).next_opening().to_rfc3339();
        assert_eq!(opening("2027-03-13T08:00:00-08:00"), "2027-03-13T17:00:00+00:00");
        assert_eq!(opening("2027-03-13T21:00:00-08:00"), "2027-03-14T16:00:00+00:00");
    }
}
