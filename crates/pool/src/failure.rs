use std::io;

use sqlx::Error;

/// Whether the database, rather than the statement, is at fault, so that a later try may work.
pub fn is_transient(error: &Error) -> bool {
    match error {
        // Connection, rollback, resources, operator, system; lock time-out; read-only standby.
        Error::Database(_) => {
            has_code(error, &["08", "40", "53", "57", "58", "55P03", "25006", "25P03"])
        }
        Error::Io(_)
        | Error::Tls(_)
        | Error::Protocol(_)
        | Error::PoolTimedOut
        | Error::PoolClosed => true,
        _ => false,
    }
}

/// Whether the connection that gave this error will never take a write again.
pub(crate) fn ends_connection(error: &Error) -> bool {
    matches!(error, Error::Io(_) | Error::Tls(_) | Error::Protocol(_))
        || has_code(error, &["08", "57P", "25006", "25P03"])
}

pub(crate) fn useless(why: &'static str) -> Error {
    Error::Io(io::Error::other(why))
}

fn has_code(error: &Error, starts: &[&str]) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| starts.iter().any(|start| code.starts_with(start)))
}
