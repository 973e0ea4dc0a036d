//! Verifies a stored log and all that is derived from it. It reads one snapshot of the database and
//! compares each projection at its own checkpoint, so writes that go on raise no false alarm.

use std::sync::Arc;

use lealtad_domain::{BusinessId, Event, Ledger, Replay, SNAPSHOT_VERSION, Stream};
use lealtad_eventlog::{Checkpoint, DIFFERENCES_MAX, Head, Projection, Receipt, Snapshot, read};
use lealtad_pool::{Connection, Pool};

use super::{
    FindingKind, Progress, Timelines, Verification, examiner::Examiner, pacing::give_way,
    side_tables,
};
use crate::{
    Error, Projector, Result,
    access::{Caller, Right},
};

pub async fn verify(
    pool: &Pool,
    projector: &Arc<Projector>,
    timelines: &Timelines,
    caller: &Caller,
    expected: Option<Receipt>,
    progress: Progress<'_>,
) -> Result<Verification> {
    caller.require(Right::Audit)?;
    let verification = examine(pool, projector, caller.business_id, expected, progress).await?;
    if !verification.is_ok() {
        timelines.forget(caller.business_id);
    }
    Ok(verification)
}

async fn examine(
    pool: &Pool,
    projector: &Arc<Projector>,
    business_id: BusinessId,
    expected: Option<Receipt>,
    progress: Progress<'_>,
) -> Result<Verification> {
    projector.catch_up(business_id).await?;
    let begin = "begin isolation level repeatable read read only";
    let mut snapshot = pool.begin_with(begin).await?;
    let head = read::head(&mut *snapshot, business_id).await?.ok_or(Error::BusinessNotFound)?;
    let mut checkpoints = Checkpoint::of_log(&mut *snapshot, business_id).await?;

    let mut examiner = Examiner::new(expected);
    loop {
        let position = examiner.end().position;
        for reached in
            checkpoints.extract_if(.., |next| next.position == position).collect::<Vec<_>>()
        {
            compare(projector, &mut snapshot, &reached, &mut examiner).await?;
        }
        let mut page = read::page(&mut *snapshot, business_id, position, i64::MAX).await?;
        if page.is_empty() {
            break;
        }
        let stops = checkpoints.iter().map(|next| next.position - position);
        page.truncate(stops.filter(|&ahead| ahead > 0).min().unwrap_or(i64::MAX) as usize);
        for recorded in &page {
            if !examiner.take(recorded, &recorded.canonical()) {
                return Ok(examiner.finish());
            }
            give_way(recorded.position).await;
        }
        let events = std::mem::take(&mut examiner.taken);
        for projection in checkpoints.iter().filter_map(|ahead| projection_of(projector, ahead)) {
            let compared = projection.compare_page(&mut snapshot, &events).await;
            let differences = or_unreadable(compared, projection.name())?;
            // One page's worth says enough, and a wholly wrong table would fill the memory.
            if !examiner.has_found(FindingKind::ReadModel) {
                differences
                    .into_iter()
                    .for_each(|detail| examiner.report(FindingKind::ReadModel, None, detail));
            }
        }
        progress(page.len() as u64);
    }
    if check_head(&head, &mut examiner) {
        for Checkpoint { projection, position, .. } in checkpoints {
            let detail = format!("{projection} dice ir en el evento {position}, que no existe.");
            examiner.report(FindingKind::ReadModel, None, detail);
        }
        check_snapshots(&mut snapshot, business_id, &mut examiner).await?;
        for (kind, detail) in
            side_tables::check(&mut snapshot, business_id, &examiner.replay).await?
        {
            examiner.report(kind, None, detail);
        }
    }
    Ok(examiner.finish())
}

/// `None` for rows that other code built, which are left to that code.
fn projection_of<'p>(
    projector: &'p Projector,
    checkpoint: &Checkpoint,
) -> Option<&'p dyn Projection<Event, Replay>> {
    let mut ours = projector.projections().iter().map(|projection| &**projection);
    ours.find(|ours| ours.name() == checkpoint.projection && ours.version() == checkpoint.version)
}

async fn compare(
    projector: &Projector,
    connection: &mut Connection,
    checkpoint: &Checkpoint,
    examiner: &mut Examiner,
) -> Result<()> {
    let Checkpoint { business_id, projection: name, position, .. } = checkpoint;
    if let Some(reason) = &checkpoint.paused_reason {
        let detail = format!("La proyección {name} está detenida: {reason}.");
        examiner.report(FindingKind::ReadModel, Some(position + 1), detail);
    }
    if let Some(projection) = projection_of(projector, checkpoint) {
        let compared = projection.compare(connection, *business_id, &examiner.replay).await;
        for detail in or_unreadable(compared, name)? {
            examiner.report(FindingKind::ReadModel, None, detail);
        }
    }
    Ok(())
}

fn check_head(head: &Head, examiner: &mut Examiner) -> bool {
    let end = examiner.end();
    if end.position != head.position {
        let detail = format!(
            "La historia termina en el evento {}, pero debería terminar en el {}.",
            end.position, head.position
        );
        examiner.report(FindingKind::Chain, Some(end.position.min(head.position) + 1), detail);
    } else if end.hash != head.hash {
        let detail = "El último evento no es el que se escribió: su hash es otro.".to_owned();
        examiner.report(FindingKind::Chain, Some(end.position), detail);
    }
    end == head.receipt()
}

/// A snapshot that is missing or of another version is harmless: the next command makes it again.
async fn check_snapshots(
    connection: &mut Connection,
    business_id: BusinessId,
    examiner: &mut Examiner,
) -> Result<()> {
    let mut wrong = Vec::new();
    let mut after = String::new();
    loop {
        let page = Snapshot::page(&mut *connection, business_id, &after).await?;
        let Some(last) = page.last() else { break };
        after = last.stream.clone();
        let ours = page.into_iter().filter(|snapshot| snapshot.version == SNAPSHOT_VERSION);
        wrong.extend(ours.filter(|snapshot| !agrees(snapshot, &examiner.replay.ledger)));
        wrong.truncate(DIFFERENCES_MAX);
    }
    for Snapshot { stream, .. } in wrong {
        let detail = format!("El estado guardado de {stream} no es el que da la historia.");
        examiner.report(FindingKind::Snapshot, None, detail);
    }
    Ok(())
}

fn agrees(snapshot: &Snapshot, replayed: &Ledger) -> bool {
    snapshot.stream.parse().is_ok_and(|stream: Stream| {
        let (mut stored, expected) = (Ledger::default(), replayed.snapshot(stream));
        snapshot.state == expected
            || stored.restore(stream, &snapshot.state).is_ok()
                && stored.snapshot(stream) == expected
    })
}

/// A value that our code could not have written is a finding, and no failure of the check.
fn or_unreadable(compared: sqlx::Result<Vec<String>>, name: &str) -> sqlx::Result<Vec<String>> {
    match compared {
        Err(sqlx::Error::ColumnDecode { index, .. }) => {
            Ok(vec![format!("La proyección {name} tiene un valor ilegible en la columna {index}.")])
        }
        other => other,
    }
}
