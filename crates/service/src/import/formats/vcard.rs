//! vCard, which is how a phone exports its contacts. Each card becomes a row, numbered from 1.

use std::collections::HashMap;

use calcard::vcard::{VCard, VCardEntry, VCardParameterName, VCardProperty, VCardValue};

use super::begins_with;
use crate::import::{
    Interest, Unreadable,
    sheet::{ROW_BYTES_MAX, ROWS_MAX, Sheet},
};

pub const BEGINNING: &str = "BEGIN:VCARD";
const HEADINGS: [&str; 5] = ["Nombre", "Teléfono", "Email", "Otros datos", "Cumpleaños"];
/// What parts several values in one cell.
const AND: &str = " ::: ";
/// Of all that is not a picture. Each can begin a value, for which the parser allocates.
const DELIMITERS_MAX: usize = 5_000_000;
const DETAILS: [VCardProperty; 5] = [
    VCardProperty::Org,
    VCardProperty::Title,
    VCardProperty::Nickname,
    VCardProperty::Note,
    VCardProperty::Adr,
];

pub fn read(text: &str, interest: &Interest) -> Result<Sheet, Unreadable> {
    let mut sheet = Sheet::default();
    sheet.push(0, HEADINGS.into_iter())?;
    let (mut card, mut count, mut delimiters, mut is_picture) = (String::new(), 0, 0, false);
    // The added line ends the last card.
    for line in text.trim_start().split('\n').chain([BEGINNING]) {
        if begins_with(line, BEGINNING) && !card.is_empty() {
            interest.check()?;
            count += 1;
            if count > ROWS_MAX {
                return Err(Unreadable::TooManyRows);
            }
            let cells = VCard::parse(&card).map(|parsed| cells_of(&parsed, birthday_in(&card)));
            let cells = cells.unwrap_or_default();
            // One with nothing that we know is still listed.
            let is_blank = cells.iter().all(String::is_empty);
            let cells =
                if is_blank { ["", "", "", "(sin datos)", ""].map(String::from) } else { cells };
            sheet.push(count, cells.iter().map(String::as_str))?;
            card.clear();
        }
        // A picture goes on over every line up to the next property, and can be megabytes.
        is_picture = begins_with(line, "PHOTO") || is_picture && !line.contains(':');
        if !is_picture {
            delimiters += 1 + line.bytes().filter(|byte| b";,".contains(byte)).count();
            if delimiters > DELIMITERS_MAX || card.len() + line.len() > ROW_BYTES_MAX {
                return Err(Unreadable::TooMuchData);
            }
            card.extend([line, "\r\n"]);
        }
    }
    Ok(sheet)
}

fn cells_of(card: &VCard, birthday: &str) -> [String; 5] {
    let labels: HashMap<&str, String> = (card.entries.iter())
        .filter(|entry| entry.name.as_str().eq_ignore_ascii_case("X-ABLabel"))
        .filter_map(|entry| Some((entry.group.as_deref()?, letters_of(&text_of(entry)))))
        .collect();
    let phones = card.properties(&VCardProperty::Tel).map(|phone| {
        let types = phone.params.iter().filter(|it| it.name == VCardParameterName::Type);
        let names = phone.params.iter().map(|it| it.name.as_str());
        let android_labels = names.filter_map(|name| name.strip_prefix("X-")).map(letters_of);
        let own_label = phone.group.as_deref().and_then(|group| labels.get(group)).cloned();
        let label: Vec<String> = types
            .filter_map(|it| it.value.as_text().map(letters_of))
            .chain(android_labels)
            .chain(own_label)
            .collect();
        let number = text_of(phone).replace("tel:", "").replace(";ext=", " ext. ");
        if label.is_empty() { number } else { format!("{}: {number}", label.join(" ")) }
    });
    let emails = card.properties(&VCardProperty::Email).map(text_of);
    let details = card.entries.iter().filter(|entry| DETAILS.contains(&entry.name)).map(text_of);
    [
        name_of(card),
        joined(phones, AND),
        joined(emails, AND),
        joined(details, AND),
        birthday.to_owned(),
    ]
}

/// As it was written, since phones spell it in more ways than its version allows.
fn birthday_in(card: &str) -> &str {
    let mut properties = card.lines().filter_map(|line| line.split_once(':'));
    let is_birthday = |name: &str| name.split([';', '.']).any(|it| it.eq_ignore_ascii_case("BDAY"));
    properties.find(|(name, _)| is_birthday(name)).map_or("", |(_, value)| value.trim())
}

/// Its display name, or else its given names and surnames.
fn name_of(card: &VCard) -> String {
    let shown = card.property(&VCardProperty::Fn).map(text_of).filter(|name| !name.is_empty());
    shown.unwrap_or_else(|| {
        let parts = card.property(&VCardProperty::N).map_or(&[][..], |name| &name.values);
        joined([1, 2, 0].into_iter().filter_map(|index| parts.get(index)).map(value_text), " ")
    })
}

fn text_of(entry: &VCardEntry) -> String {
    joined(entry.values.iter().map(value_text), " ")
}

fn value_text(value: &VCardValue) -> String {
    match value {
        VCardValue::Component(parts) => parts.join(" "),
        other => other.clone().into_text().unwrap_or_default().into_owned(),
    }
}

/// A label must add no digit or separator to the number beside it.
fn letters_of(label: &str) -> String {
    let words =
        label.split(|c: char| !c.is_alphabetic()).filter(|word| (2..20).contains(&word.len()));
    joined(words.take(4).map(str::to_lowercase), " ")
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join(separator)
}
