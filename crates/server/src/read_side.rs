use std::sync::Arc;

use lealtad_eventlog::EventLog;
use lealtad_service::Projector;

/// The projector of every read model.
pub fn projector(log: &EventLog) -> Arc<Projector> {
    Projector::new(log.clone(), lealtad_projections::all(), lealtad_service::decode)
}
