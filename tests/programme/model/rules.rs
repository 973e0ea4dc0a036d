//! A shop's rules, and what they give for a visit.

use chrono::{DateTime, Datelike, Days, Months, NaiveDate, TimeDelta, Timelike};
use chrono_tz::Tz;

use crate::support::{Value, json};

pub type Moment = DateTime<Tz>;

#[derive(Clone, Default)]
pub struct Rules {
    pub goal: i64,
    /// In order of their counts.
    pub milestones: Vec<(i64, String)>,
    pub bonuses: Vec<Bonus>,
    pub centavos_per_stamp: Option<i64>,
    pub welcome: Option<String>,
    pub birthday: Option<String>,
    pub expiry_months: Option<u32>,
    /// The end of the notice that a new or shorter expiry gives.
    pub earliest_last_day: NaiveDate,
}

#[derive(Clone)]
pub struct Bonus {
    pub weekdays: Vec<u32>,
    /// Minutes since midnight.
    pub hours: Option<(u32, u32)>,
    pub multiplier: i64,
}

#[derive(Debug)]
pub struct Visit {
    pub quantity: Option<i64>,
    pub centavos: Option<i64>,
    pub given_at: Option<Moment>,
}

impl Visit {
    pub fn time(&self, arrival: Moment) -> Moment {
        let believable = arrival - TimeDelta::hours(72)..=arrival;
        self.given_at.filter(|given| believable.contains(given)).unwrap_or(arrival)
    }
}

impl Bonus {
    pub fn applies(&self, time: Moment) -> bool {
        let (from, to) = self.hours.unwrap_or((0, 24 * 60));
        let length = if to > from { to - from } else { to + 24 * 60 - from };
        let since_monday =
            time.weekday().num_days_from_monday() * 24 * 60 + time.hour() * 60 + time.minute();
        self.weekdays.iter().any(|weekday| {
            let start = (weekday - 1) * 24 * 60 + from;
            (since_monday + 7 * 24 * 60 - start) % (7 * 24 * 60) < length
        })
    }

    fn to_json(&self) -> Value {
        let written = |minutes: u32| format!("{:02}:{:02}", minutes / 60, minutes % 60);
        let (from, to) = self.hours.map(|(from, to)| (written(from), written(to))).unzip();
        json!({ "weekdays": self.weekdays, "from": from, "to": to, "multiplier": self.multiplier })
    }
}

impl Rules {
    /// Before any bonus. The error is the code of the refusal.
    pub fn stamps_for(&self, visit: &Visit) -> Result<i64, &'static str> {
        match (self.centavos_per_stamp, visit.centavos) {
            (Some(price), Some(paid)) if paid < price => Err("amount_too_small"),
            (Some(price), Some(paid)) if paid / price > 100 => Err("invalid_fields"),
            (Some(price), Some(paid)) => Ok(paid / price),
            (None, Some(_)) => visit.quantity.ok_or("amount_not_enabled"),
            (_, None) => Ok(visit.quantity.unwrap_or(1)),
        }
    }

    pub fn milestone_at(&self, progress: i64) -> Option<&String> {
        let place = progress.rem_euclid(self.goal);
        self.milestones.iter().find(|(stamps, _)| *stamps == place).map(|(_, reward)| reward)
    }

    pub fn last_day(&self, activity: NaiveDate) -> Option<NaiveDate> {
        Some((activity + Months::new(self.expiry_months?)).max(self.earliest_last_day))
    }

    /// Returns whether progress starts afresh.
    pub fn replace(&mut self, new: Self, today: NaiveDate) -> bool {
        let old = std::mem::replace(self, new);
        let is_harsher =
            self.expiry_months.unwrap_or(u32::MAX) < old.expiry_months.unwrap_or(u32::MAX);
        self.earliest_last_day =
            if is_harsher { today + Days::new(30) } else { old.earliest_last_day };
        let counts = |rules: &Self| rules.milestones.iter().map(|one| one.0).collect::<Vec<_>>();
        self.goal != old.goal || counts(self) != counts(&old)
    }

    pub fn to_json(&self) -> Value {
        let milestones = self
            .milestones
            .iter()
            .map(|(stamps, reward)| json!({ "stamps": stamps, "reward": reward }));
        json!({
            "stampsPerReward": self.goal,
            "milestones": milestones.collect::<Value>(),
            "bonuses": self.bonuses.iter().map(Bonus::to_json).collect::<Value>(),
            "centavosPerStamp": self.centavos_per_stamp,
            "welcomeGift": self.welcome,
            "birthdayGift": self.birthday,
            "expiryMonths": self.expiry_months,
        })
    }
}
