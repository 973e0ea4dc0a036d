//! A customer's birthday, rewards and date of enrolment. None is worth losing the customer for, so
//! a cell that cannot be read is left out with a warning.

use chrono::NaiveDate;
use lealtad_domain::values::Birthday;

use super::{
    cells::{self, Remarks},
    dates::{Date, Doubt, Order},
    excerpt::shown,
};

/// Programs fill an unknown date with the first that they can hold, in 1900 or before.
const FIRST_YEAR_OF_BIRTH: u32 = 1901;
/// What an iPhone writes for a birthday with no year.
const NO_YEAR: u32 = 1604;
/// The same, for the many programs that count from 1970.
const FIRST_YEAR_OF_ENROLMENT: u32 = 1971;
const CENTURY: u32 = 2000;

pub fn birthday(cell: &str, order: Order, remarks: &mut Remarks) -> Option<Birthday> {
    let fault = ("invalid_birthday", "un cumpleaños que podamos leer, como 15/03 o 15 de marzo");
    read_date(cell, order, fault, remarks, |Date { year, month, day }| {
        let is_filler =
            year.is_some_and(|year| (100..FIRST_YEAR_OF_BIRTH).contains(&year) && year != NO_YEAR);
        Birthday::new(month, day).ok().filter(|_| !is_filler)
    })
}

pub fn enrolled_on(cell: &str, order: Order, remarks: &mut Remarks) -> Option<NaiveDate> {
    let fault = ("invalid_enrollment_date", "una fecha de registro con día, mes y año");
    read_date(cell, order, fault, remarks, |Date { year, month, day }| {
        let year = year.map(|year| if year < 100 { CENTURY + year } else { year });
        let year = year.filter(|&year| year >= FIRST_YEAR_OF_ENROLMENT)?;
        NaiveDate::from_ymd_opt(year.cast_signed(), month, day)
    })
}

pub fn rewards_redeemed(cell: &str, remarks: &mut Remarks) -> u32 {
    let count = cells::balance(cell);
    if count.is_none() && !cells::means_none(cell) {
        let detail =
            format!("«{}» no es un número de recompensas canjeadas, y no se importa.", shown(cell));
        remarks.push(("invalid_rewards_redeemed", detail));
    }
    count.map_or(0, |count| count.get())
}

fn read_date<T>(
    cell: &str,
    order: Order,
    (code, expected): (&'static str, &str),
    remarks: &mut Remarks,
    convert: impl FnOnce(Date) -> Option<T>,
) -> Option<T> {
    // Outlook writes no date as 0/0/00.
    if cells::means_none(cell) || cell.chars().all(|c| "0/-".contains(c)) {
        return None;
    }
    let remark = match order.read(cell).and_then(|date| convert(date).ok_or(Doubt::Unreadable)) {
        Ok(value) => return Some(value),
        Err(Doubt::Unreadable) => {
            (code, format!("«{}» no es {expected}, y no se importa.", shown(cell)))
        }
        Err(Doubt::Ambiguous) => (
            "ambiguous_date",
            format!(
                "«{}» puede ser más de una fecha, y no se importa. Escríbela como «15 de marzo de 2026».",
                shown(cell)
            ),
        ),
    };
    remarks.push(remark);
    None
}
