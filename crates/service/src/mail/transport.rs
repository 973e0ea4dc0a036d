//! The two ways out for a message: an SMTP server, or a folder.

use std::{path::PathBuf, time::Duration};

use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Mailbox, header::ContentType},
    transport::smtp,
};
use tokio::{fs, io::AsyncWriteExt, time::timeout};

use super::outbox::Queued;

pub(super) const SEND_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Mailer {
    from: Mailbox,
    route: Route,
}

enum Route {
    Smtp(AsyncSmtpTransport<Tokio1Executor>),
    Folder(PathBuf),
}

impl Mailer {
    /// Without an SMTP address, messages become `.eml` files in `folder`.
    pub fn new(smtp_url: Option<&str>, from: &str, folder: PathBuf) -> Result<Self, String> {
        let from = from.parse().map_err(|error| format!("the sender is not valid: {error}"))?;
        let route = match smtp_url.map(AsyncSmtpTransport::<Tokio1Executor>::from_url) {
            Some(Ok(smtp)) => Route::Smtp(smtp.build()),
            Some(Err(error)) => return Err(format!("the SMTP address is not valid: {error}")),
            None => Route::Folder(folder),
        };
        Ok(Self { from, route })
    }

    pub fn folder(&self) -> Option<&PathBuf> {
        match &self.route {
            Route::Smtp(_) => None,
            Route::Folder(folder) => Some(folder),
        }
    }

    /// Says what is wrong when the SMTP server does not take our greeting and sign-in.
    pub async fn check(&self) -> Result<(), String> {
        match &self.route {
            Route::Smtp(smtp) => within_time(smtp.test_connection()).await.map(drop),
            Route::Folder(_) => Ok(()),
        }
    }

    pub(super) async fn send(&self, queued: &Queued) -> Result<(), String> {
        let to = queued.recipient.parse().map_err(|_| "the recipient is not valid")?;
        let message = Message::builder()
            .message_id(Some(format!("<{}@{}>", queued.id, self.from.email.domain())))
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(&queued.subject)
            .header(ContentType::TEXT_PLAIN)
            .body(queued.body.clone())
            .map_err(|error| error.to_string())?;
        match &self.route {
            Route::Smtp(smtp) => within_time(smtp.send(message)).await.map(drop),
            Route::Folder(folder) => save(folder.join(queued.id.to_string()), &message)
                .await
                .map_err(|error| format!("{} cannot be written: {error}", folder.display())),
        }
    }
}

async fn within_time<T>(step: impl Future<Output = Result<T, smtp::Error>>) -> Result<T, String> {
    let outcome =
        timeout(SEND_TIMEOUT, step).await.map_err(|_| "the SMTP server does not answer")?;
    // A refusal's text often quotes the recipient, so only its code is kept.
    outcome.map_err(|error| match error.status() {
        Some(code) => format!("the SMTP server answered {code}"),
        None => error.to_string(),
    })
}

/// The file holds a secret, and gets its extension only when it is whole.
async fn save(path: PathBuf, message: &Message) -> std::io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(folder).await?;
    }
    let mut options = fs::File::options();
    let mut file = options.write(true).create(true).truncate(true).mode(0o600).open(&path).await?;
    file.write_all(&message.formatted()).await?;
    file.sync_all().await?;
    fs::rename(&path, path.with_extension("eml")).await
}
