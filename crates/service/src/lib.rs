//! The use cases, in a folder for each capability. Each takes only what it works with, and checks
//! its caller's right itself. None reads a read table.

pub mod access;
pub mod accounts;
pub mod analytics;
pub mod audit;
pub mod background;
pub mod brand;
pub mod business;
pub mod commands;
pub mod customers;
pub mod deletion;
pub mod import;
pub mod installation;
pub mod latest_change;
pub mod links;
pub mod mail;
pub mod program;
pub mod registration;
pub mod schema;
pub mod simulation;
pub mod spreadsheet;
pub mod survey;
pub mod team;

mod contacts;
mod error;
mod refusal;
mod stored;

pub use contacts::{Contact, DetailChanges, Details};
pub use error::{Error, Result};
pub use refusal::{Refusal, RefusalKind};
pub use stored::{Projector, decode};
