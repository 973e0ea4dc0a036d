use lealtad_domain::Event;

use super::{Command, Fingerprint, Occasion, Read};
use crate::{Result, access::Right};

/// Decides nothing. As with any command, what is overdue on the cards that it reads is written.
pub(super) struct Look<R>(pub Right, pub R);

impl<R: Read + Clone> Command for Look<R> {
    type Reads = R;

    fn right(&self) -> Right {
        self.0
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of("Look")
    }

    fn reads(&self) -> R {
        self.1.clone()
    }

    fn decide(&self, _: &R::State, _: Occasion) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }
}
