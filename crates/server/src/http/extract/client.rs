use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::http::{App, Limit, Result};

/// Where a request comes from.
pub struct Client(pub IpAddr);

impl Client {
    /// Counts the request, and returns the network to hold its failures against when limits are on.
    pub fn admit(&self, app: &App, limit: Limit) -> Result<Option<IpAddr>> {
        let network = app.addresses.network(self.0);
        network.map(|network| app.limits.admit(limit, network)).transpose()?;
        Ok(network)
    }
}

impl FromRequestParts<Arc<App>> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        Ok(Self(app.addresses.sender(&parts.headers, &parts.extensions)))
    }
}
