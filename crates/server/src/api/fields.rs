//! The fields that many requests share, and what is said when they are wrong.

use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use lealtad_domain::{BranchId, values::Invalid};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

pub const REQUIRED: Invalid = Invalid::Required("Este campo es requerido.");
pub const NOT_A_SWITCH: Invalid = Invalid::NotOneOf("true, false");
pub const BAD_MEMBER: Invalid = Invalid::Format("Escribe el id de alguien del equipo.");
pub const BAD_CURSOR: Invalid =
    Invalid::Format("Usa como cursor el nextCursor de la página anterior.");
pub const BAD_TIME: Invalid =
    Invalid::Format("Escribe la fecha y la hora con su zona, como 2026-03-01T18:00:00-06:00.");
pub const BAD_AMOUNT: Invalid = Invalid::Format("El monto no puede ser negativo.");

pub const DAYS_MAX: u32 = 366;
pub const BAD_DAYS: Invalid = Invalid::Format("Elige entre 1 y 366 días.");

#[derive(Deserialize, ToSchema)]
pub struct Nothing {}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    pub cursor: Option<String>,
}

pub fn required(typed: &str) -> Result<&str, Invalid> {
    Some(typed.trim()).filter(|text| !text.is_empty()).ok_or(REQUIRED)
}

pub fn parse_branch(typed: Option<&str>) -> Result<Option<BranchId>, Invalid> {
    parse_optional(typed, Invalid::Branch)
}

pub fn parse_optional<T: FromStr>(
    typed: Option<&str>,
    otherwise: Invalid,
) -> Result<Option<T>, Invalid> {
    typed.map(|typed| typed.trim().parse().map_err(|_| otherwise)).transpose()
}

pub fn parse_day(typed: &str) -> Result<NaiveDate, Invalid> {
    let day = typed.parse().ok().filter(|day: &NaiveDate| (1000..=9999).contains(&day.year()));
    day.ok_or(Invalid::Format("Escribe la fecha como 2026-03-01."))
}
