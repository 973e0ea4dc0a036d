use chrono::{Datelike, NaiveDate};

pub(crate) const MONTHS: [&str; 12] = [
    "enero",
    "febrero",
    "marzo",
    "abril",
    "mayo",
    "junio",
    "julio",
    "agosto",
    "septiembre",
    "octubre",
    "noviembre",
    "diciembre",
];

/// Such as "9 de enero".
pub(crate) fn day_and_month(date: NaiveDate) -> String {
    format!("{} de {}", date.day(), MONTHS[date.month0() as usize])
}

/// Such as "9 de enero de 2026".
pub(crate) fn full_date(date: NaiveDate) -> String {
    format!("{} de {}", day_and_month(date), date.year())
}

/// Such as "Una concha, hasta el 9 de enero".
pub(crate) fn gift_until(reward: &str, last_day: Option<NaiveDate>) -> String {
    last_day.map_or_else(
        || reward.to_owned(),
        |day| format!("{}, hasta el {}", reward.trim_end_matches('.'), day_and_month(day)),
    )
}
