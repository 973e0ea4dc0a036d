use std::{
    fs::File,
    io::{BufReader, Write, stdout},
    path::{Path, PathBuf},
    pin::pin,
};

use anyhow::{Context, anyhow, ensure};
use chrono::{DateTime, Utc};
use clap::{ArgGroup, Args, Subcommand};
use futures_util::TryStreamExt;
use lealtad_domain::{BusinessId, Totals};
use lealtad_eventlog::{EventLog, Head, Receipt, read};
use lealtad_service::{
    Error,
    access::Caller,
    audit::{self, CustomerFilter, Point, Timelines, Verification, verify_export},
};

use super::{Storage, progress, say};
use crate::{api::LedgerState, database::IfEmpty, read_side};

#[derive(Subcommand)]
pub enum Audit {
    /// Check the hash chains, the rules, and the read tables against a replay
    Verify(Verify),
    /// Print a log as NDJSON
    Export {
        #[arg(long, env = "LEALTAD_BUSINESS", value_name = "ID")]
        business: BusinessId,
    },
    /// Print the state of a business at a point of its log, as JSON
    Replay {
        #[arg(long, env = "LEALTAD_BUSINESS", value_name = "ID")]
        business: BusinessId,
        /// After this event
        #[arg(long, env = "LEALTAD_POSITION", value_name = "N", conflicts_with = "at")]
        position: Option<i64>,
        /// At this time, with its offset, such as 2026-03-01T18:00:00-06:00
        #[arg(long, env = "LEALTAD_AT", value_name = "TIME", value_parser = parse_time)]
        at: Option<DateTime<Utc>>,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("log").args(["business", "file"]).id("one_log"))]
pub struct Verify {
    /// Only this business's log. The platform's own has the id of all zeros
    #[arg(long, env = "LEALTAD_BUSINESS", value_name = "ID")]
    business: Option<BusinessId>,
    /// An exported log, which needs no database
    #[arg(long, env = "LEALTAD_FILE", value_name = "LOG.ndjson")]
    file: Option<PathBuf>,
    /// An earlier receipt that the log must still agree with
    #[arg(long, env = "LEALTAD_EXPECT", value_name = "POSITION:HASH", requires = "one_log")]
    expect: Option<Receipt>,
}

impl Audit {
    pub async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        if let Self::Verify(Verify { file: Some(file), expect, .. }) = &self {
            return verify_file(file, *expect);
        }
        storage.with_log(IfEmpty::Refuse, async |log: &EventLog| self.run_on(log).await).await
    }

    async fn run_on(self, log: &EventLog) -> anyhow::Result<()> {
        match self {
            Self::Verify(Verify { business: Some(id), expect, .. }) => {
                verify(log, vec![head(log, id).await?], expect).await
            }
            Self::Verify(_) => verify(log, read::heads(log.pool()).await?, None).await,
            Self::Export { business } => export(log, head(log, business).await?).await,
            Self::Replay { business, position, at } => {
                let end = head(log, business).await?.position;
                ensure!(
                    (0..=end).contains(&position.unwrap_or(0)),
                    "--position goes from 0 to {end}"
                );
                let point = position.map(Point::Position).or(at.map(Point::Time));
                let bar = progress::events(position.unwrap_or(end));
                let past = audit::replay(
                    log.pool(),
                    &Timelines::default(),
                    &Caller::operator(business),
                    point.unwrap_or(Point::End),
                    &|done| bar.inc(done),
                )
                .await
                .map_err(|error| match error {
                    Error::LogDamaged(position) => anyhow!(
                        "the log is damaged at position {position}; `lealtad audit verify` says how"
                    ),
                    other => other.into(),
                })?;
                drop(bar);
                let state = LedgerState::new(&past, past.customers(&CustomerFilter::default()));
                say!("{}", serde_json::to_string_pretty(&state)?)
            }
        }
    }
}

async fn verify(log: &EventLog, logs: Vec<Head>, expected: Option<Receipt>) -> anyhow::Result<()> {
    let bar = progress::events(logs.iter().map(|head| head.position).sum());
    let (projector, timelines) = (read_side::projector(log), Timelines::default());
    let mut failed = 0;
    for &Head { business_id, .. } in &logs {
        let operator = Caller::operator(business_id);
        let verification =
            match audit::verify(log.pool(), &projector, &timelines, &operator, expected, &|done| {
                bar.inc(done)
            })
            .await
            {
                Err(Error::BusinessNotFound) if logs.len() > 1 => continue,
                outcome => outcome?,
            };
        bar.suspend(|| report(&super::name_of_log(business_id), &verification))?;
        failed += usize::from(!verification.is_ok());
    }
    ensure!(
        failed == 0,
        "{failed} of {} logs failed. `lealtad projections rebuild` mends read tables and snapshots; \
         anything else needs a backup",
        logs.len()
    );
    Ok(())
}

fn verify_file(path: &Path, expected: Option<Receipt>) -> anyhow::Result<()> {
    let shown = path.display().to_string();
    let bar = progress::bytes();
    let verification = File::open(path)
        .and_then(|file| verify_export(BufReader::new(file), expected, &|done| bar.inc(done)))
        .with_context(|| {
            format!("{shown} cannot be read as an exported log, which is UTF-8 text")
        })?;
    drop(bar);
    report(&shown, &verification)?;
    ensure!(verification.is_ok(), "{shown} failed verification; compare it with a new export");
    Ok(())
}

fn report(name: &str, verification: &Verification) -> anyhow::Result<()> {
    if !verification.is_ok() {
        say!("FAILED {name}")?;
        return verification.findings.iter().try_for_each(|finding| match finding.position {
            Some(position) => {
                say!("  {:?} at position {position}: {}", finding.kind, finding.detail)
            }
            None => say!("  {:?}: {}", finding.kind, finding.detail),
        });
    }
    let Totals { customers, stamps_given, stamps_outstanding, rewards_redeemed } =
        verification.totals;
    say!("OK {name}\n  receipt {}", verification.receipt)?;
    say!(
        "  customers {customers}, stamps given {stamps_given}, stamps outstanding {stamps_outstanding}, \
         rewards redeemed {rewards_redeemed}"
    )
}

async fn export(log: &EventLog, head: Head) -> anyhow::Result<()> {
    let (head, chunks) = audit::export(log.pool(), &Caller::operator(head.business_id)).await?;
    let (bar, mut chunks) = (progress::events(head.position), pin!(chunks));
    while let Some((lines, events)) = chunks.try_next().await? {
        stdout().write_all(&lines)?;
        bar.inc(events);
    }
    Ok(stdout().flush()?)
}

async fn head(log: &EventLog, business_id: BusinessId) -> anyhow::Result<Head> {
    audit::head(log.pool(), &Caller::operator(business_id)).await.map_err(|error| match error {
        Error::BusinessNotFound => {
            anyhow!("no business has the id {business_id}; `lealtad audit verify` lists them all")
        }
        other => other.into(),
    })
}

fn parse_time(typed: &str) -> Result<DateTime<Utc>, &'static str> {
    typed
        .trim()
        .parse()
        .map_err(|_| "give the time with its offset, as in 2026-03-01T18:00:00-06:00")
}
