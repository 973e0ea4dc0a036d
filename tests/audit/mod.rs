mod formats;
mod history;
mod model;
mod notes;
mod replay;
mod tampering;
