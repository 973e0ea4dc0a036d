mod backup;
mod demo;
mod private_database;
mod projections;
mod telemetry;
