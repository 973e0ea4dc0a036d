//! The programmes of the shops: one with nearly every rule, one by amount, and one with none.

use lealtad_domain::program::{TypedBonus, parse_bonuses, parse_gift, parse_milestones};
use lealtad_service::program::ProgramChanges;

const TUESDAY: i64 = 2;
const FRIDAY: i64 = 5;

pub type Rules = fn() -> anyhow::Result<ProgramChanges>;

pub fn generous() -> anyhow::Result<ProgramChanges> {
    let double = TypedBonus { weekdays: vec![TUESDAY], from: None, to: None, multiplier: 2 };
    let (from, to) = (Some("16:00".to_owned()), Some("18:00".to_owned()));
    let happy_hours = TypedBonus { weekdays: vec![FRIDAY], from, to, multiplier: 3 };
    Ok(ProgramChanges {
        milestones: Some(parse_milestones(vec![(5, "Una concha".to_owned())])?),
        bonuses: Some(parse_bonuses(vec![double, happy_hours])?),
        welcome_gift: Some(parse_gift("Una galleta")?),
        birthday_gift: Some(parse_gift("Una rebanada de pastel")?),
        expiry_months: Some(Some(3)),
        ..ProgramChanges::default()
    })
}

pub fn by_amount() -> anyhow::Result<ProgramChanges> {
    Ok(ProgramChanges { centavos_per_stamp: Some(Some(10_000)), ..ProgramChanges::default() })
}

pub fn plain() -> anyhow::Result<ProgramChanges> {
    Ok(ProgramChanges::default())
}
