use sqlx::Error;

/// Whether the database, rather than the statement, is at fault, so that a later try may work.
pub fn is_transient(error: &Error) -> bool {
    match error {
        Error::Database(error) => error.code().is_some_and(|code| {
            // Connection, rollback, resources, operator, system; lock time-out; read-only standby.
            ["08", "40", "53", "57", "58", "55P03", "25006", "25P03"]
                .iter()
                .any(|class| code.starts_with(class))
        }),
        Error::Io(_)
        | Error::Tls(_)
        | Error::Protocol(_)
        | Error::PoolTimedOut
        | Error::PoolClosed => true,
        _ => false,
    }
}
