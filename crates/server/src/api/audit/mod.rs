//! The routes that answer from the log itself.

mod event_data;
mod events;
mod history;
mod note;
mod state;
mod verification;

pub use event_data::EventData;
pub use history::HistoryEntry;
pub use state::LedgerState;
use utoipa_axum::routes;

use super::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(history::get_history))
        .routes(routes!(events::list_events))
        .routes(routes!(events::export_events))
        .routes(routes!(state::get_state))
        .routes(routes!(verification::verify))
}
