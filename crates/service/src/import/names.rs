//! Joins a name from its columns. "Nombre" is the whole name in one file and the given name in the
//! next, and one row cannot tell which: Juan Martín's surname may well be Martín.

use chrono::NaiveDate;
use lealtad_domain::{
    limits::NAME_MAX_CHARS,
    values::{Invalid, Text, searchable},
};

use super::{
    cells::{self, DATE, Fault, Remarks},
    excerpt::shown,
};

const SPREADSHEET_ERRORS: &str =
    "#NAME? #REF! #VALUE! #N/A #DIV/0! #ERROR! #¿NOMBRE? #¡REF! #¡VALOR! #N/D #¡DIV/0!";
/// Of all its cells. Far past the longest name, and checked before any work is spent on it.
const NAME_BYTES_MAX: usize = 2048;

/// The filled cells of a row's columns for the name.
pub struct NameCells<'a> {
    names: Vec<&'a str>,
    /// Given names, then surnames.
    parts: Vec<&'a str>,
    has_given_name: bool,
}

impl<'a> NameCells<'a> {
    pub fn new(mut names: Vec<&'a str>, has_given_name: bool, parts: Vec<&'a str>) -> Self {
        // Of "Nombre" and "Nombre completo", the one that holds the other.
        if let [first, second, ..] = names[..]
            && second.starts_with(first)
        {
            names.swap(0, 1);
        }
        Self { names, parts, has_given_name }
    }

    /// Whether the name already holds every part. `None` when the row lacks either.
    pub fn name_is_whole(&self) -> Option<bool> {
        let name =
            self.names.first().filter(|_| self.is_short() && self.parts().next().is_some())?;
        let mut words: Vec<String> = searchable(name).split(' ').map(String::from).collect();
        let mut take =
            |word: &str| words.iter().position(|held| held == word).map(|at| words.remove(at));
        Some(self.parts().all(|part| searchable(part).split(' ').all(|word| take(word).is_some())))
    }

    pub fn join(&self, names_are_whole: bool, remarks: &mut Remarks) -> Result<Text, Fault> {
        let invalid = |why| ("invalid_name", why);
        if !self.is_short() {
            return Err(invalid(Invalid::TooLong(NAME_MAX_CHARS)));
        }
        let is_a_date = |cell: &str| cell == DATE || cell.parse::<NaiveDate>().is_ok();
        let cells = || self.names.iter().take(1).chain(&self.parts);
        if cells().any(|cell| {
            is_a_date(cell) || SPREADSHEET_ERRORS.split(' ').any(|error| error == *cell)
        }) {
            return Err(invalid(Invalid::Format("El nombre es un error de la hoja de cálculo.")));
        }
        if cells().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(invalid(Invalid::Format(
                "Al nombre se le perdió una letra. Escríbelo de nuevo.",
            )));
        }
        // Beside a given name, a name that says something else is a nickname.
        let is_nickname = |name: &&str| self.has_given_name && !holds(name, self.parts[0]);
        let name =
            self.names.first().copied().filter(|name| !is_nickname(name)).unwrap_or_default();
        let is_whole =
            names_are_whole || self.parts().count() > 1 && self.name_is_whole() == Some(true);
        let added = self.parts().filter(|part| !(is_whole && holds(name, part)));
        let joined = [name].into_iter().chain(added).collect::<Vec<_>>().join(" ");
        let joined =
            Text::parse_name(&joined, "El nombre del cliente es requerido.").map_err(|why| {
                match why {
                    Invalid::Required(_) => ("name_required", why),
                    _ => invalid(why),
                }
            })?;
        if !is_whole && self.parts().any(|part| holds(name, part)) {
            remarks
                .push(("name_repeats", format!("Revisa que el nombre sea «{}».", joined.as_str())));
        }
        for other in self.names.iter().filter(|other| !holds(joined.as_str(), other)) {
            remarks.push(("other_name", format!("«{}» no se importa.", shown(other))));
        }
        Ok(joined)
    }

    fn parts(&self) -> impl Iterator<Item = &str> {
        // "No" and "Na" are surnames too, and "N/A" is not.
        let could_be_a_name =
            |part: &str| part.len() == 2 && part.chars().all(char::is_alphabetic) && part != "NA";
        self.parts
            .iter()
            .copied()
            .filter(move |part| could_be_a_name(part) || !cells::means_none(part))
    }

    fn is_short(&self) -> bool {
        self.names.iter().chain(&self.parts).map(|cell| cell.len()).sum::<usize>() <= NAME_BYTES_MAX
    }
}

fn holds(name: &str, part: &str) -> bool {
    format!(" {} ", searchable(name)).contains(&format!(" {} ", searchable(part)))
}
