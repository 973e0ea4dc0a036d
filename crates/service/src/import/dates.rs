//! Dates as people type them, in Spanish or English.

use chrono::NaiveDate;
use lealtad_domain::values::fold;

use super::headings::words_of;
use crate::spanish::MONTHS;

const DATE_BYTES_MAX: usize = 64;
const LEAP_YEAR: i32 = 2000;
const ENGLISH_MONTHS: &str =
    "january february march april may june july august september october november december";
const FILLERS: &str = "de del of the o º ro ero st nd rd th \
                       lunes martes miercoles jueves viernes sabado domingo \
                       monday tuesday wednesday thursday friday saturday sunday";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// With as many digits as it was given.
    pub year: Option<u32>,
    pub month: u32,
    pub day: u32,
}

#[derive(Debug, PartialEq)]
pub enum Doubt {
    Unreadable,
    Ambiguous,
}

/// What a column shows of how it writes a date such as 03/04.
#[derive(Clone, Copy, Default)]
pub struct Order {
    has_day_first: bool,
    has_month_first: bool,
}

enum Reading {
    Plain(Date),
    /// Taken day first. Numbers alone can also be the other way round.
    InNumbers(Date),
}

#[derive(Clone, Copy)]
enum Part {
    /// Of one or two digits.
    Small(u32),
    Year(u32),
    Month(u32),
}

impl Date {
    fn exists(&self) -> bool {
        let year = self.year.filter(|&year| year >= 100).map_or(LEAP_YEAR, u32::cast_signed);
        NaiveDate::from_ymd_opt(year, self.month, self.day).is_some()
    }

    fn swapped(self) -> Self {
        Self { month: self.day, day: self.month, ..self }
    }
}

impl Order {
    /// A heading such as "Cumpleaños (mm/dd)" is proof too.
    pub fn of_heading(heading: &str) -> Self {
        let words = words_of(heading);
        let says = |pair: [&str; 2]| words.windows(2).any(|found| found == pair);
        let is_year_first = says(["aaaa", "mm"]) || says(["yyyy", "mm"]);
        Self {
            has_day_first: says(["dd", "mm"]),
            has_month_first: says(["mm", "dd"]) && !is_year_first,
        }
    }

    pub fn learn_from(&mut self, cell: &str) {
        if let Ok(Reading::InNumbers(date)) = reading(cell) {
            self.has_day_first |= date.exists() && !date.swapped().exists();
            self.has_month_first |= !date.exists() && date.swapped().exists();
        }
    }

    pub fn is_month_first(self) -> bool {
        self.has_month_first && !self.has_day_first
    }

    pub fn read(self, cell: &str) -> Result<Date, Doubt> {
        let date = match reading(cell)? {
            Reading::Plain(date) => date,
            Reading::InNumbers(date) if !date.exists() || self.is_month_first() => date.swapped(),
            Reading::InNumbers(date) => {
                if self.has_month_first && date.swapped().exists() && date.day != date.month {
                    return Err(Doubt::Ambiguous);
                }
                date
            }
        };
        Some(date).filter(Date::exists).ok_or(Doubt::Unreadable)
    }
}

fn reading(cell: &str) -> Result<Reading, Doubt> {
    use Part::*;
    use Reading::*;

    if cell.len() > DATE_BYTES_MAX {
        return Err(Doubt::Unreadable);
    }
    let folded = fold(cell);
    let text = without_time(&folded);
    let date = |year, month, day| Date { year, month, day };
    Ok(match parts(text).ok_or(Doubt::Unreadable)?[..] {
        [Year(year), Small(month) | Month(month), Small(day)]
        | [Small(day), Month(month), Year(year) | Small(year)]
        | [Month(month), Small(day), Year(year) | Small(year)] => {
            Plain(date(Some(year), month, day))
        }
        // Excel shows March of 2015 as "mar-15".
        [Month(_), Small(_)] if text.contains('-') => return Err(Doubt::Ambiguous),
        [Small(day), Month(month)] | [Month(month), Small(day)] => Plain(date(None, month, day)),
        // How a vCard leaves out the year.
        [Small(month), Small(day)] if text.starts_with("--") => Plain(date(None, month, day)),
        // A spreadsheet takes 15.10 for a number, and drops its zero.
        [Small(_), Small(_)] if text.rfind(['.', ',']).is_some_and(|at| at + 2 == text.len()) => {
            return Err(Doubt::Ambiguous);
        }
        [Small(day), Small(month)] => InNumbers(date(None, month, day)),
        [Small(day), Small(month), Year(year) | Small(year)] => {
            InNumbers(date(Some(year), month, day))
        }
        _ => return Err(Doubt::Unreadable),
    })
}

/// Of `15/03/2026 10:22 a.m.` or `2026-03-15t10:22:00z`.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['t', ' ', ','])
}

fn parts(text: &str) -> Option<Vec<Part>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let ends_it = |c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number;
        let (word, after) = rest.split_at(rest.find(ends_it).unwrap_or(rest.len()));
        rest = after;
        match (word.parse::<u32>(), word.len()) {
            (Ok(number), 1 | 2) => parts.push(Part::Small(number)),
            (Ok(number), 4) if text.starts_with("--") => {
                parts.extend([number / 100, number % 100].map(Part::Small))
            }
            (Ok(number), 4) => parts.push(Part::Year(number)),
            (Ok(number), 8) => parts.extend([
                Part::Year(number / 10_000),
                Part::Small(number / 100 % 100),
                Part::Small(number % 100),
            ]),
            _ if FILLERS.split(' ').any(|filler| filler == word) => {}
            _ => parts.push(Part::Month(month_named(word)?)),
        }
    }
    Some(parts)
}

/// By three letters or more.
fn month_named(word: &str) -> Option<u32> {
    let names = (1..).zip(MONTHS).chain((1..).zip(ENGLISH_MONTHS.split(' ')));
    let mut names = names.chain([(9, "setiembre")]);
    names.find(|(_, name)| word.len() >= 3 && name.starts_with(word)).map(|(month, _)| month)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column<const N: usize>(heading: &str, cells: [&str; N]) -> [Result<(u32, u32), Doubt>; N] {
        let mut order = Order::of_heading(heading);
        cells.iter().for_each(|cell| order.learn_from(cell));
        cells.map(|cell| order.read(cell).map(|date| (date.day, date.month)))
    }

    #[test]
    fn the_fifth_of_march_is_read_however_it_is_written() {
        let spellings = "5/3|05-03|05.03|5-mar|5MAR|5 de Marzo|marzo 5|March 5th, 1990|5-mar.-90|\
                         05/03/1990|5/3/90|1990-03-05|19900305|--0305|--03-05|1990-03-05T23:10:00Z|\
                         05/03/1990 9:05 p. m.|lunes, 5 de marzo de 1990";
        for cell in spellings.split('|') {
            assert_eq!(column("", [cell]), [Ok((5, 3))], "{cell}");
        }
    }

    #[test]
    fn what_is_no_whole_date_is_not_made_into_one() {
        for cell in ["marzo", "15", "32947", "03/1990", "30/02", "29/02/1991", "5 ma", "5/3 o 6/3"]
        {
            assert_eq!(column("", [cell]), [Err(Doubt::Unreadable)], "{cell}");
        }
        assert_eq!(column("", ["mar-15", "15.1"]), [const { Err(Doubt::Ambiguous) }; 2]);
    }

    #[test]
    fn the_day_comes_first_unless_the_column_proves_otherwise() {
        assert_eq!(column("", ["03/04", "03/15"]), [Ok((4, 3)), Ok((15, 3))]);
        assert_eq!(column("Birthday (MM/DD)", ["03/04"]), [Ok((4, 3))]);
        assert_eq!(column("", ["03/04", "02/31"]), [Ok((3, 4)), Err(Doubt::Unreadable)]);
        assert_eq!(
            column("", ["03/04", "04/04", "03/15", "15/03"]),
            [Err(Doubt::Ambiguous), Ok((4, 4)), Ok((15, 3)), Ok((15, 3))]
        );
    }
}
