//! Which column holds which field.

use std::str::FromStr;

use lealtad_domain::values::Invalid;
use serde::{Deserialize, Serialize, de::IntoDeserializer};

use super::{Field, headings, sheet::COLUMNS_MAX};

/// Columns by their index from 0. Those of one field are tried, or joined, in this order.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Mapping(Vec<(usize, Field)>);

impl Mapping {
    /// Lists that stand side by side are each guessed by themselves.
    pub(super) fn guess(headings: &[String]) -> Self {
        let candidates = Self(headings::candidates(headings));
        let starts = candidates.starts_of_lists();
        let mut ends: Vec<usize> = starts.iter().skip(1).copied().chain([headings.len()]).collect();
        if let [_, .., last] = starts[..] {
            // A further name with no phone of its own belongs to none of the lists.
            let is_whole_before =
                |&end: &usize| Self(headings::guess(&headings[last..end])).missing().is_empty();
            let stray =
                candidates.columns(Field::Name).filter(|&at| at > last).find(is_whole_before);
            ends[starts.len() - 1] = stray.unwrap_or(headings.len());
        }
        let lists = starts.iter().zip(ends).flat_map(|(&start, end)| {
            headings::guess(&headings[start..end])
                .into_iter()
                .map(move |(index, field)| (start + index, field))
        });
        Self(lists.collect())
    }

    /// One for each list that stands beside the others, which is nearly always one.
    pub(super) fn lists(&self) -> Vec<Self> {
        self.split_at(&self.starts_of_lists())
    }

    /// Of the name and the phone, those that no column gives.
    pub(super) fn missing(&self) -> Vec<Field> {
        let has = |field| self.columns(field).next().is_some();
        let needs = [
            (Field::Name, has(Field::Name) || has(Field::FirstName)),
            (Field::Phone, has(Field::Phone)),
        ];
        needs.into_iter().filter(|&(_, is_met)| !is_met).map(|(field, _)| field).collect()
    }

    pub(super) fn columns(&self, wanted: Field) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |&&(_, field)| field == wanted).map(|&(index, _)| index)
    }

    /// Of the columns that make a customer, which the extra fields do not.
    pub(super) fn indexes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|(_, field)| !field.is_extra()).map(|&(index, _)| index)
    }

    pub(super) fn field_of(&self, column: usize) -> Option<Field> {
        self.0.iter().find(|&&(index, _)| index == column).map(|&(_, field)| field)
    }

    /// A name that follows a whole list begins another, if a phone goes with it.
    fn starts_of_lists(&self) -> Vec<usize> {
        let mut columns = self.0.clone();
        columns.sort_unstable_by_key(|&(index, _)| index);
        let is_whole = |list: &[(usize, Field)]| Self(list.to_vec()).missing().is_empty();
        let (mut starts, mut first) = (vec![0], 0);
        for at in
            (1..columns.len()).filter(|&at| matches!(columns[at].1, Field::Name | Field::FirstName))
        {
            // The phone just before it is its own if it stands apart, or if that list began with one too.
            let stands_apart = at > 1
                && columns[at - 2].0 + 1 < columns[at - 1].0
                && columns[at - 1].0 + 1 == columns[at].0;
            let leads_with_phone = columns[at - 1].1 == Field::Phone
                && (stands_apart || columns[first].1 == Field::Phone);
            let splits = |&start: &usize| {
                start > first && is_whole(&columns[first..start]) && is_whole(&columns[start..])
            };
            if let Some(start) = [at - usize::from(leads_with_phone), at].into_iter().find(splits) {
                starts.push(columns[start].0);
                first = start;
            }
        }
        starts
    }

    fn split_at(&self, starts: &[usize]) -> Vec<Self> {
        let mut lists = vec![Self::default(); starts.len()];
        for &(index, field) in &self.0 {
            lists[starts.partition_point(|&start| start <= index) - 1].0.push((index, field));
        }
        lists
    }
}

/// As in `0:name,2:phone`, or `none`.
impl FromStr for Mapping {
    type Err = Invalid;

    fn from_str(typed: &str) -> Result<Self, Invalid> {
        let column = |pair: &str| {
            let (index, field) = pair.split_once(':')?;
            let field: Result<_, serde::de::value::Error> =
                Field::deserialize(field.trim().into_deserializer());
            Some((index.trim().parse().ok().filter(|&index| index < COLUMNS_MAX)?, field.ok()?))
        };
        let pairs = typed.split(',').filter(|_| typed != "none");
        let mapping = (pairs.map(column).collect::<Option<_>>().map(Self))
            .ok_or(Invalid::Format("Escribe las columnas como 0:name,2:phone."))?;
        for (field, message) in [
            (Field::Stamps, "Elige una sola columna para los sellos."),
            (Field::Birthday, "Elige una sola columna para el cumpleaños."),
            (Field::RewardsRedeemed, "Elige una sola columna para las recompensas canjeadas."),
            (Field::EnrollmentDate, "Elige una sola columna para la fecha de registro."),
        ] {
            if mapping.lists().iter().any(|list| list.columns(field).count() > 1) {
                return Err(Invalid::Format(message));
            }
        }
        Ok(mapping)
    }
}
