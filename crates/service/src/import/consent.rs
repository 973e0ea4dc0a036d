//! A column in which, as the owner attests, a yes is that customer's consent to promotions.

use lealtad_domain::{
    customer::{Customer, CustomerEvent},
    promotion::ConsentSource,
    values::{Invalid, fold},
};

use super::{
    Layout,
    cells::{self, Remarks},
    excerpt::shown,
};
use crate::{Error, Result};

const YES: &[&str] = &[
    "si",
    "s",
    "x",
    "1",
    "yes",
    "y",
    "true",
    "verdadero",
    "acepta",
    "acepto",
    "ok",
    "✓",
    "✔",
    "✔\u{fe0f}",
    "✅",
];
const NO: &[&str] = &["n", "0", "false", "falso", "no acepta", "no acepto"];
const WITHDRAWN: &str = "Este cliente retiró su permiso de promociones o cambió de teléfono. Solo él puede volver a darlo.";

pub(super) fn check_column(layout: &Layout, index: Option<usize>) -> Result<()> {
    let fault = match index.map(|index| layout.columns.get(index)) {
        None => return Ok(()),
        Some(None) => "El archivo no tiene esa columna.",
        Some(Some(column)) if column.field.is_some() => "Esa columna ya se usa para otro dato.",
        Some(_) if layout.lists.len() > 1 => {
            "La hoja tiene varias listas, y no se sabe de cuál es esa columna. Pon cada lista en su hoja."
        }
        Some(_) => return Ok(()),
    };
    Err(Error::Field("consentColumn", Invalid::Format(fault)))
}

pub(super) fn is_yes(cell: &str, remarks: &mut Remarks) -> bool {
    let folded = fold(cell);
    let word = folded.trim_end_matches('.');
    if !YES.contains(&word) && !NO.contains(&word) && !cells::means_none(cell) {
        let detail = format!(
            "«{}» no es un sí ni un no, y no cuenta como permiso para promociones.",
            shown(cell)
        );
        remarks.push(("invalid_consent", detail));
    }
    YES.contains(&word)
}

/// What a yes in the file does to a card, or the warning of why it cannot.
pub(super) fn attested(card: &Customer) -> Result<Option<CustomerEvent>, (&'static str, String)> {
    if card.refuses_promotions() {
        return Err(("consent_withdrawn", WITHDRAWN.to_owned()));
    }
    let yes = CustomerEvent::PromotionsAccepted { how: Some(ConsentSource::Import) };
    Ok((!card.accepts_promotions).then_some(yes))
}
