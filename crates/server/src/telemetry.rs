//! Logs, on standard error, and Prometheus metrics.

use std::{
    io::{IsTerminal, stderr},
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use axum::{Router, routing::get};
use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusHandle};
use tracing_subscriber::EnvFilter;

use crate::{core::Core, supervision::supervise};

const SECONDS_BUCKETS: &[f64] =
    &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];
const BATCH_BUCKETS: &[f64] = &[1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0];
const UPKEEP_INTERVAL: Duration = Duration::from_secs(5);

/// Lines for a person on a terminal, and one JSON object a line anywhere else.
pub fn start_logs(filter: &str) -> anyhow::Result<()> {
    // The driver's own logs hold the notices of the database, which can quote values.
    let filter = EnvFilter::try_new(format!("{filter},sqlx=off"));
    let filter = filter.context("--log is not valid; use a level such as `info` or `debug`")?;
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    if stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).init()
    }
    Ok(())
}

/// Starts recording metrics, and returns the routes that show them.
pub fn start_metrics(core: Arc<Core>) -> anyhow::Result<Router> {
    let recorder = PrometheusBuilder::new()
        .set_buckets_for_metric(Matcher::Suffix("seconds".to_owned()), SECONDS_BUCKETS)?
        .set_buckets_for_metric(Matcher::Suffix("commands".to_owned()), BATCH_BUCKETS)?
        .install_recorder()?;
    let kept_up = recorder.clone();
    tokio::spawn(supervise("metrics", move || keep_up(kept_up.clone())));
    Ok(Router::new().route("/metrics", get(async move || scrape(&core, &recorder).await)))
}

async fn scrape(core: &Core, recorder: &PrometheusHandle) -> String {
    metrics::gauge!("lealtad_write_queue_depth").set(core.service.queue_depth() as f64);
    let status = core.projector.status().await;
    metrics::gauge!("lealtad_database_up").set(f64::from(status.is_ok()));
    for status in status.unwrap_or_default() {
        let labels = [("projection", status.projection)];
        metrics::gauge!("lealtad_projection_lag_events", &labels).set(status.events_behind as f64);
        metrics::gauge!("lealtad_projection_paused_logs", &labels).set(status.logs_paused as f64);
    }
    recorder.render()
}

/// Samples pile up until they are folded into buckets, whether or not anyone scrapes.
async fn keep_up(recorder: PrometheusHandle) {
    loop {
        tokio::time::sleep(UPKEEP_INTERVAL).await;
        recorder.run_upkeep();
    }
}
