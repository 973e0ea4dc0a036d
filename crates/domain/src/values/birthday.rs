use chrono::{Datelike, NaiveDate};

use super::{Invalid, parsed_string};

const LEAP_YEAR: i32 = 2000;
const INVALID: Invalid =
    Invalid::Format("Escribe el cumpleaños como mes y día, por ejemplo 03-15.");

parsed_string! {
    /// `MM-DD`, with no year.
    Birthday
}

impl Birthday {
    pub fn new(month: u32, day: u32) -> Result<Self, Invalid> {
        NaiveDate::from_ymd_opt(LEAP_YEAR, month, day).map(Self::on).ok_or(INVALID)
    }

    pub fn on(date: NaiveDate) -> Self {
        Self(format!("{:02}-{:02}", date.month(), date.day()))
    }

    /// Empty is none.
    pub fn parse_optional(typed: &str) -> Result<Option<Self>, Invalid> {
        if typed.trim().is_empty() {
            return Ok(None);
        }
        let (month, day) = typed.trim().split_once('-').ok_or(INVALID)?;
        Self::new(month.parse().map_err(|_| INVALID)?, day.parse().map_err(|_| INVALID)?).map(Some)
    }

    /// How every birthday in this day's month starts.
    pub fn month_prefix(date: NaiveDate) -> String {
        format!("{:02}-", date.month())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_birthday_is_a_day_that_some_year_has() {
        let parse = |typed| Birthday::parse_optional(typed).map(|found| found.map(String::from));
        assert_eq!(parse(" 2-29 "), Ok(Some("02-29".to_owned())));
        assert_eq!(parse(""), Ok(None));
        assert_eq!(
            ["02-30", "15-03", "1990-03-15", "marzo"].map(parse),
            [const { Err(INVALID) }; 4]
        );
    }
}
