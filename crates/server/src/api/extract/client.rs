use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{
    extract::FromRequestParts,
    http::{HeaderValue, header::USER_AGENT, request::Parts},
};
use lealtad_service::accounts::Device;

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
    user_agent: Option<HeaderValue>,
}

impl Client {
    /// Counts the request, and returns the network to hold its failures against when limits are on.
    pub fn admit(&self, limit: Limit) -> Result<Option<IpAddr>> {
        self.network.map(|network| self.limits.admit(limit, network)).transpose()?;
        Ok(self.network)
    }

    /// The same, for a request that may open a sign-in.
    pub fn admit_to_sign_in(&self) -> Result<Device> {
        Ok(Device {
            address: self.admit(Limit::Credentials)?,
            user_agent: self.user_agent().map(str::to_owned),
        })
    }

    pub fn user_agent(&self) -> Option<&str> {
        self.user_agent.as_ref()?.to_str().ok()
    }
}

impl FromRequestParts<AppState> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        AppState(app): &AppState,
    ) -> Result<Self, Infallible> {
        let address = app.addresses.sender(&parts.headers, &parts.extensions);
        Ok(Self {
            address,
            network: app.addresses.network(address),
            limits: app.limits.clone(),
            user_agent: parts.headers.get(USER_AGENT).cloned(),
        })
    }
}
