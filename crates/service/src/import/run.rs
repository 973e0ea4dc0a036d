//! Commits a plan in chunks, so that the till keeps working and an interrupted import can be sent again.

use std::time::Duration;

use lealtad_domain::{Command, Stream, customer::CustomerCommand};
use lealtad_eventlog::Append;
use uuid::Uuid;

use super::{
    Candidate, EVERYONE, Existing, Options, Plan, Rejection, Report, Unreadable,
    records::{self, Advance},
    warnings::Warnings,
};
use crate::{Caller, Contact, Error, Result, Service, commands::Ledgers, contacts};

/// With their balances, 500 events.
const CHUNK_ROWS: usize = 250;
/// Longer than a writer waits before it tries a locked business again.
const TILL_TURN: Duration = Duration::from_millis(4);
const SAMPLE_ROWS: usize = 10;
const REVIEWED_ROWS_MAX: usize = 1000;
const CHANGED_SINCE: &str = "Desde una importación anterior hubo clientes eliminados, fusionados o con otro teléfono. \
     Si siguen en este archivo, se registran de nuevo, con los sellos que trae.";
const OWN_EXPORT: &str = "Este archivo se exportó de Lealtad. Sus sellos no se suman a quienes ya están registrados, porque ya los tienen.";

struct Import<'a> {
    business_id: Uuid,
    id: Uuid,
    caller: &'a Caller,
    options: Options,
    report: Report,
    overlaps: bool,
}

impl Service {
    pub async fn import(
        &self,
        business_id: Uuid,
        caller: &Caller,
        plan: Plan,
        mut options: Options,
    ) -> Result<Report> {
        let Plan { mut digest, layout, candidates, rejected, warnings, .. } = plan;
        if !options.is_dry_run && !layout.missing.is_empty() {
            return Err(Unreadable::MissingColumns.into());
        }
        self.refresh_snapshots(business_id).await?;
        digest.extend(options.sheet.as_deref());
        let request = ("Import", digest, options.mapping.clone(), options.balances_for_existing);
        let is_repeat = !options.is_dry_run && {
            let mut append = self.lock_business(business_id).await?;
            caller.repeats_about(&mut append, business_id, &request, Some(EVERYONE)).await?
        };
        options.is_dry_run |= is_repeat;
        let report = Report { layout, rejected, is_repeat, ..Report::default() };
        let mut import = Import {
            business_id,
            id: records::id_of(caller),
            caller,
            options,
            report,
            overlaps: false,
        };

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
            let finish = Advance { is_finished: true, ..Advance::default() };
            records::record(&mut append, business_id, import.id, finish).await?;
            append.commit().await?;
        }
        let may_bring_back = import.report.created > 0
            && self.has_lost_phones_since_import(business_id, import.id, import.overlaps).await?;
        Ok(import.finish(warnings, may_bring_back))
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

        let (mut enrolled, balances_before) = (Vec::new(), self.report.balances_given.len());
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
            let balances_given = self.report.balances_given.len() - balances_before;
            let advance = Advance { created: enrolled.len(), balances_given, is_finished: false };
            records::record(&mut append, id, self.id, advance).await?;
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
        if self.report.to_review.len() < REVIEWED_ROWS_MAX {
            self.report.to_review.push(candidate);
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
        self.overlaps = true;
        let stamps = candidate.details.opening_balance;
        let card = ledgers.of(self.business_id).customer(contact.customer());
        let existing = Existing {
            name: contact.name.clone(),
            stamps: card.stamps,
            stamps_in_file: stamps.get(),
        };
        let lacks_balance =
            stamps.get() > 0 && !card.has_opening_balance() && !self.report.layout.is_own_export;
        self.report.existing_without_balance += u32::from(lacks_balance);
        if lacks_balance && self.options.balances_for_existing {
            let give =
                Command::Customer(contact.customer(), CustomerCommand::GiveOpeningBalance(stamps));
            ledgers.perform(append, self.business_id, &self.caller.actor, &give)?;
            self.report.balances_given.push((candidate.row.number, existing));
        } else {
            let rejection = Rejection::new(candidate.row, "phone_taken", Error::PhoneTaken);
            self.report.rejected.push(Rejection { existing: Some(existing), ..rejection });
        }
        Ok(())
    }

    fn finish(self, mut warnings: Warnings, may_bring_back: bool) -> Report {
        let mut report = self.report;
        report.rejected.sort_by_key(|rejection| rejection.row.number);
        if report.is_repeat {
            (report.created, report.balances_given, report.to_review) = (0, Vec::new(), Vec::new());
        }
        report.sample = report.to_review.iter().take(SAMPLE_ROWS).cloned().collect();
        if may_bring_back && report.created > 0 {
            warnings.add(None, "changed_since_import", CHANGED_SINCE.to_owned());
        } else {
            report.to_review.clear();
        }
        if report.layout.is_own_export && self.overlaps {
            warnings.add(None, "own_export", OWN_EXPORT.to_owned());
        }
        Report { warnings: warnings.into_list(), ..report }
    }
}
