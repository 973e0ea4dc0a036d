//! The two-option survey: the owner sets it, and customers vote in it.

mod cast_vote;
mod configure_survey;

pub use cast_vote::{CastVote, SURVEY_NOT_ACTIVE};
pub use configure_survey::ConfigureSurvey;
