//! The `lealtad` program: the command line, the HTTP server and the private PostgreSQL.

mod api;
mod cli;

mod database;
mod demo;
mod fairness;
mod http;
mod https;
mod live;
mod read_side;
mod router;
mod site;
mod state;
mod supervision;
mod telemetry;

use std::process::ExitCode;

use clap::Parser;

/// The system's allocator does not reuse the blocks that Argon2 frees: a flood of sign-ins took it
/// past 500 MB.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    #[expect(deprecated, reason = "ring is the provider that sqlx and lettre are built with")]
    rustls::crypto::ring::default_provider().install_default().ok();
    match cli::Cli::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lealtad: {error:#}");
            ExitCode::FAILURE
        }
    }
}
