//! The business itself: its card, settings and public address.

mod change_settings;
mod design_card;
mod settings;
mod slugs;

pub use change_settings::ChangeSettings;
pub use design_card::DesignCard;
pub use settings::{PrivacyDetails, Settings, TheSettings};
pub use slugs::at_slug;
pub(crate) use slugs::reserve_slug;
