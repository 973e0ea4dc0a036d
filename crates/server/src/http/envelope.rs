//! What surrounds every request: a cap on how many run, a deadline, an id, the security headers,
//! a log line and a metric. Only the route's pattern is recorded, never its address or query.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use lealtad_service::Error;
use tokio::{sync::Semaphore, time::timeout};
use uuid::Uuid;

use super::problem::{Cause, Problem};

const REQUESTS_AT_ONCE: u32 = 1024;
/// Under the 15 s after which the app gives up, so that it gets an answer.
const DEADLINE: Duration = Duration::from_secs(14);
/// These go through a whole log or a whole file.
const LONG_ROUTES: [&str; 5] = ["/verifications", "/state", "/imports", ".csv", ".xlsx"];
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

#[derive(Clone)]
pub struct InFlight(Arc<Semaphore>);

pub async fn around(State(in_flight): State<InFlight>, request: Request, next: Next) -> Response {
    let (started, id, method) = (Instant::now(), Uuid::new_v4(), request.method().clone());
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);

    let outcome = in_flight.run(request, next, deadline_of(route)).await;
    let mut response = outcome.unwrap_or_else(|cause| {
        Problem::from(Error::Unavailable(cause.to_owned())).into_response()
    });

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
    /// Waits for the writes whose clients have gone.
    pub async fn drain(&self) {
        timeout(DEADLINE, self.0.acquire_many(REQUESTS_AT_ONCE)).await.ok();
    }

    async fn run(
        &self,
        request: Request,
        next: Next,
        deadline: Duration,
    ) -> Result<Response, &str> {
        let place = self.0.clone().try_acquire_owned().map_err(|_| "too many requests at once")?;
        let is_read = request.method().is_safe();
        let work = async move {
            let _place = place;
            next.run(request).await
        };
        let response = if is_read {
            timeout(deadline, work).await.ok()
        } else {
            // A task of its own, so that a client that disconnects cannot cancel a write halfway.
            timeout(deadline, tokio::spawn(work)).await.ok().and_then(Result::ok)
        };
        response.ok_or("the deadline passed")
    }
}

impl Default for InFlight {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(REQUESTS_AT_ONCE as usize)))
    }
}

fn deadline_of(route: &str) -> Duration {
    if LONG_ROUTES.iter().any(|end| route.ends_with(end)) { LONG_DEADLINE } else { DEADLINE }
}
