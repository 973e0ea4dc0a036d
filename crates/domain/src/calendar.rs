use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};
use chrono_tz::Tz;

/// Where clocks jump at midnight, the day starts an hour later.
pub fn start_of_day(day: NaiveDate, zone: Tz) -> Option<DateTime<Utc>> {
    let midnight = day.and_time(NaiveTime::MIN);
    let start = [0, 1].into_iter().find_map(|hours| {
        midnight.checked_add_signed(TimeDelta::hours(hours))?.and_local_timezone(zone).earliest()
    });
    start.map(|start| start.to_utc())
}
