//! HTTP plumbing: connections, what every request passes through, errors and the embedded web app.

pub mod extract;

mod addresses;
mod assets;
mod envelope;
mod limits;
mod listener;
mod problem;

use std::{ops::Deref, sync::Arc};

pub use addresses::Addresses;
use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    middleware::from_fn_with_state,
    response::IntoResponse,
    routing::get,
};
use envelope::InFlight;
pub use envelope::Presence;

use lealtad_service::{Error, analytics::Plausible};
pub use limits::{Limit, Limits};
pub use listener::{bind, listen};
pub(crate) use problem::parse_fields;
pub use problem::{Problem, Result};
use tokio::net::TcpListener;
use tower_http::{catch_panic::CatchPanicLayer, csrf::CsrfLayer};

use crate::{api, core::Core, fairness::Workloads, live::Live};

/// What the handlers share.
pub struct App {
    pub core: Arc<Core>,
    pub site: api::Site,
    pub limits: Limits,
    pub addresses: Addresses,
    pub plausible: Option<Plausible>,
    pub sends_mail: bool,
    pub live: Live,
    pub workloads: Workloads,
}

pub type AppState = State<Arc<App>>;

/// Serves until `stop`, then finishes the requests that have begun.
pub async fn serve(
    app: Arc<App>,
    listener: TcpListener,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let in_flight = InFlight::new(app.addresses.clone());
    let stop = async {
        stop.await;
        app.live.close();
    };
    listen(listener, router(app.clone(), in_flight.clone())?, app.addresses.clone(), stop).await;
    in_flight.drain().await;
    Ok(())
}

fn router(app: Arc<App>, in_flight: InFlight) -> anyhow::Result<Router> {
    let mut same_site = CsrfLayer::new();
    if let Some(origin) = &app.site.public_url {
        same_site = same_site.add_trusted_origin(origin)?;
    }
    let cross_site = "La solicitud viene de otro sitio web y se rechazó.";
    let same_site = same_site.with_rejection_response(move |_| {
        Problem::new(StatusCode::FORBIDDEN, "cross_site_request", cross_site).into_response()
    });
    let no_panic = CatchPanicLayer::custom(|_| {
        Problem::from(Error::Internal("a handler panicked".to_owned())).into_response()
    });

    let (routes, description) = api::routes();
    let description = axum::body::Bytes::from(description.to_json()?);
    let describe = async move || ([(CONTENT_TYPE, "application/json")], description);
    Ok(Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .nest(api::PREFIX, routes.route("/openapi.json", get(describe)))
        .fallback(assets::serve)
        .method_not_allowed_fallback(async || Problem::method_not_allowed())
        .layer((from_fn_with_state(in_flight, envelope::around), no_panic, same_site))
        .with_state(app))
}

async fn ready(State(app): AppState) -> Result<&'static str> {
    app.service.check_ready().await?;
    Ok("ok\n")
}

impl Deref for App {
    type Target = Core;

    fn deref(&self) -> &Core {
        &self.core
    }
}
