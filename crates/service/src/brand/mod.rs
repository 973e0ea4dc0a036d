//! What makes a card the shop's own: its pictures, and a first design for its trade.

mod change_picture;
mod formats;
mod picture;
mod resize;
mod trades;
mod unusable;

pub use change_picture::{ChangePicture, Slot};
pub use picture::{PICTURE_BYTES_MAX, Picture, Upload};
pub use trades::Trade;
pub use unusable::Unusable;
