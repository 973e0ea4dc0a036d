//! Mail is queued in the transaction that makes its code, and sent by a worker that retries, so an
//! SMTP outage loses nothing and slows no request.

mod letters;
mod outbox;
mod transport;

pub(crate) use letters::{Letter, RESET_MINUTES};
pub use outbox::MailStatus;
pub use transport::Mailer;
