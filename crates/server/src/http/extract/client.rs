use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::request::Parts,
};

use crate::http::{App, Limit, Result};

/// Where a request comes from.
pub struct Client(pub IpAddr);

impl Client {
    /// Counts the request, and returns the network to hold its failures against when limits are on.
    pub fn admit(&self, app: &App, limit: Limit) -> Result<Option<IpAddr>> {
        // One IPv6 subscriber has a whole /64.
        let network = match self.0 {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        app.limits.admit(limit, network)?;
        Ok(app.limits.are_on.then_some(network))
    }
}

impl FromRequestParts<Arc<App>> for Client {
    type Rejection = Infallible;

    /// Walks back through `X-Forwarded-For` for as long as the sender is a proxy of ours.
    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let mut address =
            peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let mut forwarded = (parts.headers.get_all("x-forwarded-for").into_iter().rev())
            .flat_map(|header| header.to_str().unwrap_or_default().rsplit(','))
            .map_while(|hop| hop.trim().parse::<IpAddr>().ok());
        while app.trusted_proxies.iter().any(|network| network.contains(&address))
            && let Some(sender) = forwarded.next()
        {
            address = sender.to_canonical();
        }
        Ok(Self(address))
    }
}
