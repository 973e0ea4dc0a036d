//! Bringing customers in from a spreadsheet. The whole file is read and checked first; then it is
//! committed in chunks, so that the till keeps working and an interrupted import can be sent again.

mod cells;
mod columns;
mod delimited;
mod headings;
mod plan;
mod sheet;
mod workbook;

use std::time::Duration;

pub(crate) use cells::guard_formula;
pub use columns::{Column, Field, Layout, Mapping};
use lealtad_domain::{Command, Stream, customer::CustomerCommand};
use lealtad_eventlog::Append;
pub use plan::{Candidate, Rejection};
use sha2::{Digest, Sha256};
pub use sheet::{Row, Unreadable};
use tokio::task::spawn_blocking;
use uuid::Uuid;

use crate::{Caller, Contact, Error, Result, Service, commands::Ledgers, contacts};

pub const FILE_BYTES_MAX: usize = 50 * 1024 * 1024;
/// Whose details the digest of an import covers. It is erased with any customer.
pub(crate) const EVERYONE: &str = "import";
/// With their balances, 500 events.
const CHUNK_ROWS: usize = 250;
/// Longer than a writer waits before it tries a locked business again.
const TILL_TURN: Duration = Duration::from_millis(4);
const SAMPLE_ROWS: usize = 10;

pub struct Options {
    pub is_dry_run: bool,
    /// Replaces what the headings suggest.
    pub mapping: Option<Mapping>,
    /// Whether a customer who is already enrolled gets the file's stamps, if they never had any so.
    pub balances_for_existing: bool,
}

/// What an import did, or would do.
#[derive(Default)]
pub struct Report {
    pub layout: Layout,
    /// Its key had been used, so it did nothing.
    pub is_repeat: bool,
    pub created: u32,
    pub balances_given: u32,
    pub existing_without_balance: u32,
    /// The first rows to be created.
    pub sample: Vec<Candidate>,
    /// In the order of the file.
    pub rejected: Vec<Rejection>,
}

struct Import<'a> {
    business_id: Uuid,
    caller: &'a Caller,
    options: Options,
    report: Report,
}

impl Service {
    pub async fn import(
        &self,
        business_id: Uuid,
        caller: &Caller,
        file: impl AsRef<[u8]> + Send + 'static,
        mut options: Options,
    ) -> Result<Report> {
        let mapping = options.mapping.clone();
        let read =
            spawn_blocking(move || (Sha256::digest(&file), plan::read(file.as_ref(), mapping)));
        let (digest, plan) = read.await.map_err(Error::internal)?;
        let plan::Plan { layout, candidates, rejected } = plan?;
        if !options.is_dry_run && !layout.missing().is_empty() {
            return Err(Unreadable::MissingColumns.into());
        }

        let request =
            ("Import", hex::encode(digest), options.mapping.clone(), options.balances_for_existing);
        let is_repeat = !options.is_dry_run
            && caller
                .repeats_about(
                    &mut self.lock_business(business_id).await?,
                    business_id,
                    &request,
                    Some(EVERYONE),
                )
                .await?;
        options.is_dry_run |= is_repeat;
        let report = Report { layout, rejected, is_repeat, ..Report::default() };
        let mut import = Import { business_id, caller, options, report };

        let mut candidates = candidates.into_iter().peekable();
        while candidates.peek().is_some() {
            let append = self.lock_business(business_id).await?;
            import.chunk(append, candidates.by_ref().take(CHUNK_ROWS).collect()).await?;
            tokio::time::sleep(TILL_TURN).await;
        }
        // The key is used up last, so that a retry of an interrupted import resumes it.
        if !import.options.is_dry_run {
            let mut append = self.lock_business(business_id).await?;
            caller.repeats_about(&mut append, business_id, &request, Some(EVERYONE)).await?;
            append.commit().await?;
        }
        let mut report = import.report;
        report.rejected.sort_unstable_by_key(|rejection| rejection.row.number);
        if is_repeat {
            (report.created, report.balances_given, report.sample) = (0, 0, Vec::new());
        }
        Ok(report)
    }
}

impl Import<'_> {
    /// A dry run decides exactly as a real one does, and then commits nothing.
    async fn chunk(&mut self, mut append: Append, candidates: Vec<Candidate>) -> Result<()> {
        let id = self.business_id;
        let phones = candidates.iter().map(|candidate| candidate.details.phone.as_str()).collect();
        let existing = contacts::by_phones(append.connection(), id, phones).await?;
        let streams = existing.values().map(Contact::stream).chain([Stream::Business]);
        let mut ledgers = Ledgers::default();
        ledgers.load(&mut append, streams.map(|stream| (id, stream)).collect()).await?;
        if self.options.is_dry_run {
            ledgers.suppose_enrolled(id, self.report.created);
        }

        let mut enrolled = Vec::new();
        for candidate in candidates {
            match existing.get(candidate.details.phone.as_str()) {
                Some(contact) => {
                    self.meet_existing(&mut append, &mut ledgers, contact, candidate)?
                }
                None => enrolled.extend(self.enroll(&mut append, &mut ledgers, candidate)),
            }
        }
        if !self.options.is_dry_run {
            contacts::insert(append.connection(), &enrolled.iter().collect::<Vec<_>>()).await?;
            ledgers.save(&mut append);
            append.commit().await?;
        }
        Ok(())
    }

    fn enroll(
        &mut self,
        append: &mut Append,
        ledgers: &mut Ledgers,
        candidate: Candidate,
    ) -> Option<Contact> {
        let contact = Contact::new(self.business_id, candidate.details.clone());
        if let Err(refusal) =
            ledgers.enroll(append, &self.caller.actor, &contact, &candidate.details)
        {
            self.report.rejected.push(Rejection::new(candidate.row, refusal.into(), refusal));
            return None;
        }
        self.report.created += 1;
        if self.report.sample.len() < SAMPLE_ROWS {
            self.report.sample.push(candidate);
        }
        Some(contact)
    }

    fn meet_existing(
        &mut self,
        append: &mut Append,
        ledgers: &mut Ledgers,
        contact: &Contact,
        candidate: Candidate,
    ) -> Result<()> {
        let stamps = candidate.details.opening_balance;
        let card = ledgers.of(self.business_id).customer(contact.customer());
        let lacks_balance = stamps.get() > 0 && !card.has_opening_balance();
        self.report.existing_without_balance += u32::from(lacks_balance);
        if lacks_balance && self.options.balances_for_existing {
            let give =
                Command::Customer(contact.customer(), CustomerCommand::GiveOpeningBalance(stamps));
            ledgers.perform(append, self.business_id, &self.caller.actor, &give)?;
            self.report.balances_given += 1;
        } else {
            self.report.rejected.push(Rejection::new(
                candidate.row,
                "phone_taken",
                Error::PhoneTaken,
            ));
        }
        Ok(())
    }
}
