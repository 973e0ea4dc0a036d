//! Commits a plan in chunks, so that the till keeps working and an interrupted import can be sent again.

use std::{collections::HashMap, time::Duration};

use lealtad_domain::{BusinessId, Event, Stream, values::Birthday};
use lealtad_eventlog::{Actor, Append, EventLog, column};
use uuid::Uuid;

use super::{
    Candidate, Existing, Options, Plan, Rejection, Report, Unreadable, consent,
    records::{self, Advance},
    warnings::Warnings,
};
use crate::{
    Contact, Error, Result,
    access::{ActorKind, Caller, Right},
    commands::{Commands, EVERY_CUSTOMER, Fingerprint, Ledgers, is_repeat, lock_log, was_done},
    contacts,
    customers::{enrolment, opening_balance},
};

/// With their balances, 500 events.
const CHUNK_ROWS: usize = 250;
/// Longer than a writer waits before it tries a locked business again.
const TILL_TURN: Duration = Duration::from_millis(4);
const SAMPLE_ROWS: usize = 10;
const REVIEWED_ROWS_MAX: usize = 1000;
const CHANGED_SINCE: &str = "Desde una importación anterior hubo clientes eliminados, fusionados o con otro teléfono. \
     Si siguen en este archivo, se registran de nuevo, con los sellos que trae.";
const OWN_EXPORT: &str = "Este archivo se exportó de Lealtad. \
     Sus sellos no se suman a quienes ya están registrados, porque ya los tienen.";

struct Import {
    business_id: BusinessId,
    id: Uuid,
    actor: Actor,
    options: Options,
    report: Report,
    warnings: Warnings,
    overlaps: bool,
    /// How many who are enrolled have, in the file, an extra field that their card lacks.
    with_unapplied_extras: usize,
}

pub async fn import(
    log: &EventLog,
    commands: &Commands,
    caller: &Caller,
    plan: Plan,
    mut options: Options,
) -> Result<Report> {
    let (actor, business_id) = (caller.require(Right::Manage)?.actor(), caller.business_id);
    let Plan { mut digest, layout, candidates, rejected, warnings, .. } = plan;
    if !options.is_dry_run && !layout.missing.is_empty() {
        return Err(Unreadable::MissingColumns.into());
    }
    commands.refresh_snapshots(business_id).await?;
    digest.extend(options.sheet.as_deref());
    let fingerprint =
        Fingerprint::of(("Import", digest, &options.mapping, options.balances_for_existing))
            .and("consentColumn", options.consent_column);
    let was_done = !options.is_dry_run && {
        let mut append = lock_log(log, business_id).await?;
        was_done(&mut append, caller, &actor, &fingerprint).await?
    };
    options.is_dry_run |= was_done;
    let report = Report { layout, rejected, is_repeat: was_done, ..Report::default() };
    let mut import = Import {
        business_id,
        id: records::id_of(caller),
        actor,
        options,
        report,
        warnings,
        overlaps: false,
        with_unapplied_extras: 0,
    };

    let mut candidates = candidates.into_iter().peekable();
    while candidates.peek().is_some() {
        let append = lock_log(log, business_id).await?;
        import.chunk(append, candidates.by_ref().take(CHUNK_ROWS).collect()).await?;
        tokio::time::sleep(TILL_TURN).await;
    }
    // The key is used up last, so that a retry of an interrupted import resumes it.
    if !import.options.is_dry_run {
        let mut append = lock_log(log, business_id).await?;
        is_repeat(&mut append, caller, &import.actor, &fingerprint, Some(EVERY_CUSTOMER)).await?;
        let finish = Advance { is_finished: true, ..Advance::default() };
        records::record(&mut append, business_id, import.id, finish).await?;
        append.commit().await?;
    }
    let may_bring_back = import.report.created > 0
        && records::has_lost_phones_since_import(
            log.pool(),
            business_id,
            import.id,
            import.overlaps,
        )
        .await?;
    Ok(import.finish(may_bring_back))
}

impl Import {
    /// A dry run decides exactly as a real one does, and then commits nothing.
    async fn chunk(&mut self, mut append: Append, candidates: Vec<Candidate>) -> Result<()> {
        let id = self.business_id;
        let phones = column(&candidates, |candidate| (id, candidate.details.phone.clone().into()));
        let existing = contacts::by_phones(append.connection(), &phones).await?.into_iter();
        let existing: HashMap<_, _> =
            existing.map(|contact| (contact.phone.clone(), contact)).collect();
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
                    self.meet_existing(&mut append, &mut ledgers, contact, candidate).await?
                }
                None => enrolled.extend(self.enroll(&mut append, &mut ledgers, candidate).await?),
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

    async fn enroll(
        &mut self,
        append: &mut Append,
        ledgers: &mut Ledgers,
        mut candidate: Candidate,
    ) -> Result<Option<Contact>> {
        let contact = Contact::new(self.business_id, candidate.details.clone());
        let business = ledgers.business(append, self.business_id).await?;
        let today = business.local_date(append.now(self.business_id));
        if let Some(day) = candidate.details.enrolled_on.take_if(|day| *day > today) {
            let detail = format!("La fecha de registro {day} todavía no llega, y no se importa.");
            self.warnings.add(Some(candidate.row.number), "invalid_enrollment_date", detail);
        }
        match enrolment(business, contact.customer_ref, &candidate.details) {
            Ok(events) => ledgers.push(append, self.business_id, &self.actor, &events).await?,
            Err(refusal) => {
                self.report.rejected.push(Rejection::new(candidate.row, refusal.code, refusal));
                return Ok(None);
            }
        }
        self.attest(append, ledgers, &contact, &candidate).await?;
        self.report.created += 1;
        if self.report.to_review.len() < REVIEWED_ROWS_MAX {
            self.report.to_review.push(candidate);
        }
        Ok(Some(contact))
    }

    async fn meet_existing(
        &mut self,
        append: &mut Append,
        ledgers: &mut Ledgers,
        contact: &Contact,
        candidate: Candidate,
    ) -> Result<()> {
        self.overlaps = true;
        let stamps = candidate.details.opening_balance;
        let mut card = ledgers.card(append, self.business_id, contact.customer_ref).await?;
        let expiry = ledgers.business(append, self.business_id).await?.expiry();
        if let Some(lapse) = card.lapse_due(expiry, append.now(self.business_id)) {
            let (lapse, scheduler) = (
                Event::Customer(contact.customer_ref, lapse),
                ActorKind::Scheduler.acting_as(None),
            );
            ledgers.push(append, self.business_id, &scheduler, &[lapse]).await?;
            card = ledgers.card(append, self.business_id, contact.customer_ref).await?;
        }
        self.attest(append, ledgers, contact, &candidate).await?;
        let details = &candidate.details;
        let birthday = details.birthday.as_ref().map(Birthday::as_str);
        let has_news = birthday.is_some() && birthday != contact.birthday.as_deref()
            || i64::from(details.rewards_redeemed) > card.rewards_redeemed
            || details.enrolled_on.is_some() && !self.report.layout.is_own_export;
        self.with_unapplied_extras += usize::from(has_news);
        let existing = Existing {
            name: contact.name.clone(),
            stamps: card.stamps,
            stamps_in_file: stamps.get(),
        };
        let missing_balance =
            opening_balance(&card, stamps).filter(|_| !self.report.layout.is_own_export);
        self.report.existing_without_balance += u32::from(missing_balance.is_some());
        if let Some(balance) = missing_balance.filter(|_| self.options.balances_for_existing) {
            let given = Event::Customer(contact.customer_ref, balance);
            ledgers.push(append, self.business_id, &self.actor, &[given]).await?;
            self.report.balances_given.push((candidate.row.number, existing));
        } else {
            let rejection = Rejection::new(candidate.row, "phone_taken", Error::PhoneTaken);
            self.report.rejected.push(Rejection { existing: Some(existing), ..rejection });
        }
        Ok(())
    }

    async fn attest(
        &mut self,
        append: &mut Append,
        ledgers: &mut Ledgers,
        contact: &Contact,
        candidate: &Candidate,
    ) -> Result<()> {
        if !candidate.says_yes {
            return Ok(());
        }
        match consent::attested(
            &ledgers.card(append, self.business_id, contact.customer_ref).await?,
        ) {
            Ok(None) => {}
            Ok(Some(yes)) => {
                ledgers
                    .push(
                        append,
                        self.business_id,
                        &self.actor,
                        &[Event::Customer(contact.customer_ref, yes)],
                    )
                    .await?;
                self.report.consents_given += 1;
            }
            Err((code, detail)) => self.warnings.add(Some(candidate.row.number), code, detail),
        }
        Ok(())
    }

    fn finish(self, may_bring_back: bool) -> Report {
        let (mut report, mut warnings) = (self.report, self.warnings);
        report.rejected.sort_by_key(|rejection| rejection.row.number);
        if report.is_repeat {
            (report.created, report.balances_given, report.to_review) = (0, Vec::new(), Vec::new());
            report.consents_given = 0;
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
        if self.with_unapplied_extras > 0 {
            let who = match self.with_unapplied_extras {
                1 => "un cliente que ya está registrado".to_owned(),
                count => format!("{count} clientes que ya están registrados"),
            };
            let detail = format!(
                "El cumpleaños, las recompensas canjeadas y la fecha de registro solo se importan para clientes \
                 nuevos. No cambian para {who}."
            );
            warnings.add(None, "extras_not_applied", detail);
        }
        Report { warnings: warnings.into_list(), ..report }
    }
}
