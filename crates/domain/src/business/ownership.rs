//! A business on its way to another owner, or to its end.

use chrono::{DateTime, TimeDelta, Utc};
use lealtad_ids::AccountId;
use serde::{Deserialize, Serialize};

use super::BusinessEvent;

// Old logs are verified against this, so it cannot change without a new version of its event.
const TRANSFER_OFFERED_FOR: TimeDelta = TimeDelta::days(7);
const CLOSED_BEFORE_DELETION: TimeDelta = TimeDelta::days(30);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ownership {
    /// The latest offer that nobody has answered. It may have expired.
    pub transfer: Option<Transfer>,
    pub closed_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub member_id: AccountId,
    pub offered_at: DateTime<Utc>,
}

impl Ownership {
    pub fn is_settled(&self) -> bool {
        *self == Self::default()
    }

    pub fn waiting_transfer(&self, now: DateTime<Utc>) -> Option<Transfer> {
        self.transfer.filter(|transfer| now < transfer.expires_at())
    }

    pub fn deletes_at(&self) -> Option<DateTime<Utc>> {
        self.closed_at?.checked_add_signed(CLOSED_BEFORE_DELETION)
    }

    pub fn evolve(&mut self, event: &BusinessEvent, at: DateTime<Utc>) {
        use BusinessEvent::*;
        match *event {
            TransferOffered { member_id } => {
                self.transfer = Some(Transfer { member_id, offered_at: at })
            }
            TransferCancelled {} | OwnershipTransferred { .. } => self.transfer = None,
            MemberRemoved { member_id } => {
                self.transfer.take_if(|transfer| transfer.member_id == member_id);
            }
            BusinessClosed {} => *self = Self { transfer: None, closed_at: Some(at) },
            BusinessReopened {} => self.closed_at = None,
            _ => {}
        }
    }
}

impl Transfer {
    pub fn expires_at(&self) -> DateTime<Utc> {
        self.offered_at.checked_add_signed(TRANSFER_OFFERED_FOR).unwrap_or(self.offered_at)
    }
}
