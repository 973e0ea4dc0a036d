use std::sync::Arc;

use lealtad_domain::{Event, Replay};
use lealtad_eventlog::{EventLog, Projector};
use lealtad_projections::Reads;
use lealtad_service::{Service, Settings};

/// The write side and the read side, joined by one log.
pub struct Core {
    pub log: EventLog,
    pub service: Service,
    pub reads: Reads,
    pub projector: Arc<Projector<Event, Replay>>,
}

impl Core {
    pub async fn start(log: EventLog, settings: Settings) -> lealtad_service::Result<Self> {
        let projections = lealtad_projections::all();
        let projector = Projector::new(log.clone(), projections, lealtad_service::decode);
        Ok(Self {
            reads: Reads::new(log.pool().clone(), &projector),
            service: Service::start(log.clone(), projector.clone(), settings).await?,
            projector,
            log,
        })
    }
}
