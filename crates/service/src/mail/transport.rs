//! The two ways out for a message: an SMTP server, or a folder.

use std::{fmt, path::PathBuf, time::Duration};

use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{
        Mailbox,
        header::{ContentType, MIME_VERSION_1_0},
    },
    transport::smtp,
};
use tokio::{fs, io::AsyncWriteExt, time::timeout};
use url::Url;
use uuid::Uuid;

const SEND_TIMEOUT: Duration = Duration::from_secs(30);

/// Permanent, but about our sign-in and not the message, so mending the settings gets it through.
const SIGN_IN_REFUSALS: [u16; 4] = [530, 534, 535, 538];
/// What a server answers to an address that is not well formed.
const BAD_RECIPIENT: u16 = 553;

pub struct Mailer {
    from: Mailbox,
    route: Route,
    exposes_password: bool,
}

pub(super) struct Outgoing {
    pub id: Uuid,
    pub recipient: String,
    pub subject: String,
    pub body: String,
}

/// Why a message was not delivered.
pub(super) enum Undelivered {
    /// The SMTP code. Trying again would get the same.
    Refused(u16),
    Passing(String),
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
        Ok(Self { from, route, exposes_password: smtp_url.is_some_and(exposes_password) })
    }

    /// Whether it signs in over a connection that need not be encrypted.
    pub fn exposes_password(&self) -> bool {
        self.exposes_password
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
            Route::Smtp(smtp) => within_time(smtp.test_connection())
                .await
                .map(drop)
                .map_err(|failure| failure.to_string()),
            Route::Folder(_) => Ok(()),
        }
    }

    pub(super) async fn send(&self, letter: &Outgoing) -> Result<(), Undelivered> {
        let to = letter.recipient.parse().map_err(|_| Undelivered::Refused(BAD_RECIPIENT))?;
        let message = Message::builder()
            .message_id(Some(format!("<{}@{}>", letter.id, self.from.email.domain())))
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(&letter.subject)
            .header(MIME_VERSION_1_0)
            .header(ContentType::TEXT_PLAIN)
            .body(letter.body.clone())
            .map_err(|error| Undelivered::Passing(error.to_string()))?;
        match &self.route {
            Route::Smtp(smtp) => within_time(smtp.send(message)).await.map(drop),
            Route::Folder(folder) => {
                save(folder.join(letter.id.to_string()), &message).await.map_err(|error| {
                    Undelivered::Passing(format!("{} cannot be written: {error}", folder.display()))
                })
            }
        }
    }
}

impl fmt::Display for Undelivered {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(code) => write!(formatter, "the SMTP server answered {code}"),
            Self::Passing(cause) => formatter.write_str(cause),
        }
    }
}

fn exposes_password(smtp_url: &str) -> bool {
    Url::parse(smtp_url).is_ok_and(|url| {
        let requires_tls =
            url.query_pairs().any(|(name, value)| name == "tls" && value == "required");
        url.scheme() == "smtp" && url.password().is_some() && !requires_tls
    })
}

async fn within_time<T>(
    step: impl Future<Output = Result<T, smtp::Error>>,
) -> Result<T, Undelivered> {
    let silence = |_| Undelivered::Passing("the SMTP server does not answer".to_owned());
    // A refusal's text often quotes the recipient, so only its code is kept.
    timeout(SEND_TIMEOUT, step).await.map_err(silence)?.map_err(|error| {
        match error.status().map(u16::from) {
            Some(code @ 500..) if !SIGN_IN_REFUSALS.contains(&code) => Undelivered::Refused(code),
            Some(code) => Undelivered::Passing(format!("the SMTP server answered {code}")),
            None => Undelivered::Passing(error.to_string()),
        }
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
