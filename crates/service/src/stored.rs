//! Where the domain's events meet the log's.

use lealtad_domain::{BusinessId, Event, Moment, Replay};
use lealtad_eventlog::{Actor, Append, Draft, Recorded};

pub type Projector = lealtad_eventlog::Projector<Event, Replay>;

pub fn decode(recorded: &Recorded) -> Result<Event, String> {
    Event::from_stored(&recorded.stream, &recorded.event_type, recorded.version, &recorded.data)
        .map_err(|error| error.to_string())
}

/// For readers that cannot go on past an event that they do not understand.
pub(crate) fn decode_or_fail(recorded: &Recorded) -> sqlx::Result<(Event, Moment)> {
    let Recorded { position, at, .. } = *recorded;
    let event = decode(recorded).map_err(|cause| {
        sqlx::Error::Decode(format!("event {position} cannot be read: {cause}").into())
    })?;
    Ok((event, Moment { position, at }))
}

pub(crate) fn push(
    append: &mut Append,
    log_id: BusinessId,
    actor: &Actor,
    event: &Event,
) -> Moment {
    let stored = event.to_stored();
    let draft = Draft {
        stream: stored.stream.to_string(),
        event_type: stored.event_type,
        version: stored.version,
        data: stored.data,
    };
    Moment { position: append.push(log_id, actor, draft), at: append.now(log_id) }
}
