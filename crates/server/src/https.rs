//! What a server with a domain adds: TLS with HSTS, and a plain port that only answers the
//! certificate's authority and redirects.

use std::{fmt, sync::Arc};

use anyhow::Context;
use axum::{
    Router,
    extract::Path,
    http::{HeaderValue, Uri, header::STRICT_TRANSPORT_SECURITY},
    middleware::map_response,
    response::{Redirect, Response},
    routing::get,
};
use lealtad_service::{Error, certificates::Certificates, links::Links};
use rustls::{
    ServerConfig,
    crypto::CryptoProvider,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

use crate::http::{HTTP2, Result};

/// A year. It leaves out subdomains, which may be other people's.
const HSTS: HeaderValue = HeaderValue::from_static("max-age=31536000");

pub struct Listeners {
    pub https: TcpListener,
    pub http: TcpListener,
}

/// Each handshake takes the certificate of the moment, so a renewal needs no restart.
struct Current(Arc<Certificates>);

pub fn acceptor(certificates: Arc<Certificates>) -> anyhow::Result<TlsAcceptor> {
    let provider = CryptoProvider::get_default().context("no TLS provider is installed")?;
    let resolver = Arc::new(Current(certificates));
    let mut config = ServerConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(resolver);
    config.alpn_protocols = vec![HTTP2.to_vec(), b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}

pub fn with_hsts(app: Router) -> Router {
    app.layer(map_response(async |mut response: Response| {
        response.headers_mut().insert(STRICT_TRANSPORT_SECURITY, HSTS);
        response
    }))
}

/// The redirect goes to the public address, whatever host was asked for.
pub fn redirects(certificates: Arc<Certificates>, links: Arc<Links>) -> Router {
    let answer = async move |Path(token): Path<String>| -> Result<String> {
        Ok(certificates.answer_challenge(&token).await?.ok_or(Error::NotFound)?)
    };
    let redirect = async move |uri: Uri| {
        let path =
            uri.path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
        Redirect::permanent(&links.absolute(path.unwrap_or("/")))
    };
    Router::new().route("/.well-known/acme-challenge/{token}", get(answer)).fallback(redirect)
}

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.0.current()
    }
}

impl fmt::Debug for Current {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.domain())
    }
}
