//! What a workbook says of itself: its sheets, and the texts and formats that their cells refer to.

use std::collections::HashMap;

use super::{
    number_formats::Look,
    package::{Attributes, Next, Node, Package},
    rich_text::RichText,
};
use crate::import::Unreadable;

const SHEETS_MAX: usize = 256;
const RELATIONS_MAX: usize = 5_000;
const NAME_BYTES_MAX: usize = 1024;
const STRINGS_MAX: usize = 2_000_000;
const STRINGS_BYTES_MAX: usize = 64 * 1024 * 1024;
/// Excel's own limit is 65,490.
const STYLES_MAX: usize = 100_000;
const OTHER_PACKAGES: [(&str, &str); 4] = [
    ("content.xml", "una hoja de LibreOffice (.ods)"),
    ("Index/Document.iwa", "una hoja de Numbers"),
    ("xl/workbook.bin", "un libro binario de Excel (.xlsb)"),
    ("word/document.xml", "un documento de Word"),
];

#[derive(Default)]
pub struct Catalog {
    pub sheets: Vec<SheetEntry>,
    /// Its formulas have never been worked out, so a 0 beside one only holds its place.
    pub awaits_calculation: bool,
    /// As Excel for the Mac once did.
    pub counts_from_1904: bool,
    /// All in one, each ending where `string_ends` says.
    strings: String,
    string_ends: Vec<u32>,
    /// By style.
    looks: Vec<Look>,
}

pub struct SheetEntry {
    pub name: String,
    pub part: String,
    pub is_hidden: bool,
}

/// By id: the last word of its type, and the part that it leads to.
type Relations = HashMap<String, (String, String)>;

impl Catalog {
    pub fn read(package: &mut Package<'_>) -> Result<Self, Unreadable> {
        if let Some((_, kind)) = OTHER_PACKAGES.iter().find(|(part, _)| package.has(part)) {
            return Err(Unreadable::OtherFormat(kind));
        }
        let workbook =
            target(&relations(package, "")?, "officeDocument").ok_or(Unreadable::Workbook)?;
        let relations = relations(package, &workbook)?;
        let mut catalog = Self::default();
        catalog.read_sheets(package, &workbook, &relations)?;
        if let Some(part) = target(&relations, "sharedStrings") {
            catalog.read_strings(package, &part)?;
        }
        if let Some(part) = target(&relations, "styles") {
            catalog.read_styles(package, &part)?;
        }
        Ok(catalog)
    }

    pub fn string(&self, index: usize) -> Option<&str> {
        let end = *self.string_ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |previous| self.string_ends[previous]);
        Some(&self.strings[start as usize..end as usize])
    }

    pub fn look(&self, style: usize) -> Look {
        self.looks.get(style).copied().unwrap_or_default()
    }

    fn read_sheets(
        &mut self,
        package: &mut Package<'_>,
        part: &str,
        relations: &Relations,
    ) -> Result<(), Unreadable> {
        package.walk(part, |node| {
            match node {
                Node::Open("sheet", attributes) => {
                    let relation = attributes.get("id").and_then(|id| relations.get(&*id));
                    if let Some((_, part)) = relation.filter(|(kind, _)| kind == "worksheet") {
                        let name = short(attributes.get("name"))?;
                        let is_hidden =
                            attributes.get("state").is_some_and(|state| state != "visible");
                        self.sheets.push(SheetEntry { name, part: part.clone(), is_hidden });
                    }
                }
                Node::Open("workbookPr", attributes) => {
                    self.counts_from_1904 |=
                        matches!(attributes.get("date1904").as_deref(), Some("1" | "true"));
                }
                Node::Open("calcPr", attributes) => {
                    self.awaits_calculation =
                        matches!(attributes.get("fullCalcOnLoad").as_deref(), Some("1" | "true"));
                }
                _ => {}
            }
            within(self.sheets.len() <= SHEETS_MAX)
        })
    }

    fn read_strings(&mut self, package: &mut Package<'_>, part: &str) -> Result<(), Unreadable> {
        let mut text = RichText::default();
        package.walk(part, |node| {
            text.take(&node)?;
            if let Node::Close("si") = node {
                self.strings.push_str(&text.finish());
                self.string_ends.push(self.strings.len() as u32);
            }
            within(self.string_ends.len() <= STRINGS_MAX && self.strings.len() <= STRINGS_BYTES_MAX)
        })
    }

    fn read_styles(&mut self, package: &mut Package<'_>, part: &str) -> Result<(), Unreadable> {
        let (mut defined, mut is_of_cells) = (HashMap::new(), false);
        package.walk(part, |node| {
            let format_of =
                |attributes: Attributes<'_>| attributes.get("numFmtId")?.parse::<u32>().ok();
            match node {
                Node::Open("numFmt", attributes) => {
                    let look = attributes.get("formatCode").map(|code| Look::of_code(&code));
                    defined.extend(format_of(attributes).zip(look));
                }
                Node::Open("cellXfs", _) => is_of_cells = true,
                Node::Close("cellXfs") => return Ok(Next::Stop),
                Node::Open("xf", attributes) if is_of_cells => {
                    let id = format_of(attributes).unwrap_or(0);
                    self.looks.push(defined.get(&id).copied().unwrap_or(Look::built_in(id)));
                }
                _ => {}
            }
            within(self.looks.len() + defined.len() <= STYLES_MAX)
        })
    }
}

/// Those of the whole package when `part` is empty.
fn relations(package: &mut Package<'_>, part: &str) -> Result<Relations, Unreadable> {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    let mut relations = Relations::new();
    package.walk(&format!("{folder}_rels/{name}.rels"), |node| {
        if let Node::Open("Relationship", attributes) = node {
            let (kind, target) = (short(attributes.get("Type"))?, short(attributes.get("Target"))?);
            let target =
                target.strip_prefix('/').map_or(format!("{folder}{target}"), str::to_owned);
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            relations.insert(short(attributes.get("Id"))?, (kind, target));
        }
        within(relations.len() <= RELATIONS_MAX)
    })?;
    Ok(relations)
}

fn target(relations: &Relations, wanted: &str) -> Option<String> {
    relations.values().find(|(kind, _)| kind == wanted).map(|(_, part)| part.clone())
}

fn short(attribute: Option<std::borrow::Cow<'_, str>>) -> Result<String, Unreadable> {
    attribute
        .filter(|text| text.len() <= NAME_BYTES_MAX)
        .map(String::from)
        .ok_or(Unreadable::Workbook)
}

fn within(limits: bool) -> Result<Next, Unreadable> {
    if limits { Ok(Next::Continue) } else { Err(Unreadable::TooMuchData) }
}
