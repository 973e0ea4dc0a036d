//! Makes a long log's snapshots again, as after an upgrade, away from the writer that it shares.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use lealtad_domain::BusinessId;
use lealtad_eventlog::EventLog;
use tokio::sync::watch;

use super::ledgers::rebuild_snapshots;
use crate::{Error, Result};

/// Says whether it worked, once it is over.
type Refold = watch::Receiver<Option<Result<(), Failure>>>;

#[derive(Clone)]
struct Failure {
    is_transient: bool,
    cause: String,
}

#[derive(Default)]
pub(crate) struct Refolds(Mutex<HashMap<BusinessId, Refold>>);

impl Refolds {
    /// All who ask for one business wait for one fold, which goes on if they give up.
    pub async fn run(&self, log: &EventLog, business_id: BusinessId) -> Result<()> {
        let mut refold = {
            let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            running.retain(|_, refold| refold.has_changed().is_ok());
            running.entry(business_id).or_insert_with(|| start(log.clone(), business_id)).clone()
        };
        let outcome = refold.wait_for(Option::is_some).await.map_err(Error::internal)?.clone();
        match outcome {
            Some(Err(Failure { is_transient: true, cause })) => Err(Error::Unavailable(cause)),
            Some(Err(Failure { cause, .. })) => Err(Error::Internal(cause)),
            _ => Ok(()),
        }
    }
}

fn start(log: EventLog, business_id: BusinessId) -> Refold {
    let (sender, refold) = watch::channel(None);
    tokio::spawn(async move {
        let outcome = rebuild_snapshots(&log, business_id).await.map_err(|error| Failure {
            is_transient: lealtad_pool::is_transient(&error),
            cause: error.to_string(),
        });
        sender.send_replace(Some(outcome));
    });
    refold
}
