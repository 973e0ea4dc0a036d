//! What surrounds every request: a cap on how many run, a deadline, an id, the security headers,
//! a log line and a metric. Only the route's pattern is recorded, never its address or query.

use std::{
    convert::Infallible,
    net::IpAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use axum::{
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use lealtad_service::Error;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use uuid::Uuid;

use super::{
    Addresses,
    problem::{Cause, Problem},
};
use crate::fairness::Shares;

const REQUESTS_AT_ONCE: usize = 1024;
const REQUESTS_PER_NETWORK: usize = 512;
const DRAIN_POLL: Duration = Duration::from_millis(10);
/// Under the 15 s after which the app gives up, so that it gets an answer.
const DEADLINE: Duration = Duration::from_secs(14);

const LONG_DEADLINE: Duration = Duration::from_secs(300);
const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

const SECURITY_HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' https: data:; \
         font-src 'self'; connect-src 'self'; object-src 'none'; base-uri 'none'; \
         form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// Tells a handler that outlives its caller, as every write does, when that has gone.
#[derive(Clone)]
pub struct Presence(watch::Receiver<()>);

/// A handler that goes through a whole log or a whole file takes this, and gets the long deadline.
pub struct LongRunning;

#[derive(Clone, Default)]
struct IsLongRunning(Arc<AtomicBool>);

#[derive(Clone)]
pub struct InFlight {
    places: Arc<Shares<IpAddr>>,
    addresses: Addresses,
}

pub async fn around(State(in_flight): State<InFlight>, request: Request, next: Next) -> Response {
    let (started, id, method) = (Instant::now(), Uuid::new_v4(), request.method().clone());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);

    let outcome = in_flight.run(request, next).await;
    let mut response = outcome.unwrap_or_else(|error| Problem::from(error).into_response());

    let headers = response.headers_mut();
    headers.extend(SECURITY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(REQUEST_ID, id.to_string().try_into().expect("an id is plain text"));

    let (status, seconds) = (response.status().as_u16(), started.elapsed().as_secs_f64());
    match response.extensions().get() {
        Some(Cause(cause)) if status == 500 => {
            tracing::error!(request_id = %id, %method, route, status, seconds, cause, "request failed");
        }
        Some(Cause(cause)) => {
            tracing::warn!(request_id = %id, %method, route, status, seconds, cause, "request shed");
        }
        None => {
            tracing::debug!(request_id = %id, %method, route, status, seconds, "request served")
        }
    }
    let labels = [("route", route.to_owned()), ("status", status.to_string())];
    metrics::histogram!("lealtad_request_seconds", &labels).record(seconds);
    response
}

impl InFlight {
    pub fn new(addresses: Addresses) -> Self {
        let places = Shares::new("requests at once", REQUESTS_AT_ONCE, REQUESTS_PER_NETWORK);
        Self { places: Arc::new(places), addresses }
    }

    /// Waits for the writes whose clients have gone.
    pub async fn drain(&self) {
        let drained = async {
            while !self.places.are_all_free() {
                sleep(DRAIN_POLL).await;
            }
        };
        timeout(DEADLINE, drained).await.ok();
    }

    async fn run(&self, mut request: Request, next: Next) -> Result<Response, Error> {
        let sender = self.addresses.sender(request.headers(), request.extensions());
        let place = self.places.take(self.addresses.network(sender))?;
        let is_read = request.method().is_safe();
        let (_still_here, caller) = watch::channel(());
        request.extensions_mut().insert(Presence(caller));
        let is_long = IsLongRunning::default();
        request.extensions_mut().insert(is_long.clone());
        let work = async move {
            let _place = place;
            next.run(request).await
        };
        let response = if is_read {
            is_long.within_deadline(work).await
        } else {
            // A task of its own, so that a client that disconnects cannot cancel a write halfway.
            is_long.within_deadline(tokio::spawn(work)).await.and_then(Result::ok)
        };
        response.ok_or_else(|| Error::Unavailable("the deadline passed".to_owned()))
    }
}

impl Presence {
    /// Drops `work` once nobody waits for the answer. It is for what writes nothing, or resumes.
    pub async fn attend<T>(
        mut self,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        tokio::select! {
            outcome = work => outcome,
            _ = self.0.changed() => Err(Error::Unavailable("the caller has gone".to_owned())),
        }
    }
}

impl IsLongRunning {
    async fn within_deadline<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        match timeout(DEADLINE, &mut work).await {
            Err(_) if self.0.load(Ordering::Relaxed) => {
                timeout(LONG_DEADLINE - DEADLINE, work).await.ok()
            }
            outcome => outcome.ok(),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for LongRunning {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        if let Some(IsLongRunning(is_long)) = parts.extensions.get() {
            is_long.store(true, Ordering::Relaxed);
        }
        Ok(Self)
    }
}
