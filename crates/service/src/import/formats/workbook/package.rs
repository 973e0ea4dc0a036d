//! The archive of XML parts that a workbook is, read as a stream under one budget for all of it.

use std::io::{BufReader, Cursor, Read};

use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_xml_entity,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use crate::import::{Interest, Unreadable, sheet::ROW_BYTES_MAX};

const UNPACKED_BYTES_MAX: u64 = 200 * 1024 * 1024;
/// Beyond those of the filled cells, which have limits of their own.
const NODES_MAX: u64 = 12_000_000;
const NODES_PER_CELL: u64 = 8;
const DEPTH_MAX: usize = 32;
const PARTS_MAX: usize = 5_000;
const INDEXES_MAX: usize = 16;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    interest: &'a Interest,
    bytes_left: u64,
    nodes_left: u64,
}

/// Names come without their prefix.
pub enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

pub enum Next {
    Continue,
    /// Go on, and do not count the nodes of the cell that has just been filled.
    AfterCell,
    Stop,
}

impl<'a> Package<'a> {
    pub fn open(file: &'a [u8], interest: &'a Interest) -> Result<Self, Unreadable> {
        // Opening an archive allocates for each part, and tries each thing that looks like its index.
        let count = |mark: &[u8; 4]| file.array_windows().filter(|found| *found == mark).count();
        if count(b"PK\x01\x02") > PARTS_MAX || count(b"PK\x05\x06") > INDEXES_MAX {
            return Err(Unreadable::TooMuchData);
        }
        let archive = ZipArchive::new(Cursor::new(file)).map_err(|_| Unreadable::Workbook)?;
        if archive.decompressed_size().is_some_and(|bytes| bytes > UNPACKED_BYTES_MAX.into()) {
            return Err(Unreadable::TooMuchData);
        }
        Ok(Self { archive, interest, bytes_left: UNPACKED_BYTES_MAX, nodes_left: NODES_MAX })
    }

    pub fn has_budget(&self) -> bool {
        self.bytes_left > 0 && self.nodes_left > 0
    }

    pub fn has(&self, part: &str) -> bool {
        self.index_of(part).is_some()
    }

    /// Shows `visit` each node of a part, if there is such a part.
    pub fn walk(
        &mut self,
        part: &str,
        mut visit: impl FnMut(Node<'_>) -> Result<Next, Unreadable>,
    ) -> Result<(), Unreadable> {
        let Some(index) = self.index_of(part) else { return Ok(()) };
        let unpacked = self.archive.by_index(index).map_err(|_| Unreadable::Workbook)?;
        let mut xml = Reader::from_reader(BufReader::new(unpacked).take(0));
        let (mut buffer, mut depth) = (Vec::new(), 0);
        loop {
            // An archive can lie about its sizes, and one node can be as long as its part.
            let allowed = self.bytes_left.min(ROW_BYTES_MAX as u64);
            xml.get_mut().set_limit(allowed);
            buffer.clear();
            let event = xml.read_event_into(&mut buffer);
            self.bytes_left -= allowed - xml.get_ref().limit();
            self.nodes_left = self.nodes_left.saturating_sub(1);
            if xml.get_ref().limit() == 0 || self.nodes_left == 0 || depth > DEPTH_MAX {
                return Err(Unreadable::TooMuchData);
            }
            self.interest.check()?;
            let next = match &event.map_err(|_| Unreadable::Workbook)? {
                Event::Start(tag) => {
                    depth += 1;
                    visit(Node::Open(tag.local_name().as_ref(), Attributes(tag)))?
                }
                Event::End(tag) => {
                    depth -= 1;
                    visit(Node::Close(tag.local_name().as_ref()))?
                }
                Event::Empty(tag) => {
                    // It opens and closes, so it is two nodes' work.
                    self.nodes_left -= 1;
                    visit(Node::Open(tag.local_name().as_ref(), Attributes(tag)))?;
                    visit(Node::Close(tag.local_name().as_ref()))?
                }
                Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
                Event::CData(text) => visit(Node::Text(&text.xml10_content()))?,
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) => visit(Node::Text(character.encode_utf8(&mut [0; 4])))?,
                    _ => visit(Node::Text(resolve_xml_entity(name).ok_or(Unreadable::Workbook)?))?,
                },
                Event::Eof if depth > 0 => return Err(Unreadable::Workbook),
                Event::Eof => Next::Stop,
                _ => Next::Continue,
            };
            match next {
                Next::Continue => {}
                Next::AfterCell => self.nodes_left += NODES_PER_CELL,
                Next::Stop => return Ok(()),
            }
        }
    }

    /// Some programs write the names of parts in another case, or with backslashes.
    fn index_of(&self, part: &str) -> Option<usize> {
        let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(part);
        self.archive.file_names().position(|name| name.is_ok_and(|name| is_it(&name)))
    }
}

impl<'a> Attributes<'a> {
    pub fn get(self, name: &str) -> Option<std::borrow::Cow<'a, str>> {
        let mut all = self.0.attributes();
        // Checking for duplicates takes quadratic time.
        let found = all
            .with_checks(false)
            .map_while(Result::ok)
            .find(|it| it.key.local_name().as_ref() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }
}
