mod backup;
mod demo;
mod hosts;
mod nginx;
mod packaging;
mod private_database;
mod projections;
mod telemetry;
