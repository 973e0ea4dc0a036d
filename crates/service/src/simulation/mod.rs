//! "¿Y si…?": a business's own recent past, replayed under other rules. It writes nothing.

mod past;
mod run;

use chrono::{DateTime, TimeDelta, Utc};
use lealtad_pool::Pool;
use past::Past;
pub use run::Figures;
use tokio::task::spawn_blocking;

use crate::{
    Error, Result,
    access::{Caller, Right},
    program::ProgramChanges,
};

pub struct Simulation {
    pub visits: usize,
    pub visits_without_amount: usize,
    pub current: Figures,
    pub draft: Figures,
}

pub async fn simulate(
    pool: &Pool,
    caller: &Caller,
    changes: ProgramChanges,
    days: u32,
    now: DateTime<Utc>,
) -> Result<Simulation> {
    caller.require(Right::Manage)?;
    let past =
        Past::read(pool, caller.business_id, now - TimeDelta::days(days.into()), now).await?;
    let simulation = move || {
        let amounts = || past.visits().map(|visit| visit.amount_centavos);
        Simulation {
            visits: amounts().count(),
            visits_without_amount: amounts().filter(Option::is_none).count(),
            current: run::under(&past, &ProgramChanges::default()),
            draft: run::under(&past, &changes),
        }
    };
    spawn_blocking(simulation).await.map_err(Error::internal)
}
