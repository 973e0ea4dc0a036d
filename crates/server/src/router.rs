//! Joins the API, the web app and the health checks, and serves them.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    middleware::from_fn_with_state,
    response::IntoResponse,
    routing::get,
};
use futures_util::future::join_all;
use lealtad_eventlog::Readiness;
use lealtad_service::Error;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tower_http::{catch_panic::CatchPanicLayer, csrf::CsrfLayer};

use crate::{
    api,
    http::{InFlight, Problem, Result, assets, listen, middleware},
    https,
    state::{AppState, Parts},
};

/// Serves until `stop`, then finishes the requests that have begun.
pub async fn serve(
    state: AppState,
    listener: TcpListener,
    secure: Option<https::Listeners>,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let Parts { addresses, certificates, links, live, .. } = &*state.0;
    let (in_flight, stopping) = (InFlight::new(addresses.clone()), CancellationToken::new());
    let app = router(state.clone(), in_flight.clone())?;
    let mut doors = vec![(listener, None, app.clone())];
    if let Some((secure, certificates)) = secure.zip(certificates.clone()) {
        doors.push((
            secure.https,
            Some(https::acceptor(certificates.clone())?),
            https::with_hsts(app),
        ));
        let limits = from_fn_with_state(in_flight.clone(), middleware::around);
        doors.push((
            secure.http,
            None,
            https::redirects(certificates, links.clone()).layer(limits),
        ));
    }
    let listening = doors.into_iter().map(|(listener, tls, routes)| {
        listen(listener, tls, routes, addresses.clone(), stopping.cancelled())
    });
    let stop = async {
        stop.await;
        live.close();
        stopping.cancel();
    };
    tokio::join!(stop, join_all(listening));
    in_flight.drain().await;
    Ok(())
}

fn router(state: AppState, in_flight: InFlight) -> anyhow::Result<Router> {
    let mut same_site = CsrfLayer::new();
    if let Some(origin) = &state.0.site.public_url {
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
        .merge(api::shop_pages())
        .merge(api::apple_service())
        .fallback(assets::serve)
        .method_not_allowed_fallback(async || Problem::method_not_allowed())
        .layer((from_fn_with_state(in_flight, middleware::around), no_panic, same_site))
        .with_state(state))
}

/// Succeeds if a stamp would commit now.
async fn ready(State(readiness): State<Arc<Readiness>>) -> Result<&'static str> {
    readiness.check().await.map_err(Error::Unavailable)?;
    Ok("ok\n")
}
