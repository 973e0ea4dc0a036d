use std::time::Duration;

use lealtad_domain::values::Invalid;
use lealtad_eventlog::WriteError;
use lealtad_pool::is_transient;

use crate::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a use case failed. But for the last two, the message is what a person reads.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A field that only stored data could show to be wrong.
    #[error("{1}")]
    Field(&'static str, Invalid),
    /// A whole file is refused.
    #[error("{detail}")]
    File { code: &'static str, detail: String },
    #[error("Este número de teléfono ya está registrado.")]
    PhoneTaken,
    #[error("Este email ya está registrado.")]
    EmailTaken,
    #[error("Esta clave de idempotencia ya se usó con otra solicitud.")]
    KeyReused,
    #[error("Alguien más hizo un cambio mientras tanto. Revísalo e inténtalo de nuevo.")]
    ChangedMeanwhile,
    /// The position of the first event that the chain does not vouch for.
    #[error(
        "El historial está dañado en el evento {0}, y de ahí en adelante no se puede reproducir."
    )]
    LogDamaged(i64),
    #[error("Negocio no encontrado.")]
    BusinessNotFound,
    #[error("No encontramos lo que buscas.")]
    NotFound,
    #[error("Credenciales incorrectas. Inténtalo de nuevo.")]
    InvalidCredentials,
    /// The password was right. It says what was wrong with the code.
    #[error("{0}")]
    SecondFactorRequired(&'static str),
    #[error("Inicia sesión para continuar.")]
    NotSignedIn,
    #[error("Tu cuenta no tiene permiso para hacer esto.")]
    Forbidden,
    #[error("La invitación no es válida: ya se usó, se canceló o caducó.")]
    InvalidInvitation,
    #[error("El enlace no es válido: ya se usó o caducó. Pide uno nuevo.")]
    InvalidResetCode,
    #[error("Google Wallet no responde por ahora. Inténtalo de nuevo más tarde.")]
    WalletUnavailable,
    /// How long to wait.
    #[error("Demasiados intentos. Inténtalo de nuevo en {}.", in_words(*.0))]
    RateLimited(Duration),
    #[error("Demasiados códigos incorrectos. Espera {} o usa un código de recuperación.", in_words(*.0))]
    CodesMustWait(Duration),
    /// A later try may work.
    #[error("{0}")]
    Unavailable(String),
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self::Internal(cause.to_string())
    }
}

/// Rounded up, so that whoever waits that long is let in.
fn in_words(wait: Duration) -> String {
    match wait.as_secs() + 1 {
        1 => "un segundo".to_owned(),
        seconds @ ..=60 => format!("{seconds} segundos"),
        seconds => format!("{} minutos", seconds.div_ceil(60)),
    }
}

impl From<sqlx::Error> for Error {
    /// Keeps the message alone, because a database error's detail can quote a phone number.
    fn from(error: sqlx::Error) -> Self {
        if is_transient(&error) {
            Self::Unavailable(error.to_string())
        } else {
            Self::Internal(error.to_string())
        }
    }
}

impl From<Error> for lealtad_jobs::Failure {
    fn from(error: Error) -> Self {
        Self::Passing(error.to_string())
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::NoSuchLog => Self::BusinessNotFound,
            WriteError::Busy | WriteError::Unconfirmed => Self::Unavailable(error.to_string()),
            WriteError::Panicked => Self::internal(error),
            WriteError::Failed(error) => error.into(),
        }
    }
}
