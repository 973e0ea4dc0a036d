//! One signed attempt.

use std::{sync::Arc, time::Duration};

use base64::{Engine, engine::general_purpose::STANDARD};
use chrono::{TimeDelta, Utc};
use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, RequestBuilder, header::CONTENT_TYPE};
use sha2::Sha256;
use strum::IntoStaticStr;

use super::Webhook;
use crate::{
    Error, Result,
    feed::Message,
    links::Links,
    outbound::{Targets, asked_wait},
};

pub(super) const TIMEOUT: Duration = Duration::from_secs(10);
const FORMER_SECRET_SIGNS_FOR: TimeDelta = TimeDelta::days(1);
const ASKED_WAIT_MAX: Duration = Duration::from_hours(1);

pub struct Sender {
    pub targets: Targets,
    client: Client,
    links: Arc<Links>,
}

pub(super) struct Attempt {
    /// `None` if there was no answer.
    pub status: Option<u16>,
    pub failure: Option<Fault>,
    pub asked_wait: Duration,
}

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub(super) enum Fault {
    Status,
    Redirect,
    Timeout,
    Unreachable,
    NotAllowed,
}

impl Sender {
    pub fn new(targets: Targets, links: Arc<Links>) -> Result<Self> {
        let client = targets
            .client()
            .user_agent(concat!("Lealtad/", env!("CARGO_PKG_VERSION")))
            .timeout(TIMEOUT);
        Ok(Self { targets, client: client.build().map_err(Error::internal)?, links })
    }

    /// The answer's body is never read, so one that has no end costs nothing.
    pub(super) fn send(
        &self,
        to: &Webhook,
        message: &Message,
    ) -> impl Future<Output = Attempt> + use<> {
        let request = self.request(to, message);
        async move {
            let unanswered =
                |fault| Attempt { status: None, failure: Some(fault), asked_wait: Duration::ZERO };
            let Some(request) = request else { return unanswered(Fault::NotAllowed) };
            let attempt = match request.send().await {
                Ok(answer) => Attempt {
                    status: Some(answer.status().as_u16()),
                    failure: match answer.status().as_u16() {
                        200..300 => None,
                        300..400 => Some(Fault::Redirect),
                        _ => Some(Fault::Status),
                    },
                    asked_wait: asked_wait(&answer).unwrap_or_default().min(ASKED_WAIT_MAX),
                },
                Err(error) => {
                    unanswered(if error.is_timeout() { Fault::Timeout } else { Fault::Unreachable })
                }
            };
            let result: &str = attempt.failure.map_or("delivered", Into::into);
            metrics::counter!("lealtad_webhook_attempts_total", "result" => result).increment(1);
            attempt
        }
    }

    fn request(&self, to: &Webhook, message: &Message) -> Option<RequestBuilder> {
        let (body, now) = (serde_json::to_string(message).ok()?, Utc::now());
        let signed = format!("{}.{}.{body}", message.id, now.timestamp());
        let former = to
            .rotated_at
            .filter(|&at| now - at < FORMER_SECRET_SIGNS_FOR)
            .map(|_| to.secret_serial - 1);
        let sign = |serial| {
            let mac = Hmac::<Sha256>::new_from_slice(&key_of(&self.links, to, serial))
                .expect("a key of any length will do");
            format!("v1,{}", STANDARD.encode(mac.chain_update(&signed).finalize().into_bytes()))
        };
        let signatures: Vec<_> = [to.secret_serial].into_iter().chain(former).map(sign).collect();
        let request = self
            .client
            .post(self.targets.parse(&to.url).ok()?)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", message.id.to_string())
            .header("webhook-timestamp", now.timestamp())
            .header("webhook-signature", signatures.join(" "));
        Some(request.body(body))
    }
}

pub fn secret_of(links: &Links, webhook: &Webhook) -> String {
    format!("whsec_{}", STANDARD.encode(key_of(links, webhook, webhook.secret_serial)))
}

fn key_of(links: &Links, webhook: &Webhook, serial: i32) -> [u8; 32] {
    links.seal("webhook", (webhook.id, serial)).into_key()
}
