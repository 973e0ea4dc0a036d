use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{extract::FromRequestParts, http::request::Parts};

use crate::{
    http::{Limit, Limits, Result},
    state::AppState,
};

/// Where a request comes from.
pub struct Client {
    pub address: IpAddr,
    /// `None` when limits are off.
    network: Option<IpAddr>,
    limits: Arc<Limits>,
}

impl Client {
    /// Counts the request, and returns the network to hold its failures against when limits are on.
    pub fn admit(&self, limit: Limit) -> Result<Option<IpAddr>> {
        self.network.map(|network| self.limits.admit(limit, network)).transpose()?;
        Ok(self.network)
    }
}

impl FromRequestParts<AppState> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        AppState(app): &AppState,
    ) -> Result<Self, Infallible> {
        let address = app.addresses.sender(&parts.headers, &parts.extensions);
        Ok(Self { address, network: app.addresses.network(address), limits: app.limits.clone() })
    }
}
