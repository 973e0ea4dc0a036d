//! Tests of the real binary against real PostgreSQL, through HTTP and the command line.

#![allow(clippy::unwrap_used)]

mod api;
mod audit;
mod faults;
mod integrations;
mod operations;
mod people;
mod phone;
mod platform;
mod programme;
mod support;
