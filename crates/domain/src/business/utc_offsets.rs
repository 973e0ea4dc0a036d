//! A time zone as a list of changes, for devices whose own table of zones is out of date.

use chrono::{DateTime, Offset, TimeDelta, Utc};
use chrono_tz::Tz;

/// No zone changes twice within it.
const STEP: TimeDelta = TimeDelta::days(6);

#[derive(Debug, PartialEq)]
pub struct UtcOffset {
    pub from: DateTime<Utc>,
    pub minutes: i32,
}

/// The offset at `start`, then each change until `end`.
pub fn utc_offsets(zone: Tz, start: DateTime<Utc>, end: DateTime<Utc>) -> Vec<UtcOffset> {
    let minutes_at =
        |at: DateTime<Utc>| at.with_timezone(&zone).offset().fix().local_minus_utc() / 60;
    let mut before = DateTime::from_timestamp(start.timestamp(), 0).unwrap_or(start);
    let mut offsets = vec![UtcOffset { from: before, minutes: minutes_at(before) }];
    while before < end {
        let mut after = before + STEP;
        if minutes_at(after) != minutes_at(before) {
            while let gap @ 2.. = (after - before).num_seconds() {
                let middle = before + TimeDelta::seconds(gap / 2);
                if minutes_at(middle) == minutes_at(before) {
                    before = middle;
                } else {
                    after = middle;
                }
            }
            offsets.push(UtcOffset { from: after, minutes: minutes_at(after) });
        }
        before = after;
    }
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_2026(zone: Tz) -> Vec<(String, i32)> {
        let [start, end] =
            ["2026-01-01T00:00:00Z", "2026-12-31T00:00:00Z"].map(|at| at.parse().unwrap());
        let offsets = utc_offsets(zone, start, end).into_iter();
        offsets.map(|offset| (offset.from.format("%m-%d %T").to_string(), offset.minutes)).collect()
    }

    #[test]
    fn the_border_changes_its_clocks_and_the_capital_does_not() {
        assert_eq!(in_2026(Tz::America__Mexico_City), [("01-01 00:00:00".to_owned(), -360)]);
        let juarez = [("01-01 00:00:00", -420), ("03-08 09:00:00", -360), ("11-01 08:00:00", -420)];
        assert_eq!(in_2026(Tz::America__Ciudad_Juarez), juarez.map(|(at, by)| (at.to_owned(), by)));
    }
}
