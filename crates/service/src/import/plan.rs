//! The whole file, checked before anything is written: the rows to try, and those that are wrong.

use std::collections::{HashMap, hash_map::Entry};

use lealtad_domain::values::{Invalid, fold};

use super::{
    Field, Layout, Mapping, cells,
    sheet::{ROWS_MAX, Row, Sheet, Unreadable},
};
use crate::Details;

pub struct Plan {
    pub layout: Layout,
    pub candidates: Vec<Candidate>,
    pub rejected: Vec<Rejection>,
}

pub struct Candidate {
    pub row: Row,
    pub details: Details,
}

pub struct Rejection {
    pub row: Row,
    pub code: &'static str,
    pub detail: String,
}

pub fn read(file: &[u8], mapping: Option<Mapping>) -> Result<Plan, Unreadable> {
    let mut sheet = Sheet::read(file)?;
    let layout = Layout::take_from(&mut sheet, mapping);
    if sheet.rows.len() > ROWS_MAX {
        return Err(Unreadable::TooManyRows);
    }
    let mut plan = Plan { layout, candidates: Vec::new(), rejected: Vec::new() };
    if !plan.layout.missing().is_empty() {
        return Ok(plan);
    }
    let mut first_rows: HashMap<String, usize> = HashMap::new();
    for row in sheet.rows {
        match details(&plan.layout, &row) {
            Err((code, invalid)) => plan.rejected.push(Rejection::new(row, code, invalid)),
            Ok(details) => match first_rows.entry(details.phone.clone().into()) {
                Entry::Occupied(first) => {
                    let detail =
                        format!("El teléfono es el mismo que el de la fila {}.", first.get());
                    plan.rejected.push(Rejection::new(row, "duplicate_in_file", detail));
                }
                Entry::Vacant(place) => {
                    place.insert(row.number);
                    plan.candidates.push(Candidate { row, details });
                }
            },
        }
    }
    Ok(plan)
}

fn details(layout: &Layout, row: &Row) -> Result<Details, cells::Fault> {
    if layout.is_overrun_by(row) {
        let cause = "La fila tiene más celdas que el encabezado. Puede que le sobre una coma.";
        return Err(("extra_cells", Invalid::Format(cause)));
    }
    Ok(Details {
        name: cells::name(&joined_name(layout, row))?,
        phone: cells::phone(&layout.cells(row, Field::Phone))?,
        email: cells::email(&layout.cells(row, Field::Email))?,
        opening_balance: cells::stamps(layout.cells(row, Field::Stamps).pop())?,
        // Consent is the customer's to give, so no file can carry it.
        accepts_promotions: false,
    })
}

/// "Nombre" is a whole name in one file and a first name in the next, so a part is added only when
/// the name lacks it.
fn joined_name(layout: &Layout, row: &Row) -> String {
    let name = layout.cells(row, Field::Name).first().copied().unwrap_or("");
    let folded = format!(" {} ", fold(&name.replace(',', " ")));
    let parts = [Field::FirstName, Field::MiddleName, Field::LastName]
        .map(|part| layout.cells(row, part))
        .concat();
    let lacking = parts.into_iter().filter(|part| !folded.contains(&format!(" {} ", fold(part))));
    [name].into_iter().chain(lacking).collect::<Vec<_>>().join(" ").trim().to_owned()
}

impl Rejection {
    pub fn new(row: Row, code: &'static str, detail: impl ToString) -> Self {
        Self { row, code, detail: detail.to_string() }
    }
}
