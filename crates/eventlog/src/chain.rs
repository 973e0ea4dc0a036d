//! The hash chain, in which each event's hash covers the one before it.

use std::{fmt, str::FromStr};

use chrono::{DateTime, Utc};
use lealtad_ids::BusinessId;

use crate::{Hash, Recorded};

/// A position and its hash. It vouches for every event up to there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    pub position: i64,
    pub hash: Hash,
}

/// Follows a log from its start, one link at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    end: Receipt,
    last: Option<(BusinessId, DateTime<Utc>)>,
}

/// Why an event is not the next link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    /// The event found has this position instead.
    Position(i64),
    Hash,
    OtherLog,
    TimeRunsBackward,
}

impl Chain {
    /// The last good link.
    pub fn end(&self) -> Receipt {
        self.end
    }

    /// The time of the last good link.
    pub fn time(&self) -> Option<DateTime<Utc>> {
        self.last.map(|(_, at)| at)
    }

    pub fn link(&mut self, event: &Recorded, canonical_event: &[u8]) -> Result<(), Break> {
        if event.position != self.end.position + 1 {
            return Err(Break::Position(event.position));
        }
        if event.hash != self.end.hash.followed_by(canonical_event) {
            return Err(Break::Hash);
        }
        match self.last {
            Some((business_id, _)) if business_id != event.business_id => {
                return Err(Break::OtherLog);
            }
            Some((_, at)) if at > event.at => return Err(Break::TimeRunsBackward),
            _ => {}
        }
        self.end = Receipt { position: event.position, hash: event.hash };
        self.last = Some((event.business_id, event.at));
        Ok(())
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.position, self.hash)
    }
}

impl FromStr for Receipt {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (position, hash) = typed.split_once(':')?;
            let position = position.trim().parse().ok().filter(|&position| position >= 0)?;
            Some(Self { position, hash: hash.trim().parse().ok()? })
        };
        parse().ok_or("a receipt is POSITION:HASH, with the hash in 64 hexadecimal digits")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_receipt_reads_back_however_it_was_pasted() {
        let receipt = Receipt { position: 42, hash: "ab".repeat(32).parse().unwrap() };
        assert_eq!(format!(" {}\n", receipt.to_string().to_uppercase()).parse(), Ok(receipt));
        for typed in ["42", "42:abab", &format!("-1:{}", receipt.hash)] {
            assert!(typed.parse::<Receipt>().is_err(), "{typed}");
        }
    }
}
