//! What a cell's format makes of its number, since a workbook stores a date as a count of days.

use chrono::{Days, NaiveDate};

/// 31 December 9999.
const LAST_DAY: f64 = 2_958_465.0;
/// Excel counts a 29 February 1900 that never was.
const FIRST_DAY_AFTER_THE_FALSE_ONE: u64 = 61;

#[derive(Clone, Copy, Default)]
pub enum Look {
    #[default]
    Number,
    Day,
    /// A time, or a month and its year. The day inside was never typed.
    OtherTime,
}

impl Look {
    /// Of the formats that need no definition.
    pub fn built_in(id: u32) -> Self {
        match id {
            14..=16 | 22 => Self::Day,
            17..=21 | 45..=47 => Self::OtherTime,
            _ => Self::Number,
        }
    }

    /// Goes by the letters that stand outside its quotes, brackets and escapes.
    pub fn of_code(code: &str) -> Self {
        let (mut look, mut characters) = (Self::Number, code.chars());
        while let Some(character) = characters.next() {
            match character.to_ascii_lowercase() {
                '"' => drop(characters.find(|&c| c == '"')),
                '[' => drop(characters.find(|&c| c == ']')),
                '\\' | '_' | '*' => drop(characters.next()),
                'd' => return Self::Day,
                'm' | 'y' | 'h' | 's' => look = Self::OtherTime,
                _ => {}
            }
        }
        look
    }
}

pub fn date_of(count: &str, counts_from_1904: bool) -> Option<NaiveDate> {
    let days = count.parse().ok().filter(|days: &f64| (1.0..=LAST_DAY).contains(days))? as u64;
    let (year, month, day) = match (counts_from_1904, days) {
        (true, _) => (1904, 1, 1),
        (false, FIRST_DAY_AFTER_THE_FALSE_ONE..) => (1899, 12, 30),
        (false, _) => (1899, 12, 31),
    };
    NaiveDate::from_ymd_opt(year, month, day)?.checked_add_days(Days::new(days))
}
