//! Open screens follow the log. A task reads all that is watched of the businesses that changed, in
//! one statement, so a stream holds no database connection.

mod cards;
mod changes;

use std::{net::IpAddr, time::Duration};

use lealtad_domain::BusinessId;

use crate::fairness::Shares;

/// For the hints that are lost.
const SWEEP_INTERVAL: Duration = Duration::from_secs(5);

pub struct Live {
    pub cards: cards::Cards,
    pub changes: changes::Changes,
    /// By network. They are apart from the staff's, which a stranger must not be able to use up.
    pub card_streams: Shares<IpAddr>,
    /// By business.
    pub staff_streams: Shares<BusinessId>,
}

impl Live {
    pub fn mark_changed(&self, business_ids: &[BusinessId]) {
        self.cards.mark_changed(business_ids);
        self.changes.mark_changed(business_ids);
    }

    /// Ends every stream, so that a server which is stopping need not wait for them.
    pub fn close(&self) {
        self.cards.close();
        self.changes.close();
    }
}

impl Default for Live {
    fn default() -> Self {
        Self {
            cards: cards::Cards::default(),
            changes: changes::Changes::default(),
            card_streams: Shares::new("live cards", 1500, 150),
            staff_streams: Shares::new("staff streams", 1000, 100),
        }
    }
}
