use chrono::{DateTime, Days, NaiveDate, Utc};
use serde::Serialize;

use super::DEFAULT_TIME_ZONE;

/// The paid-until day is the last of them.
const DAYS_DUE: u64 = 7;

/// Where a plan stands against its paid-until date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum BillingState {
    /// It has no date.
    Unbilled,
    Paid,
    /// In its last seven days.
    Due,
    Overdue,
}

impl BillingState {
    pub fn of(paid_until: Option<NaiveDate>, now: DateTime<Utc>) -> Self {
        let today = Self::day_at(now);
        match paid_until {
            None => Self::Unbilled,
            Some(last_day) if today > last_day => Self::Overdue,
            Some(last_day) if today >= Self::first_day_due(last_day) => Self::Due,
            Some(_) => Self::Paid,
        }
    }

    /// One calendar serves all businesses, so that none can move its own date.
    pub fn day_at(now: DateTime<Utc>) -> NaiveDate {
        now.with_timezone(&DEFAULT_TIME_ZONE).date_naive()
    }

    pub fn first_day_due(paid_until: NaiveDate) -> NaiveDate {
        paid_until.checked_sub_days(Days::new(DAYS_DUE - 1)).unwrap_or(paid_until)
    }
}

#[cfg(test)]
mod tests {
    use super::{BillingState::*, *};

    #[test]
    fn a_plan_is_due_for_a_week_and_overdue_from_midnight_in_mexico_city() {
        let paid_until = "2026-03-31".parse().ok();
        for (now, state) in [
            ("2026-03-25T05:59:59Z", Paid),
            ("2026-03-25T06:00:00Z", Due),
            ("2026-04-01T05:59:59Z", Due),
            ("2026-04-01T06:00:00Z", Overdue),
        ] {
            assert_eq!(BillingState::of(paid_until, now.parse().unwrap()), state, "{now}");
        }
    }
}
