//! Logs, on standard error, and Prometheus metrics.

use std::{
    io::{IsTerminal, stderr},
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use axum::{Router, routing::get};
use chrono::{DateTime, Utc};
use lealtad_jobs::Queue;
use lealtad_pool::Pool;
use lealtad_service::{
    Projector, background::Background, certificates::Certificates, commands::Commands, installation,
};
use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusHandle};
use tracing_subscriber::EnvFilter;

use crate::supervision::supervise;

const SECONDS_BUCKETS: &[f64] =
    &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];
const BATCH_BUCKETS: &[f64] = &[1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 500.0];
const UPKEEP_INTERVAL: Duration = Duration::from_secs(5);

/// What is asked for its figures at each scrape.
pub struct Gauges {
    pub commands: Arc<Commands>,
    pub projector: Arc<Projector>,
    pub jobs: Arc<Queue>,
    pub background: Arc<Background>,
    pub pool: Pool,
    pub certificates: Option<Arc<Certificates>>,
}

/// Lines for a person on a terminal, and one JSON object a line anywhere else.
pub fn start_logs(asked: &str) -> anyhow::Result<()> {
    // The driver's own logs hold the notices of the database, which can quote values.
    // A word that is no level is taken for a module's name, which must not silence the warnings.
    let filter = EnvFilter::try_new(format!("warn,{asked},sqlx=off"));
    let filter = filter.context("--log is not valid; use a level such as `info` or `debug`")?;
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    if stderr().is_terminal() {
        logs.init()
    } else {
        logs.json().flatten_event(true).init()
    }
    if !asked.contains('=') && asked.parse::<tracing::level_filters::LevelFilter>().is_err() {
        tracing::warn!("--log {asked} is no level; use error, warn, info or debug");
    }
    Ok(())
}

/// Starts recording metrics, and returns the routes that show them.
pub fn start_metrics(gauges: Gauges) -> anyhow::Result<Router> {
    let recorder = PrometheusBuilder::new()
        .set_buckets_for_metric(Matcher::Suffix("seconds".to_owned()), SECONDS_BUCKETS)?
        .set_buckets_for_metric(Matcher::Suffix("commands".to_owned()), BATCH_BUCKETS)?
        .install_recorder()?;
    let kept_up = recorder.clone();
    tokio::spawn(supervise("metrics", move || keep_up(kept_up.clone())));
    let gauges = Arc::new(gauges);
    Ok(Router::new().route("/metrics", get(async move || scrape(&gauges, &recorder).await)))
}

async fn scrape(gauges: &Gauges, recorder: &PrometheusHandle) -> String {
    metrics::gauge!("lealtad_write_queue_depth").set(gauges.commands.queue_depth() as f64);
    let status = gauges.projector.status().await;
    if status.is_ok() {
        measure_background(gauges).await.ok();
        measure_upkeep(gauges).await.ok();
    }
    metrics::gauge!("lealtad_database_up").set(f64::from(status.is_ok()));
    for status in status.unwrap_or_default() {
        let labels = [("projection", status.projection)];
        metrics::gauge!("lealtad_projection_lag_events", &labels).set(status.events_behind as f64);
        metrics::gauge!("lealtad_projection_paused_logs", &labels).set(status.logs_paused as f64);
    }
    recorder.render()
}

async fn measure_background(Gauges { jobs, background, .. }: &Gauges) -> sqlx::Result<()> {
    let (found, mut kinds) = (jobs.status().await?, background.worker.kinds());
    kinds.extend(found.iter().map(|status| status.kind.clone()));
    // Every known kind is set, or one whose last job is done would keep its last figure.
    for kind in kinds {
        let status = found.iter().find(|status| status.kind == kind);
        let (waiting, late, failed) =
            status.map_or((0, 0, 0), |it| (it.waiting, it.late, it.failed));
        let labels = [("kind", kind)];
        metrics::gauge!("lealtad_jobs_waiting", &labels).set(waiting as f64);
        metrics::gauge!("lealtad_jobs_late", &labels).set(late as f64);
        metrics::gauge!("lealtad_jobs_failed", &labels).set(failed as f64);
    }
    for status in background.reactors.status().await? {
        let labels = [("reactor", status.reactor)];
        metrics::gauge!("lealtad_reactor_lag_events", &labels).set(status.events_behind as f64);
        metrics::gauge!("lealtad_reactor_paused_logs", &labels).set(status.logs_paused as f64);
    }
    Ok(())
}

async fn measure_upkeep(Gauges { pool, certificates, .. }: &Gauges) -> sqlx::Result<()> {
    let seconds = |time: Option<DateTime<Utc>>| time.map_or(0.0, |time| time.timestamp() as f64);
    metrics::gauge!("lealtad_last_backup_timestamp_seconds")
        .set(seconds(installation::last_backup_at(pool).await?));
    if let Some(certificates) = certificates {
        metrics::gauge!("lealtad_certificate_expiry_timestamp_seconds")
            .set(seconds(certificates.status().await?.expires_at));
    }
    Ok(())
}

/// Samples pile up until they are folded into buckets, whether or not anyone scrapes.
async fn keep_up(recorder: PrometheusHandle) {
    loop {
        tokio::time::sleep(UPKEEP_INTERVAL).await;
        recorder.run_upkeep();
    }
}
