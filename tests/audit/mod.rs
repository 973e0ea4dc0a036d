mod formats;
mod history;
mod model;
mod tampering;
