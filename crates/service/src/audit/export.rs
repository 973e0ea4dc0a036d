//! A log as NDJSON: writing it, and verifying it with no database.

use std::io::{self, BufRead, Read};

use futures_util::{Stream, stream::try_unfold};
use lealtad_eventlog::{Head, Receipt, Recorded, read};

use lealtad_pool::Pool;

use super::{FindingKind, Progress, Verification, examiner::Examiner, head};
use crate::{Error, Result, access::Caller};

/// Many times the longest event.
const LINE_BYTES_MAX: u64 = 64 * 1024;

/// The end of the log, and the log up to there in chunks of whole lines, each with the number of events in it.
pub async fn export(
    pool: &Pool,
    caller: &Caller,
) -> Result<(Head, impl Stream<Item = Result<(Vec<u8>, u64)>> + use<>)> {
    let head = head(pool, caller).await?;
    let chunks = try_unfold((pool.clone(), 0), move |(pool, after)| async move {
        let page = read::page(&pool, head.business_id, after, head.position).await?;
        let Some(last) = page.last() else {
            // A log that is purged midway must not pass for a whole one.
            let remains = read::head(&pool, head.business_id).await?;
            return remains.map(|_| None).ok_or(Error::BusinessNotFound);
        };
        let mut lines = Vec::new();
        for recorded in &page {
            serde_json::to_writer(&mut lines, recorded).expect("events are plain data");
            lines.push(b'\n');
        }
        Ok(Some(((lines, page.len() as u64), (pool, last.position))))
    });
    Ok((head, chunks))
}

/// Blank lines, line ends, spacing and the order of keys make no difference.
pub fn verify_export(
    mut file: impl BufRead,
    expected: Option<Receipt>,
    progress: Progress<'_>,
) -> io::Result<Verification> {
    let mut examiner = Examiner::new(expected);
    let mut line = String::new();
    for number in 1_u64.. {
        line.clear();
        examiner.taken.clear();
        let bytes = file.by_ref().take(LINE_BYTES_MAX).read_line(&mut line)?;
        progress(bytes as u64);
        let json = line.trim_start_matches('\u{FEFF}').trim();
        let next = Some(examiner.end().position + 1);
        match Recorded::from_export_line(json) {
            Ok((recorded, canonical)) if examiner.take(&recorded, &canonical) => continue,
            Ok(_) => {}
            Err(_) if bytes == 0 && next == Some(1) => {
                examiner.report(
                    FindingKind::Chain,
                    next,
                    "El archivo no tiene eventos.".to_owned(),
                );
            }
            Err(_) if bytes == 0 => {}
            Err(_) if json.is_empty() => continue,
            Err(cause) => {
                let detail = format!("La línea {number} no es un evento: {cause}.");
                examiner.report(FindingKind::Chain, next, detail);
            }
        }
        break;
    }
    Ok(examiner.finish())
}
