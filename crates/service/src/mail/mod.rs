//! A letter is stored in the transaction that makes its code, and sent by a job, so an SMTP outage
//! loses nothing and slows no request.

mod letters;
mod send_mail;
mod transport;

pub(crate) use letters::Letter;
pub use send_mail::JOB_KIND;
pub(crate) use send_mail::{RESET_MINUTES, SendMail};
pub use transport::Mailer;
