use super::package::Node;
use crate::import::{Unreadable, sheet::ROW_BYTES_MAX};

/// Gathers a text from its runs, without the guides to its pronunciation.
#[derive(Default)]
pub struct RichText {
    text: String,
    is_in_run: bool,
    is_in_guide: bool,
}

impl RichText {
    pub fn take(&mut self, node: &Node<'_>) -> Result<(), Unreadable> {
        match *node {
            Node::Open("t", _) | Node::Close("t") => {
                self.is_in_run = matches!(node, Node::Open(..))
            }
            Node::Open("rPh", _) | Node::Close("rPh") => {
                self.is_in_guide = matches!(node, Node::Open(..))
            }
            Node::Text(text) if self.is_in_run && !self.is_in_guide => self.text.push_str(text),
            _ => {}
        }
        if self.text.len() <= ROW_BYTES_MAX { Ok(()) } else { Err(Unreadable::TooMuchData) }
    }

    /// Excel writes a carriage return as `_x000D_`, and so on.
    pub fn finish(&mut self) -> String {
        let mut pieces = self.text.split("_x");
        let mut plain = pieces.next().unwrap_or_default().to_owned();
        while let Some(piece) = pieces.next() {
            let code = piece.split_at_checked(4).and_then(|(digits, rest)| {
                Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
            });
            match code {
                Some((character, rest)) if rest.starts_with('_') => {
                    plain.extend([character].into_iter().chain(rest[1..].chars()))
                }
                // `_x005F_` guards an underscore, and the split took its last one with the next `x`.
                Some(('_', "")) => plain.extend(["_x", pieces.next().unwrap_or_default()]),
                _ => plain.extend(["_x", piece]),
            }
        }
        self.text.clear();
        plain
    }
}
