//! The file from which systemd takes the service's settings. A shell cannot read it in our place:
//! there `&` and `$` in a URL mean something.

use std::{collections::HashMap, fs, io, path::Path};

pub const USUAL_PATH: &str = "/etc/lealtad/lealtad.env";

pub fn read(path: &Path) -> io::Result<HashMap<String, String>> {
    Ok(fs::read_to_string(path)?.lines().filter_map(assignment).collect())
}

fn assignment(line: &str) -> Option<(String, String)> {
    let (name, value) =
        line.trim().split_once('=').filter(|(name, _)| !name.starts_with(['#', ';']))?;
    let value = value.trim();
    let within = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    let value = match (within('\''), within('"')) {
        (Some(literal), _) => literal.to_owned(),
        (_, Some(quoted)) => unescaped(quoted, |c| "\"\\`$".contains(c)),
        _ => unescaped(value, |_| true),
    };
    Some((name.trim().to_owned(), value))
}

fn unescaped(text: &str, can_be_escaped: impl Fn(char) -> bool) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|&next| character == '\\' && can_be_escaped(next));
        plain.push(escaped.unwrap_or(character));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_as_systemd_reads_it() {
        for (line, value) in [
            ("URL=postgres://a:b$c@d/e?f=1&g=2", Some("postgres://a:b$c@d/e?f=1&g=2")),
            (r#" URL = "a b\$\n" "#, Some(r"a b$\n")),
            (r"URL='a\$'", Some(r"a\$")),
            (r"URL=a\&b", Some("a&b")),
            ("#URL=a", None),
        ] {
            assert_eq!(assignment(line), value.map(|value| ("URL".to_owned(), value.to_owned())));
        }
    }
}
